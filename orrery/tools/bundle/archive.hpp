#pragma once

#include <orrery/base/core/result.hpp>

#include <string>
#include <string_view>

namespace orrery {

/// Writes a .tar.gz that unpacks to a folder called `name`, with all that is in `folder`. Its bytes
/// depend only on names, contents, links and executable bits. `path` must be outside the folder,
/// and is replaced in one step. No file may reach 8 GiB.
Result<> write_archive(const std::string& folder, std::string_view name, const std::string& path);

/// Whether write_archive made this file.
bool is_own_archive(const std::string& path);

}  // namespace orrery
