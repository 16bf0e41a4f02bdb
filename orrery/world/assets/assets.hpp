#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/world/assets/model.hpp>
#include <orrery/world/assets/sound.hpp>
#include <orrery/world/assets/texture.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

class SoundBlocks;

inline constexpr std::uint64_t max_text_size = std::uint64_t{16} << 20;

/// The one spelling of a path in a project: relative, with no ".", ".." or link in it.
Result<std::string> asset_path(const Folder& project, std::string_view spelling);

/// A file that a run depends on, and the hash of what it found there: 0 if the file was missing.
/// For a .meta it is the hash of the settings, which is 0 for the defaults.
struct AssetVersion {
  std::string path;
  std::uint64_t hash = 0;

  bool operator==(const AssetVersion&) const = default;
};

struct TextAsset {
  std::string text;  ///< UTF-8, with no byte order mark.
  std::uint64_t hash = 0;
};

struct CookedModel {
  ModelAsset model;
  /// Its own file, then those that it names, and then its .meta.
  std::vector<AssetVersion> sources;
  std::optional<Error> failure;  ///< Why the sources do not import, if this is an older version.
};

struct CookedTexture {
  TextureAsset texture;
  std::vector<AssetVersion> sources;
  std::optional<Error> failure;
};

struct CookedSound {
  SoundAsset sound;
  std::vector<AssetVersion> sources;
  std::optional<Error> failure;
};

/// A map or a tile set from Tiled, as the JSON that world/sprites/tiled_file.hpp describes.
struct CookedTiled {
  TextAsset json;
  std::vector<AssetVersion> sources;
  std::optional<Error> failure;
};

/// One mesh, with the model that holds its materials and textures.
struct MeshAsset {
  std::shared_ptr<const ModelAsset> model;
  std::uint32_t index = 0;

  [[nodiscard]] const Mesh& mesh() const { return model->meshes[index]; }
};

/// Where an Assets gets what it does not read itself: the runtime parses no source format. Paths
/// are in their one spelling, and calls may come from any thread.
class AssetStore {
 public:
  AssetStore() = default;
  AssetStore(const AssetStore&) = delete;
  AssetStore& operator=(const AssetStore&) = delete;
  virtual ~AssetStore() = default;

  [[nodiscard]] virtual Result<CookedModel> model(const std::string& path) const = 0;
  [[nodiscard]] virtual Result<CookedTexture> texture(const std::string& path) const = 0;
  [[nodiscard]] virtual Result<CookedSound> sound(const std::string& path) const = 0;
  // By default these two fail.
  /// Like sound(), but its samples stay in their file, which it holds open.
  [[nodiscard]] virtual Result<SoundBlocks> open_sound(const std::string& path) const;
  [[nodiscard]] virtual Result<CookedTiled> tiled(const std::string& path) const;
  [[nodiscard]] virtual Result<std::string> id_of(const std::string& path) const = 0;
  [[nodiscard]] virtual Result<std::string> locate(std::string_view id,
                                                   std::string_view path_hint) const = 0;
};

/// A project's content as one run sees it. Each file is read on first use and then pinned, so a
/// change on disk cannot reach a running world, its forks or its past. To see changes, use
/// reloaded(). Calls wait for their asset, and may come from any thread.
class Assets {
 public:
  using Cook = std::function<Result<CookedModel>(std::string_view path)>;

  Assets(Folder project, std::shared_ptr<const AssetStore> store);
  /// For models that a function makes, or for none. Nothing has an id.
  Assets(Folder project, Cook cook);
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;
  ~Assets();

  /// The project as it is on disk, for finding out which files there are.
  [[nodiscard]] const Folder& folder() const;

  [[nodiscard]] Result<std::shared_ptr<const TextAsset>> text(std::string_view path) const;
  [[nodiscard]] Result<std::shared_ptr<const ModelAsset>> model(std::string_view path) const;
  [[nodiscard]] Result<std::shared_ptr<const TextureAsset>> texture(std::string_view path) const;
  [[nodiscard]] Result<std::shared_ptr<const SoundAsset>> sound(std::string_view path) const;
  [[nodiscard]] Result<std::shared_ptr<const TextAsset>> tiled(std::string_view path) const;
  /// "builtin:cube", or "assets/ship.glb#2" for mesh 2 of a model.
  [[nodiscard]] Result<MeshAsset> mesh(std::string_view reference) const;

  /// For the view, which keeps its own copy: reads a texture and does not pin it. It may be called
  /// on any thread, and after this Assets has gone.
  using TextureReader = std::function<Result<CookedTexture>()>;
  [[nodiscard]] TextureReader texture_reader(std::string_view path) const;
  /// Whether there is such a file, and it is named like an image. It reads nothing.
  [[nodiscard]] Result<> check_texture(std::string_view path) const;
  /// Runs `check` unless it has succeeded for this key.
  Result<> check_once(std::string_view key, const std::function<Result<>()>& check) const;
  /// What `make` gave for this key the first time, for what is worked out from assets. Each T must
  /// have keys of its own. A reload starts afresh.
  template <class T, class Make>
  [[nodiscard]] std::shared_ptr<const T> derived(std::string_view key, const Make& make) const {
    return std::static_pointer_cast<const T>(
        remembered(key, [&] { return std::make_shared<const T>(make()); }));
  }
  /// For a file that did not load, and has a stand-in: makes a change to it a reason to reload.
  void watch(std::string_view path) const;

  /// The id to save beside a file's path; a source with no .meta gets one. It is empty for what has
  /// none: a built-in, a resource written without one, a copy that has another file's id, a source
  /// whose .meta cannot be written. A path that was moved away from keeps its last id. This looks
  /// at the disk each time.
  [[nodiscard]] Result<std::string> id_of(std::string_view path) const;
  /// The path of the file with this id, or else `path_hint`. Only a wrong hint costs a search. Of
  /// duplicates it is the hinted one, or the one that was known first, or else an error. The answer
  /// is pinned.
  [[nodiscard]] Result<std::string> locate(std::string_view id, std::string_view path_hint) const;

  struct Reloaded {
    std::shared_ptr<Assets> assets;
    std::vector<std::string> paths;  ///< Of the assets that are new.
    std::vector<Error> failures;     ///< Each of these assets stays as it was.
  };
  /// May refuse a text that has changed.
  using TextCheck = std::function<Result<>(const std::string& path, const TextAsset& text)>;

  /// Another Assets, in which all that was made from one of the `changed` files has been read
  /// again. It shares the rest with this one.
  [[nodiscard]] Reloaded reloaded(std::span<const std::string> changed,
                                  const TextCheck& check) const;

  /// Every file that an asset loaded so far depends on, sorted by path.
  [[nodiscard]] std::vector<AssetVersion> versions() const;

 private:
  struct State;

  std::shared_ptr<const void> remembered(
      std::string_view key, const std::function<std::shared_ptr<const void>()>& make) const;

  std::shared_ptr<State> state_;
};

}  // namespace orrery
