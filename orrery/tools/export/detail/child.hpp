#pragma once

#include <orrery/base/platform/process.hpp>

namespace orrery::detail {

/// Runs a program to its end, and gives what it printed. If it fails, that is the error's hint.
Result<std::string> run_to_success(ProcessOptions options);

}  // namespace orrery::detail
