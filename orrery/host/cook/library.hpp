#pragma once

#include <orrery/host/cook/cooker.hpp>
#include <orrery/host/cook/ids.hpp>

#include <mutex>

namespace orrery {

struct Meta;

namespace detail {
class Cache;
struct ImportRecord;
}  // namespace detail

struct LibraryOptions {
  std::string cache_folder;  ///< Need not exist or be writable. Empty for no cache.
  /// Whether a source gets a .meta when it is imported or asked for its id. One that is there is
  /// obeyed either way.
  bool writes_metas = false;
  /// Whether a source that no longer imports loads as it last did, with an error in the log. That
  /// suits editing; a run that must not depend on its cache leaves it off.
  bool keeps_last_good = false;
};

/// How a source stands with the cache.
struct ImportStatus {
  enum class State : std::uint8_t { unimported, current, changed, failed };

  State state = State::unimported;
  /// The other files that its last good import looked for. One that was missing has the hash 0.
  std::vector<AssetVersion> dependencies;
  std::vector<Error> warnings;
  std::optional<Error> error;  ///< Of one that has failed.
};

/// The assets under one folder as they are on disk now: their ids, and their cooked forms. Neither
/// an asset nor a file that it names may be outside `root`. Paths are as asset_path gives them. Any
/// thread may call.
class AssetLibrary final : public AssetStore {
 public:
  AssetLibrary(Folder root, Cooker cooker, LibraryOptions options = {});
  ~AssetLibrary() override;

  [[nodiscard]] const Folder& root() const { return root_; }
  [[nodiscard]] const Cooker& cooker() const { return cooker_; }
  [[nodiscard]] const AssetIds& ids() const { return ids_; }

  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override;
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override;
  [[nodiscard]] Result<CookedSound> sound(const std::string& path) const override;
  [[nodiscard]] Result<CookedTiled> tiled(const std::string& path) const override;
  [[nodiscard]] Result<std::string> id_of(const std::string& path) const override;
  [[nodiscard]] Result<std::string> locate(std::string_view id,
                                           std::string_view path_hint) const override;

  /// With no cache, its samples are in memory.
  [[nodiscard]] Result<SoundBlocks> open_sound(const std::string& path) const override;

  /// Brings the cache up to date for one source, loading nothing. True if that took a worker.
  [[nodiscard]] Result<bool> import(const std::string& path,
                                    const std::stop_token& cancel = {}) const;
  /// It imports nothing.
  [[nodiscard]] ImportStatus status(const std::string& path) const;
  /// Removes every cache entry but the last good one of each source, and gives their count.
  [[nodiscard]] std::size_t prune() const;

  /// Reads a source's .meta, or makes one, and writes it if `change` changes it.
  Result<> edit_meta(const std::string& path, FunctionRef<void(Meta&)> change) const;

 private:
  template <class Cooked, class Asset>
  Result<Cooked> load(const std::string& path, SourceKind kind) const;
  template <class Asset>
  Result<Asset> load_current(const std::string& path, detail::ImportRecord& record) const;

  /// From the cache, or else from a worker, and then `cooked` is set.
  Result<detail::ImportRecord> find_or_cook(const std::string& path, const std::stop_token& cancel,
                                            bool& cooked) const;
  Result<detail::ImportRecord> cook(ImportRequest request, const std::stop_token& cancel) const;

  Folder root_;
  Cooker cooker_;
  LibraryOptions options_;
  std::unique_ptr<detail::Cache> cache_;
  AssetIds ids_;
  mutable std::mutex meta_mutex_;
};

}  // namespace orrery
