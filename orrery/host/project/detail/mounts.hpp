#pragma once

#include <orrery/host/project/detail/settings_files.hpp>

namespace orrery::detail {

/// From the "folders" and "packages" of its body, fills in the file's mounts and what follows from
/// them. It returns the first fault, and goes on past it with the default.
Result<> read_mounts(const Folder& root, ProjectFile& file);

}  // namespace orrery::detail
