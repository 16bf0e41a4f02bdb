#pragma once

#include <orrery/base/core/result.hpp>

#include <span>
#include <string>
#include <vector>

namespace orrery::detail {

/// Whether a file starts as a program or a shared library for this machine does.
bool is_binary_file(const std::string& path);

/// The absolute folders that a run path stands for, in the binary at `source`.
std::vector<std::string> expand_run_path(std::span<const std::string> run_path,
                                         const std::string& source);

/// Looks in `folders`, and then in the system's.
Result<std::string> find_library(const std::string& name, std::span<const std::string> folders);

}  // namespace orrery::detail
