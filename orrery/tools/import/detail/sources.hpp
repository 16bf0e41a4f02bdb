#pragma once

#include <orrery/world/assets/assets.hpp>

#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::detail {

/// An importer's only way to the disk. It notes each file, so the cache knows what a cooked asset
/// depends on. The bytes that it hands out last as long as it does.
class Sources {
 public:
  static Result<Sources> open(const Folder& root, std::string_view path);

  /// The file being imported.
  [[nodiscard]] std::string_view main() const { return files_.at(versions_.front().path); }

  /// The bytes of a base64 `data:` URI, or of a file named relative to the main one.
  Result<std::string_view> read_uri(std::string_view uri);

  /// The main file, then the others in the order they were first read.
  [[nodiscard]] const std::vector<AssetVersion>& versions() const { return versions_; }

 private:
  explicit Sources(Folder root) : root_(std::move(root)) {}

  Result<std::string_view> read(const std::string& path);

  Folder root_;
  std::map<std::string, std::string> files_;
  std::list<std::string> embedded_;
  std::vector<AssetVersion> versions_;
};

}  // namespace orrery::detail
