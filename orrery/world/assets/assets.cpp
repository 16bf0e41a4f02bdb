#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/assets/sound_blocks.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace orrery {
namespace {

/// The assets of one kind. Each is loaded once, and a slow load holds up only those who want it.
template <class Asset>
class Pins {
 public:
  using Pinned = Result<std::shared_ptr<const Asset>>;

  /// Calls `load` unless `key` is pinned. A failure is not kept, so the next call tries again.
  template <class Load>
  Pinned get(std::string_view key, const Load& load) {
    Slot& slot = find(key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.asset) {
      ORRERY_TRY_ASSIGN(slot.asset, load());
    }
    return slot.asset;
  }

  /// For when no more will be asked for. They are destroyed outside the lock.
  void clear() {
    std::map<std::string, Slot, std::less<>> old;
    const std::scoped_lock lock(mutex_);
    old.swap(slots_);
  }

  /// It waits for those that are being loaded.
  std::vector<std::pair<std::string, std::shared_ptr<const Asset>>> all() {
    std::vector<std::pair<std::string, Slot*>> slots;
    {
      const std::scoped_lock lock(mutex_);
      for (auto& [key, slot] : slots_) {
        slots.emplace_back(key, &slot);
      }
    }
    std::vector<std::pair<std::string, std::shared_ptr<const Asset>>> pinned;
    for (const auto& [key, slot] : slots) {
      if (const std::scoped_lock lock(slot->mutex); slot->asset) {
        pinned.emplace_back(key, slot->asset);
      }
    }
    return pinned;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const Asset> asset;
  };

  Slot& find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    const auto found = slots_.find(key);
    return found != slots_.end() ? found->second : slots_[std::string(key)];
  }

  std::mutex mutex_;
  std::map<std::string, Slot, std::less<>> slots_;
};

/// Pins a file under its one true path, and also under each spelling of it, so that asking again
/// does not touch the disk.
template <class Asset>
struct FilePins {
  Pins<Asset> by_spelling;
  Pins<Asset> by_path;

  template <class Load>
  Pins<Asset>::Pinned get(const Folder& project, std::string_view spelling, const Load& load) {
    return by_spelling.get(spelling, [&]() -> Pins<Asset>::Pinned {
      ORRERY_TRY_ASSIGN(const std::string path, asset_path(project, spelling));
      return by_path.get(path, [&] { return load(path); });
    });
  }
};

Failure no_importer(const std::string& path) {
  return fail("no_importer", "this run cannot import files")
      .hint("Use a built-in mesh, such as 'builtin:cube'.")
      .in_file(path);
}

class FunctionStore final : public AssetStore {
 public:
  explicit FunctionStore(Assets::Cook cook) : cook_(std::move(cook)) {}

  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override {
    return cook_ ? cook_(path) : no_importer(path);
  }
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override {
    return no_importer(path);
  }
  [[nodiscard]] Result<CookedSound> sound(const std::string& path) const override {
    return no_importer(path);
  }
  [[nodiscard]] Result<std::string> id_of(const std::string& /*path*/) const override { return ""; }
  [[nodiscard]] Result<std::string> locate(std::string_view /*id*/,
                                           std::string_view path_hint) const override {
    return std::string(path_hint);
  }

 private:
  Assets::Cook cook_;
};

}  // namespace

Result<std::string> asset_path(const Folder& project, std::string_view spelling) {
  return project.spell(spelling);
}

Result<CookedTiled> AssetStore::tiled(const std::string& path) const {
  return no_importer(path);
}

Result<SoundBlocks> AssetStore::open_sound(const std::string& path) const {
  return no_importer(path);
}

struct Assets::State {
  Folder project;
  std::shared_ptr<const AssetStore> store;
  FilePins<TextAsset> texts;
  FilePins<ModelAsset> models;
  FilePins<TextureAsset> textures;
  FilePins<SoundAsset> sounds;
  FilePins<TextAsset> tiled;
  Pins<ModelAsset> builtins;
  Pins<void> derived;
  Pins<std::string> locations;
  Pins<bool> checked;
  std::set<std::string> streamed;  ///< Files that are in `sources`, but not pinned.
  std::mutex versions_mutex;
  std::map<std::string, std::vector<AssetVersion>>
      sources;  ///< By the asset that was made from them.

  void record(const std::string& path, std::vector<AssetVersion> versions) {
    const std::scoped_lock lock(versions_mutex);
    sources[path] = std::move(versions);
  }

  /// Pins here what `old` has pinned of one kind: as it was, or from `load` if it is stale.
  template <class Asset, class Load>
  void carry(State& old, FilePins<Asset> State::* kind, std::span<const std::string> changed,
             const Load& load, Reloaded& report) {
    for (const auto& [path, asset] : (old.*kind).by_path.all()) {
      std::unique_lock lock(old.versions_mutex);
      const std::vector<AssetVersion> versions = old.sources[path];
      lock.unlock();
      if (std::ranges::find_first_of(versions, changed, {}, &AssetVersion::path) !=
          versions.end()) {
        const auto fresh = (this->*kind).by_path.get(path, [&] { return load(path); });
        if (fresh) {
          report.paths.push_back(path);
          continue;
        }
        report.failures.push_back(fail(fresh.error()).in_file(path).error());
      }
      std::ignore =
          (this->*kind).by_path.get(path, [&] { return typename Pins<Asset>::Pinned(asset); });
      record(path, versions);
    }
  }

  Pins<TextAsset>::Pinned load_text(const std::string& path) {
    ORRERY_TRY_ASSIGN(const std::string bytes, project.read(path, max_text_size));
    std::string buffer;
    const std::string_view text = decode_text(bytes, buffer);
    if (!is_valid_utf8(text)) {
      return fail("invalid_text", "this is not text").hint("Save the file as UTF-8.").in_file(path);
    }
    const std::uint64_t hash = hash_text(bytes);
    record(path, {{path, hash}});
    return std::make_shared<const TextAsset>(std::string(text), hash);
  }

  /// An older version from the store is better than nothing, but not than one that is loaded.
  template <class Asset, auto Load>
  Pins<Asset>::Pinned load_cooked(bool takes_older, const std::string& path) {
    ORRERY_TRY_ASSIGN(auto loaded, std::invoke(Load, *store, path));
    auto& [asset, versions, failure] = loaded;
    if (failure && !takes_older) {
      return fail(*failure);
    }
    record(path, std::move(versions));
    return std::make_shared<const Asset>(std::move(asset));
  }

  template <auto Load, class Asset>
  Pins<Asset>::Pinned cooked(FilePins<Asset>& pins, std::string_view spelling) {
    return pins.get(project, spelling,
                    [&](const std::string& path) { return load_cooked<Asset, Load>(true, path); });
  }

  template <auto Load, class Asset>
  void carry_cooked(State& old, FilePins<Asset> State::* kind, std::span<const std::string> changed,
                    Reloaded& report) {
    const auto load = [&](const std::string& path) {
      return load_cooked<Asset, Load>(false, path);
    };
    carry(old, kind, changed, load, report);
  }
};

Assets::Assets(Folder project, std::shared_ptr<const AssetStore> store)
    : state_(std::make_shared<State>(std::move(project), std::move(store))) {}

Assets::Assets(Folder project, Cook cook)
    : Assets(std::move(project), std::make_shared<FunctionStore>(std::move(cook))) {}

// What is derived may have a thread that reads assets, so it goes while they are all still there.
Assets::~Assets() {
  state_->derived.clear();
}

const Folder& Assets::folder() const {
  return state_->project;
}

Result<std::shared_ptr<const TextAsset>> Assets::text(std::string_view path) const {
  return state_->texts.get(state_->project, path,
                           [&](const std::string& file) { return state_->load_text(file); });
}

Result<std::shared_ptr<const ModelAsset>> Assets::model(std::string_view path) const {
  if (is_shape(path)) {
    return shape_model(*this, path);
  }
  if (path.starts_with(builtin_prefix)) {
    return state_->builtins.get(path, [&]() -> Pins<ModelAsset>::Pinned {
      ORRERY_TRY_ASSIGN(ModelAsset made, make_builtin_model(path));
      return std::make_shared<const ModelAsset>(std::move(made));
    });
  }
  return state_->cooked<&AssetStore::model>(state_->models, path);
}

Result<std::shared_ptr<const TextureAsset>> Assets::texture(std::string_view path) const {
  return state_->cooked<&AssetStore::texture>(state_->textures, path);
}

Result<std::shared_ptr<const SoundAsset>> Assets::sound(std::string_view path) const {
  return state_->cooked<&AssetStore::sound>(state_->sounds, path);
}

Result<std::shared_ptr<const TextAsset>> Assets::tiled(std::string_view path) const {
  return state_->cooked<&AssetStore::tiled>(state_->tiled, path);
}

Result<MeshAsset> Assets::mesh(std::string_view reference) const {
  const std::size_t mark = is_shape(reference) ? std::string_view::npos : reference.rfind('#');
  std::string_view path = reference;
  std::optional<std::uint64_t> index;
  if (mark != std::string_view::npos) {
    path = reference.substr(0, mark);
    index = parse_unsigned(reference.substr(mark + 1));
  } else if (reference.starts_with(builtin_prefix)) {
    index = 0;
  }
  if (!index) {
    return fail("unknown_mesh", "'{}' does not name a mesh", reference)
        .hint(file_extension(path).empty()
                  ? "Name a built-in mesh, such as 'builtin:cube', or one of a model, such as "
                    "'assets/ship.glb#0'."
                  : format_text("Write '{}#0' for its first mesh, or use a Model for all of it.",
                                path));
  }
  ORRERY_TRY_ASSIGN(auto found, model(path));
  const std::size_t count = found->meshes.size();
  if (*index >= count) {
    return fail("unknown_mesh", "'{}' has no mesh {}", path, *index)
        .hint(count == 0 ? "It has no meshes at all; export it again with some."
                         : format_text("Its meshes are numbered from 0 to {}.", count - 1));
  }
  return MeshAsset{std::move(found), static_cast<std::uint32_t>(*index)};
}

Assets::TextureReader Assets::texture_reader(std::string_view path) const {
  return [state = state_, spelling = std::string(path)]() -> Result<CookedTexture> {
    ORRERY_TRY_ASSIGN(const std::string file, asset_path(state->project, spelling));
    Result<CookedTexture> cooked = state->store->texture(file);
    // One that has failed counts as changed whenever its file is touched.
    const std::vector<AssetVersion> failed = {{file, 1}};
    state->record(file, cooked ? cooked->sources : failed);
    const std::scoped_lock lock(state->versions_mutex);
    state->streamed.insert(file);
    return cooked;
  };
}

Result<> Assets::check_texture(std::string_view path) const {
  if (source_kind(path) != SourceKind::texture) {
    return unsupported_format(SourceKind::texture).within(path);
  }
  return state_->project.locate(path).transform([](const std::string&) {});
}

Result<> Assets::check_once(std::string_view key, const std::function<Result<>()>& check) const {
  return state_->checked
      .get(key,
           [&] { return check().transform([] { return std::make_shared<const bool>(true); }); })
      .transform([](const auto&) {});
}

std::shared_ptr<const void> Assets::remembered(
    std::string_view key, const std::function<std::shared_ptr<const void>()>& make) const {
  return *state_->derived.get(key, [&] { return Pins<void>::Pinned(make()); });
}

void Assets::watch(std::string_view path) const {
  const std::string file = asset_path(state_->project, path).value_or(std::string(path));
  const Result<std::string> bytes = state_->project.read(file);
  if (!bytes && bytes.error().code != "missing_file") {
    return;
  }
  const std::scoped_lock lock(state_->versions_mutex);
  const std::vector<AssetVersion> versions = {{file, bytes ? hash_text(*bytes) : 0}};
  if (state_->sources.try_emplace(file, versions).second) {
    state_->streamed.insert(file);
  }
}

Result<std::string> Assets::id_of(std::string_view path) const {
  if (path.starts_with(builtin_prefix)) {
    return "";
  }
  ORRERY_TRY_ASSIGN(const std::string file, asset_path(state_->project, path));
  return state_->store->id_of(file);
}

Result<std::string> Assets::locate(std::string_view id, std::string_view path_hint) const {
  const std::string key = std::string(id) + '\0' + std::string(path_hint);
  ORRERY_TRY_ASSIGN(const auto path, state_->locations.get(key, [&]() -> Pins<std::string>::Pinned {
    ORRERY_TRY_ASSIGN(std::string found, state_->store->locate(id, path_hint));
    return std::make_shared<const std::string>(std::move(found));
  }));
  return *path;
}

Assets::Reloaded Assets::reloaded(std::span<const std::string> changed,
                                  const TextCheck& check) const {
  Reloaded report{std::make_shared<Assets>(state_->project, state_->store)};
  State& fresh = *report.assets->state_;
  const auto load_text = [&](const std::string& path) {
    return fresh.load_text(path).and_then(
        [&](const auto& text) { return check(path, *text).transform([&] { return text; }); });
  };
  fresh.carry(*state_, &State::texts, changed, load_text, report);
  fresh.carry_cooked<&AssetStore::model>(*state_, &State::models, changed, report);
  fresh.carry_cooked<&AssetStore::texture>(*state_, &State::textures, changed, report);
  fresh.carry_cooked<&AssetStore::sound>(*state_, &State::sounds, changed, report);
  fresh.carry_cooked<&AssetStore::tiled>(*state_, &State::tiled, changed, report);
  for (const auto& [key, kept] : state_->derived.all()) {
    if (key == shape_cache_key) {
      report.assets->remembered(key, [&] { return kept; });
    }
  }
  // The view reads these again, and keeps the old one if it cannot.
  const std::scoped_lock lock(state_->versions_mutex);
  for (const std::string& path : fresh.streamed = state_->streamed) {
    const std::vector<AssetVersion>& versions = state_->sources[path];
    if (std::ranges::find_first_of(versions, changed, {}, &AssetVersion::path) != versions.end()) {
      report.paths.push_back(path);
    } else {
      fresh.record(path, versions);
    }
  }
  return report;
}

std::vector<AssetVersion> Assets::versions() const {
  std::set<std::pair<std::string_view, std::uint64_t>> distinct;
  const std::scoped_lock lock(state_->versions_mutex);
  for (const auto& [asset, sources] : state_->sources) {
    for (const AssetVersion& source : sources) {
      distinct.emplace(source.path, source.hash);
    }
  }
  std::vector<AssetVersion> versions;
  versions.reserve(distinct.size());
  for (const auto& [path, hash] : distinct) {
    versions.push_back({std::string(path), hash});
  }
  return versions;
}

}  // namespace orrery
