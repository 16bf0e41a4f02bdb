#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/detail/index.hpp>
#include <orrery/host/cook/library.hpp>

namespace orrery {

AssetLibrary::AssetLibrary(Folder root, Cooker cooker, LibraryOptions options)
    : root_(std::move(root)),
      cooker_(std::move(cooker)),
      options_(std::move(options)),
      index_(std::make_unique<detail::Index>(options_.cache_folder)),
      ids_(root_, *index_) {}

AssetLibrary::~AssetLibrary() = default;

Result<CookedModel> AssetLibrary::model(const std::string& path) const {
  return cooker_.cook_for(root_, options_.cache_folder)(path);
}

Result<std::string> AssetLibrary::id_of(const std::string& path) const {
  if (!is_file(root_.path() + '/' + path)) {
    // A world may still hold an asset under the path that it has been moved from.
    if (std::string id = ids_.last_known(path); !id.empty()) {
      return id;
    }
    return root_.locate(path).transform([](const std::string&) { return std::string(); });
  }
  ORRERY_TRY_ASSIGN(std::string id, options_.writes_metas ? ids_.ensure(path) : ids_.read(path));
  return id.empty() || ids_.claim(id, path) == path ? id : "";
}

Result<std::string> AssetLibrary::locate(std::string_view id, std::string_view path_hint) const {
  return ids_.locate(id, path_hint);
}

}  // namespace orrery
