#pragma once

#include <orrery/base/ipc/child.hpp>

namespace orrery::detail {

/// `program` is orrery-runtime, or a C++ game's own.
Result<ipc::Child> start_runtime(const std::string& program, const Deadline& deadline);

}  // namespace orrery::detail
