#pragma once

#include <orrery/base/files/folder.hpp>

#include <string>
#include <vector>

namespace orrery {

namespace detail {
class Index;
}

/// The assets and .meta files of a project, sorted. It leaves out the engine's folders, hidden
/// names and links.
std::vector<std::string> list_asset_files(const Folder& root);

/// Which asset has which id. The files are the truth, and the index only says where to look first.
/// Paths are in their one spelling. Any thread may call.
class AssetIds {
 public:
  AssetIds(const Folder& root, detail::Index& index) : root_(root), index_(index) {}

  /// The id in the asset's .meta, or in its envelope. Empty if there is none.
  [[nodiscard]] Result<std::string> read(const std::string& path) const;
  /// Likewise, but first gives a source that lacks one a .meta, if that can be written.
  [[nodiscard]] Result<std::string> ensure(const std::string& path) const;
  /// What `read` last gave for this path that was not empty, even if the file has gone since.
  [[nodiscard]] std::string last_known(const std::string& path) const;

  /// The path that had `id` first and has it still. If none is known, `path` becomes that.
  [[nodiscard]] std::string claim(std::string_view id, const std::string& path) const;
  /// Likewise, but empty if none is known.
  [[nodiscard]] std::string owner(std::string_view id) const;
  /// Every asset with this id. It scans the project.
  [[nodiscard]] std::vector<std::string> holders(std::string_view id) const;

  /// As Assets::locate.
  [[nodiscard]] Result<std::string> locate(std::string_view id, std::string_view path_hint) const;

 private:
  [[nodiscard]] bool has(const std::string& path, std::string_view id) const;

  const Folder& root_;
  detail::Index& index_;
};

/// The error for two assets with one id.
Failure duplicate_id(std::string_view id, std::string_view first, std::string_view second);

}  // namespace orrery
