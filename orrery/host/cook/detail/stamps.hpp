#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/base/platform/file.hpp>

namespace orrery::detail {

/// Of a path in its one spelling; nothing if there is no such file. Outside packages it is a single
/// system call, so it checks no bounds: whatever reads the file does that.
inline std::optional<FileStamp> stamp_in(const Folder& root, const std::string& path) {
  return stamp_file(path.contains("://") ? root.resolve(path).value_or("")
                                         : root.path() + '/' + path);
}

}  // namespace orrery::detail
