#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/sim/nav/detail/surface.hpp>

namespace orrery {
class World;
}

namespace orrery::nav {

/// Triangles, in a surface's space.
struct Solids {
  struct Piece {
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< Of corners.
    bool convex = false;
  };

  std::vector<Vec3> corners;
  std::vector<Piece> pieces;
};

/// An obstacle or an area, in a surface's space: an upright box with rounded edges.
struct FloorStamp {
  Vec3 center;
  Vec3 half;
  Vec2 axis{1, 0};  ///< Its own X, on the ground.
  float rounding = 0;
  std::uint32_t area = no_index;  ///< None for an obstacle.
};

/// How many columns round a tile have a say in it.
int border_of(const Surface& surface);

/// The cells of a tile, without patches. Null if it has none.
std::shared_ptr<const FloorTile> bake_mesh_tile(const Surface& surface, float max_slope,
                                                const Bounds& limits, const Solids& solids,
                                                std::span<const std::uint32_t> pieces, int x,
                                                int z);
std::shared_ptr<const FloorTile> bake_grid_tile(const Surface& surface, const NavGrid& grid,
                                                const CellBox& cells, const Solids& solids,
                                                std::span<const std::uint32_t> pieces, int x,
                                                int z);

/// Makes all the rest of a surface whose slots have their `bare`. What is the same as in `before`
/// is shared with that. Links come with their ends' positions alone.
void assemble(Surface& surface, std::span<const FloorStamp> stamps, std::vector<BakedLink> links,
              const Surface* before);

}  // namespace orrery::nav
