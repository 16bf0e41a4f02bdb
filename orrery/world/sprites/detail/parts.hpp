#pragma once

#include <orrery/world/ecs/world.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/tile_map.hpp>

namespace orrery {
class Registry;
}

namespace orrery::detail {

void register_sprite_animation(Registry& registry);
void register_tile_commands(Registry& registry);
void register_tiled_maps(Registry& registry);

/// Like load_sheet. The first time that one has a fault, the world's log is told.
std::shared_ptr<const Sheet> sheet_for(const WorldView& world, const AssetRef& source);

/// The sheets of a tile map.
class TileSets {
 public:
  TileSets(const WorldView& world, const TileMap& map);

  /// Null if the map has no such set.
  [[nodiscard]] const Sheet* sheet(std::uint32_t set) const {
    return set < sheets_.size() ? sheets_[set].get() : nullptr;
  }
  /// Null for no tile, and for one that its sheet says nothing about.
  [[nodiscard]] const SheetFrame* frame(Tile tile) const {
    const Sheet* found = tile ? sheet(tile.set()) : nullptr;
    return found != nullptr ? found->find(tile.frame()) : nullptr;
  }

 private:
  std::vector<std::shared_ptr<const Sheet>> sheets_;
};

/// Makes the colliders below a tile map match its tiles.
Result<> refresh_tile_colliders(World& world, Entity owner);
Result<> reload_tiled_maps(World& world, const Assets& old);

/// "OWNER/KEY", the id of an entity that is made on behalf of another.
std::string id_below(const WorldView& world, Entity owner, std::string_view key);

}  // namespace orrery::detail
