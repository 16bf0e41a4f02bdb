#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace orrery {

/// What the system says of a file without opening it.
struct FileStamp {
  std::uint64_t identity = 0;  ///< Differs for a file that has taken another's name.
  std::uint64_t size = 0;
  /// Of its identity, size and times, including the one that no program can set back.
  std::uint64_t hash = 0;
  /// Whether any later write is sure to change `hash`. File times move in steps, so a file that was
  /// written a moment ago can be written again and look the same.
  bool settled = false;
};

/// Nothing unless `path` leads to a regular file.
std::optional<FileStamp> file_stamp(const std::string& path);

}  // namespace orrery
