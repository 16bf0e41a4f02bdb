#pragma once

#include <orrery/tools/import/import.hpp>

#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::detail {

/// The path in the project of what `file` names by a relative path.
std::string path_beside(std::string_view file, std::string_view relative);

/// An importer's only way to the disk. It notes each file, so the cache knows what a cooked asset
/// depends on. The bytes that it hands out last as long as it does.
class Sources {
 public:
  static Result<Sources> open(const Folder& root, std::string_view path, ImportProgress progress);

  /// The file being imported.
  [[nodiscard]] const std::string& path() const { return versions_.front().path; }
  [[nodiscard]] std::string_view main() const { return files_.at(versions_.front().path); }

  /// The bytes of a base64 `data:` URI, or of a file named relative to the main one.
  Result<std::string_view> read_uri(std::string_view uri);

  /// A file that the model can do without, by a name that may be from another machine: relative to
  /// the main one, or else beside it, or else in "textures" there. If there is none, it warns.
  std::optional<std::string_view> find_near(std::string_view name);

  /// A file by its path in the project. If it appears later, the main one is imported again.
  Result<std::string_view> look_for(const std::string& path);

  /// Something that is left out, while the import goes on.
  void warn(Failure warning);
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

  /// Says how much of the import is done. It is cheap, and never goes backwards.
  void report(float fraction);

  /// The main file, then the others in the order they were first looked for.
  [[nodiscard]] const std::vector<AssetVersion>& versions() const { return versions_; }

 private:
  Sources(Folder root, ImportProgress progress)
      : root_(std::move(root)), progress_(std::move(progress)) {}

  Result<std::string_view> read(const std::string& path);

  Folder root_;
  ImportProgress progress_;
  float reported_ = 0;
  std::vector<Error> warnings_;
  std::map<std::string, std::string> files_;
  std::list<std::string> embedded_;
  std::vector<AssetVersion> versions_;
};

}  // namespace orrery::detail
