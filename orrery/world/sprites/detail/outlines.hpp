#pragma once

#include <orrery/world/sprites/detail/parts.hpp>

namespace orrery::detail {

struct Outline {
  std::vector<Vec2> points;  ///< In the map's space. A closed one ends with its first.
  bool one_way = false;
};

/// The edges of all that is solid in a map, joined across tiles and chunks, and the tops of its
/// one-way tiles. Their order depends only on the tiles.
std::vector<Outline> trace_outlines(const TileMap& map, const TileSets& sets);

}  // namespace orrery::detail
