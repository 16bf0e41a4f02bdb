#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/files/backups.hpp>

namespace orrery {

/// A {"path", "backup", "time", "size"} for each backup of a file, or of every file if `path` is
/// empty. They come newest first, and "backup" counts a file's own from 1.
Result<Value> describe_backups(const Folder& project, std::string_view path);

/// Saves a backup as its file, whose present contents so become backup 1.
Result<Value> restore_backup(const Folder& project, std::string_view path, std::size_t number);

}  // namespace orrery
