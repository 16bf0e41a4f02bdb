#include <orrery/host/pack/detail/layers.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/sound_blocks.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::detail {
namespace {

template <class Asset>
Result<Asset> from_pack(const Pack& pack, std::string_view path, Result<Asset> asset) {
  if (!asset) {
    return fail(asset.error()).within(path).hint("Get another copy of it.").in_file(pack.path());
  }
  return asset;
}

}  // namespace

PackLayers::PackLayers(std::vector<std::shared_ptr<const Pack>> packs) : packs_(std::move(packs)) {
  for (const auto& pack : packs_) {
    for (const PackEntry& entry : pack->entries()) {
      paths_.push_back(entry.path);
      if (!entry.id.empty() && owners_.try_emplace(entry.id, entry.path).second) {
        ids_.try_emplace(entry.path, entry.id);
      }
    }
  }
  std::ranges::sort(paths_);
  paths_.erase(std::ranges::unique(paths_).begin(), paths_.end());
}

Result<PackLayers::Found> PackLayers::find(std::string_view path, PackEntry::Form form) const {
  for (const auto& pack : packs_ | std::views::reverse) {
    if (const PackEntry* entry = pack->find(path, form)) {
      return Found{pack, entry};
    }
    if (pack->has(path)) {
      return fail("unsupported_format", "the game has this file only {}",
                  form == PackEntry::Form::plain ? "as a cooked asset" : "as text")
          .hint("Name a file of the kind that is wanted here.")
          .in_file(path);
    }
  }
  return fail("missing_file", "there is no file '{}'", path)
      .hint(R"(If the game needs it, name it under "include" in config/export.json.)");
}

Result<std::string> PackLayers::read(std::string_view path) const {
  ORRERY_TRY_ASSIGN(const Found found, find(path, PackEntry::Form::plain));
  return found.pack->read(*found.entry);
}

template <class Cooked, class Asset>
Result<Cooked> PackLayers::load(const std::string& path) const {
  ORRERY_TRY_ASSIGN(const Found found, find(path, PackEntry::Form::cooked));
  ORRERY_TRY_ASSIGN(const std::string bytes, found.pack->read(*found.entry));
  ORRERY_TRY_ASSIGN(Asset asset, from_pack(*found.pack, path, decode_cooked<Asset>(bytes)));
  return Cooked{std::move(asset), found.entry->sources};
}

Result<CookedModel> PackLayers::model(const std::string& path) const {
  return load<CookedModel, ModelAsset>(path);
}

Result<CookedTexture> PackLayers::texture(const std::string& path) const {
  return load<CookedTexture, TextureAsset>(path);
}

Result<CookedSound> PackLayers::sound(const std::string& path) const {
  return load<CookedSound, SoundAsset>(path);
}

Result<CookedTiled> PackLayers::tiled(const std::string& path) const {
  return load<CookedTiled, TextAsset>(path);
}

Result<SoundBlocks> PackLayers::open_sound(const std::string& path) const {
  ORRERY_TRY_ASSIGN(const Found found, find(path, PackEntry::Form::cooked));
  return from_pack(*found.pack, path,
                   SoundBlocks::open([found](std::uint64_t offset, std::size_t count) {
                     return found.pack->read_part(*found.entry, offset, count);
                   }));
}

Result<std::string> PackLayers::id_of(const std::string& path) const {
  const auto found = ids_.find(path);
  return found != ids_.end() ? found->second : "";
}

Result<std::string> PackLayers::locate(std::string_view id, std::string_view path_hint) const {
  const auto owner = owners_.find(id);
  if (owner == owners_.end() && path_hint.empty() && !id.empty()) {
    return fail("unknown_asset_id", "no asset has the id {}", id)
        .hint("Refer to the asset by its path as well.");
  }
  return owner != owners_.end() ? owner->second : std::string(path_hint);
}

}  // namespace orrery::detail
