#pragma once

#include <orrery/world/reflect/describe.hpp>

// A grid of tiles. tile_map.cpp documents each field, and docs/tile-maps.md has the rules.

namespace orrery {

inline constexpr std::int32_t chunk_side = 16;
/// No cell is further from the origin, along either axis.
inline constexpr std::int32_t furthest_cell = 65'535;
inline constexpr std::uint32_t most_tile_sets = 256;

/// X runs to the right, and Y up. The corner of cell (0, 0) is at its map's origin.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  auto operator<=>(const Cell&) const = default;
};

/// What is in a cell. The flips are Tiled's: the diagonal one, which swaps the picture's X and Y,
/// comes first.
struct Tile {
  static constexpr std::uint32_t flip_x = 1U << 31;
  static constexpr std::uint32_t flip_y = 1U << 30;
  static constexpr std::uint32_t flip_diagonal = 1U << 29;
  static constexpr std::uint32_t flips = flip_x | flip_y | flip_diagonal;
  static constexpr int set_shift = 20;
  static constexpr std::uint32_t frame_bits = (1U << set_shift) - 1;

  std::uint32_t bits = 0;

  static constexpr Tile of(std::uint32_t frame, std::uint32_t set = 0, std::uint32_t flipped = 0) {
    return {(frame + 1) | set << set_shift | flipped};
  }

  constexpr explicit operator bool() const { return (bits & frame_bits) != 0; }
  [[nodiscard]] constexpr std::uint32_t frame() const { return (bits & frame_bits) - 1; }
  [[nodiscard]] constexpr std::uint32_t set() const { return (bits & ~flips) >> set_shift; }
  [[nodiscard]] constexpr bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
  /// Where a point of its picture is drawn. Both go from (0, 0) at the top left to (1, 1).
  [[nodiscard]] constexpr Vec2 flipped(Vec2 point) const {
    const Vec2 turned = has(flip_diagonal) ? Vec2{point.y, point.x} : point;
    return {has(flip_x) ? 1 - turned.x : turned.x, has(flip_y) ? 1 - turned.y : turned.y};
  }

  bool operator==(const Tile&) const = default;
};

struct TileChunk {
  std::int32_t x = 0;
  std::int32_t y = 0;
  SharedArray<SharedArray<std::uint32_t>> rows;

  /// Calls `visit(Cell, Tile)` for each tile, row by row from the top.
  template <class Visitor>
  void each(const Visitor& visit) const {
    Cell cell{0, y * chunk_side + chunk_side};
    for (const SharedArray<std::uint32_t>& row : rows) {
      cell = {x * chunk_side, cell.y - 1};
      for (const std::uint32_t bits : row) {
        if (Tile{bits}) {
          visit(cell, Tile{bits});
        }
        ++cell.x;
      }
    }
  }

  bool operator==(const TileChunk&) const = default;
};

struct TileMap {
  SharedArray<AssetRef> tile_sets;
  Vec2 cell_size{1, 1};
  Vec2 cell_pixels;
  Color color;
  std::int32_t layer = 0;
  std::int32_t order = 0;
  bool y_sort = false;
  bool smooth = false;
  bool visible = true;
  bool collision = true;
  float friction = 0.5F;
  SharedString physics_layer;
  SharedArray<TileChunk> chunks;

  [[nodiscard]] Tile at(Cell cell) const;
  /// Returns what was there. A chunk is added, or dropped, as needed.
  Tile put(Cell cell, Tile tile);

  /// A rectangle, in cells.
  struct Area {
    Vec2 low;
    Vec2 size;
  };
  /// What a tile covers, from its cell's corner, if its frame has this size and offset in pixels.
  [[nodiscard]] Area area_of(Tile tile, Vec2 pixels, Vec2 offset) const;
};

void describe(Describer<TileChunk>& type);
void describe(Describer<TileMap>& type);

}  // namespace orrery
