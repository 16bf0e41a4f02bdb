#pragma once

#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/world/sprites/tile_map.hpp>

namespace orrery::editor {

enum class TileTool : std::uint8_t { none, brush, erase, fill, rectangle };

/// What the Tiles panel has chosen, and the viewport paints with.
struct TileBrush {
  TileTool tool = TileTool::none;
  std::uint32_t tile_set = 0;
  std::uint32_t tile = 0;
  std::string terrain;  ///< In place of the tile, if there is one.
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;

  bool operator==(const TileBrush&) const = default;

  /// Turns the tile a quarter, clockwise.
  void turn();
  /// For undo.
  [[nodiscard]] std::string_view label() const;
  /// The command for a move of the pointer between two cells: the line, the rectangle, or a fill.
  [[nodiscard]] Value request_for(Entity map, Cell from, Cell to) const;
};

// `map` has a TileMap.

/// Nothing if the ray misses the map's plane, or meets it too far out.
std::optional<Cell> cell_under(const WorldView& world, Entity map, const Ray& ray);
/// In the world, and in order around the rectangle that has both cells.
std::array<Vec3, 4> corners_around(const WorldView& world, Entity map, Cell a, Cell b);

}  // namespace orrery::editor
