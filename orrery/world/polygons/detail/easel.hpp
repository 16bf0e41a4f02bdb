#pragma once

#include <orrery/world/polygons/detail/measure.hpp>

namespace orrery::polygons {

/// How a picture lies on a plane that faces `normal`: upright, and not mirrored.
struct Easel {
  explicit Easel(Vec3 normal)
      : right(math::abs(normal.y) > 0.9999F ? Vec3{1, 0, 0}
                                            : normalize(cross({0, 1, 0}, normal), {1, 0, 0})),
        down(cross(right, normal)) {}

  [[nodiscard]] Vec2 of(Vec3 point) const { return {dot(point, right), dot(point, down)}; }

  Vec3 right;
  Vec3 down;
};

inline Vec3 nearest_axis(Vec3 normal) {
  const std::size_t axis = longest_axis(widen(normal));
  return normalize(normal * Vec3{axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0});
}

}  // namespace orrery::polygons
