#pragma once

#include <orrery/base/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// A folder that paths cannot leave, by ".." or by a link. Paths that come from users' files go
/// through one of these, and errors name them as the user wrote them.
class Folder {
 public:
  explicit Folder(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// The absolute form of a path inside the folder. The file need not exist.
  [[nodiscard]] Result<std::string> resolve(std::string_view relative) const;

  /// Likewise for a file that must exist, in this very letter case on every system. The error
  /// suggests the nearest name.
  [[nodiscard]] Result<std::string> locate(std::string_view relative) const;

  [[nodiscard]] Result<std::string> read(std::string_view relative) const;
  [[nodiscard]] Result<> write(std::string_view relative, std::string_view bytes) const;

 private:
  std::string path_;
};

/// The sorted names in a folder; none if it cannot be read.
std::vector<std::string> list_folder(const std::string& path);

}  // namespace orrery
