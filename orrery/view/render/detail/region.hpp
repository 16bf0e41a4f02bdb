#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

/// region.wgsl: a box at any angle.
struct alignas(16) GpuRegion {
  /// Of that size, before the scale of `place`.
  static GpuRegion of(const Affine& place, Vec3 size, float fade = 0) {
    const Vec3 scale = place.scale();
    const Vec3 half = max(abs(scale) * size / 2, {1e-6F, 1e-6F, 1e-6F});
    const Affine turn =
        Affine::from_parts({}, place.rotation(), {scale.x < 0 ? -1.0F : 1.0F, 1, 1});
    return {{with_w(turn.x, half.x), with_w(turn.y, half.y), with_w(turn.z, half.z)},
            place.origin,
            fade};
  }

  [[nodiscard]] Vec3 half() const { return {axes[0].w, axes[1].w, axes[2].w}; }
  [[nodiscard]] Box box(float margin = 0) const {
    Vec3 reach{margin, margin, margin};
    for (const auto& [x, y, z, length] : axes) {
      reach += abs(Vec3{x, y, z}) * length;
    }
    return {center, reach};
  }
  [[nodiscard]] GpuRegion seen_from(Vec3 eye) const { return {axes, center - eye, fade}; }
  bool operator==(const GpuRegion&) const = default;

  std::array<Vec4, 3> axes;
  Vec3 center;
  float fade = 0;
};

inline Bounds bounds_of(const Box& box) {
  return {box.center - box.half_extents, box.center + box.half_extents};
}

/// Empty if they do not meet.
inline Bounds overlap_of(const Bounds& a, const Bounds& b) {
  const Bounds both{max(a.low, b.low), min(a.high, b.high)};
  return both.low.x <= both.high.x && both.low.y <= both.high.y && both.low.z <= both.high.z
             ? both
             : Bounds();
}

inline float distance_to(const Box& box, Vec3 point) {
  return length(max(abs(box.center - point) - box.half_extents, {}));
}

}  // namespace orrery::detail
