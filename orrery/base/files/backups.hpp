#pragma once

#include <orrery/base/files/folder.hpp>

#include <cstdint>

// What Folder::save has replaced. Each backup is a plain copy, at
// .orrery/local/backups/PATH/MICROSECONDS. The oldest go first when a limit is reached.

namespace orrery {

inline constexpr std::size_t most_backups_of_a_file = 5;
inline constexpr std::size_t most_backups = 500;
inline constexpr std::uint64_t most_backup_bytes = std::uint64_t{256} << 20;

struct Backup {
  std::string path;        ///< Of the file that it is a backup of.
  std::string copy;        ///< Where it is, from the folder's root.
  std::uint64_t time = 0;  ///< When it was replaced, in microseconds since 1970.
  std::uint64_t size = 0;
};

/// Newest first. `path` is spelt as Folder::spell gives it; without one, those of every file.
std::vector<Backup> list_backups(const Folder& folder, std::string_view path = {});

/// It keeps none of the engine's own files, and none that equals the newest.
Result<> keep_backup(const Folder& folder, std::string_view path, std::string_view bytes);

/// If the error is that its file does not parse, and the file has a backup, the hint gains how to
/// bring that back.
Error mention_backup(const Folder& folder, Error error);

}  // namespace orrery
