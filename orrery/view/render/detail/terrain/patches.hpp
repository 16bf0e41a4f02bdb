#pragma once

#include <orrery/view/render/detail/terrain/ground_maps.hpp>
#include <orrery/view/render/detail/views.hpp>

// Which parts of a terrain a camera draws, and how finely (Strugar's CDLOD). Every part is the same
// grid of quads. At level L a quad is 2^L cells wide, and serves up to `range` * 2^L cells from the
// camera. Over the last fifth of that, its odd vertices slide onto their even neighbours, so it has
// become the next level exactly where that begins. So nothing cracks and nothing pops, provided
// that the next level has not begun to slide there, which the least `range` sees to.

namespace orrery::detail {

inline constexpr std::int32_t patch_quads = 16;

/// terrain.wgsl. All is in cells.
struct GpuPatchLod {
  Vec2 eye;
  float lift = 0;  ///< The third part of each distance. As a constant, it keeps the rule above.
  float range = 0;
  float perspective = 1;  ///< 0 if distance across the ground counts for nothing.
};

GpuPatchLod patch_lod(const GroundMaps& maps, Vec3 corner, const GpuView& view, float lod_pixels);

/// Adds those in the frustum, the nearer first, each as its level, column and row in 4, 14 and 14
/// bits. `corner` is where the grid starts in the world.
void list_patches(std::vector<std::uint32_t>& patches, const GroundMaps& maps, Vec3 corner,
                  const GpuPatchLod& lod, const Frustum& frustum);

/// Of one patch, whose vertices are numbered row by row.
std::vector<std::uint32_t> patch_indices();

}  // namespace orrery::detail
