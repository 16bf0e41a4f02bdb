#include <orrery/view/render/detail/terrain/patches.hpp>

#include <bit>

namespace orrery::detail {
namespace {

/// A patch of the next level must end, even along its diagonal, before that level starts to slide:
/// range + 2 * sqrt(2) * patch_quads < 0.8 * 2 * range.
constexpr float least_patch_range = 80;
constexpr float greatest_patch_range = 256;
/// How wide a quad is in the picture where its level ends, as a multiple of `lod_pixels`.
constexpr float quad_pixels = 5;

struct PatchLister {
  void descend(std::int32_t x, std::int32_t z, int level) const {
    const std::int32_t side = patch_quads << level;
    const float half = static_cast<float>(side) / 2;
    const Vec2 middle{static_cast<float>(x) + half, static_cast<float>(z) + half};
    const float cell = maps.field().cell_size();
    const auto [low, high] = maps.range_of(x, z, side);
    if (!frustum.touches(
            {corner + Vec3{middle.x * cell, (low + high) / 2, middle.y * cell},
             Vec3{half * cell, (high - low) / 2, half * cell} + Vec3{1, 1, 1} * 0.01F})) {
      return;
    }
    const auto gap = [&](float apart) {
      return std::max(math::abs(apart) - half, 0.0F) * lod.perspective;
    };
    const float distance =
        length(Vec3{gap(lod.eye.x - middle.x), lod.lift, gap(lod.eye.y - middle.y)});
    if (level == 0 || !(distance < lod.range * static_cast<float>(1 << (level - 1)))) {
      patches.push_back(static_cast<std::uint32_t>(level) << 28 |
                        static_cast<std::uint32_t>(x << 14 | z));
      return;
    }
    const int nearest = (lod.eye.x > middle.x ? 1 : 0) | (lod.eye.y > middle.y ? 2 : 0);
    for (int turn = 0; turn < 4; ++turn) {
      const int quarter = turn ^ nearest;
      descend(x + quarter % 2 * side / 2, z + quarter / 2 * side / 2, level - 1);
    }
  }

  std::vector<std::uint32_t>& patches;
  const GroundMaps& maps;
  Vec3 corner;
  const GpuPatchLod& lod;
  const Frustum& frustum;
};

}  // namespace

GpuPatchLod patch_lod(const GroundMaps& maps, Vec3 corner, const GpuView& view, float lod_pixels) {
  const HeightField& field = maps.field();
  const Vec3 eye = view.eye - corner;
  const float quad = quad_pixels * lod_pixels * 2 * length(view.up) / view.height;
  if (view.orthographic != 0) {
    return {.lift = least_patch_range * quad / field.cell_size() / 2,
            .range = least_patch_range,
            .perspective = 0};
  }
  const float half = field.form().size / 2;
  const auto below =
      field.under(std::clamp(eye.x - half, -half, half), std::clamp(eye.z - half, -half, half));
  // Half, since ground nearby may be higher than what is straight below.
  const float lift = below ? std::max(eye.y - below->point.y, 0.0F) / 2 : 0;
  return {Vec2{eye.x, eye.z} * (1 / field.cell_size()), lift / field.cell_size(),
          std::clamp(1 / quad, least_patch_range, greatest_patch_range)};
}

void list_patches(std::vector<std::uint32_t>& patches, const GroundMaps& maps, Vec3 corner,
                  const GpuPatchLod& lod, const Frustum& frustum) {
  PatchLister{patches, maps, corner, lod, frustum}.descend(
      0, 0, std::countr_zero(static_cast<std::uint32_t>(maps.field().cells() / patch_quads)));
}

std::vector<std::uint32_t> patch_indices() {
  constexpr std::uint32_t row = patch_quads + 1;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t quad = 0; quad < patch_quads * patch_quads; ++quad) {
    // Split as HeightField::corners does.
    const std::uint32_t first = quad / patch_quads * row + quad % patch_quads;
    indices.insert(indices.end(),
                   {first, first + row, first + row + 1, first, first + row + 1, first + 1});
  }
  return indices;
}

}  // namespace orrery::detail
