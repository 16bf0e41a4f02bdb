#pragma once

#include <orrery/world/sprites/detail/parts.hpp>

namespace orrery::detail {

/// A tile, a terrain, or with neither, an eraser.
struct Brush {
  Tile tile;
  const SheetTerrain* terrain = nullptr;
  std::uint32_t set = 0;  ///< The terrain's.
};

/// Changes a copy of an entity's tile map.
class Painter {
 public:
  /// Fails if the entity has no TileMap.
  static Result<Painter> open(const WorldView& world, Entity entity);

  [[nodiscard]] const TileMap& map() const { return map_; }
  [[nodiscard]] const TileSets& sets() const { return sets_; }
  /// What would paint this cell again: its terrain if it has one, or else its tile.
  [[nodiscard]] Brush brush_at(Cell cell) const;
  /// Of the first tile set that has a terrain of this name.
  [[nodiscard]] Result<Brush> terrain(std::string_view name) const;

  void paint(Cell cell, const Brush& brush);
  /// Chooses the terrain tiles in and around what was painted, stores the map, and brings its
  /// colliders up to date. Gives the number of cells that have changed.
  Result<std::size_t> finish(World& world);

 private:
  Painter(const WorldView& world, Entity entity);

  [[nodiscard]] Tile fitting(Cell cell, const Brush& brush) const;

  Entity entity_;
  TileMap map_;
  TileSets sets_;
  std::vector<Cell> touched_;
  std::vector<Cell> placed_;  ///< Those that were given one tile, which no terrain replaces.
};

}  // namespace orrery::detail
