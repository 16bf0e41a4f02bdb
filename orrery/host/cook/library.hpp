#pragma once

#include <orrery/host/cook/cooker.hpp>
#include <orrery/host/cook/ids.hpp>

namespace orrery {

struct LibraryOptions {
  std::string cache_folder;  ///< Need not exist or be writable. Empty for no cache.
  /// Whether a source gets a .meta when it is imported or asked for its id. One that is there is
  /// obeyed either way.
  bool writes_metas = false;
};

/// The assets under one folder as they are on disk now: their ids, and their cooked forms. Neither
/// an asset nor a file that it names may be outside `root`. Any thread may call.
class AssetLibrary final : public AssetStore {
 public:
  AssetLibrary(Folder root, Cooker cooker, LibraryOptions options = {});
  ~AssetLibrary() override;

  [[nodiscard]] const AssetIds& ids() const { return ids_; }

  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override;
  [[nodiscard]] Result<std::string> id_of(const std::string& path) const override;
  [[nodiscard]] Result<std::string> locate(std::string_view id,
                                           std::string_view path_hint) const override;

 private:
  Folder root_;
  Cooker cooker_;
  LibraryOptions options_;
  std::unique_ptr<detail::Index> index_;
  AssetIds ids_;
};

}  // namespace orrery
