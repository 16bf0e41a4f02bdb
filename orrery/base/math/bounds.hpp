#pragma once

#include <orrery/base/math/affine.hpp>

#include <limits>

namespace orrery {

/// A box along the axes. It starts empty.
struct Bounds {
  static constexpr float far = std::numeric_limits<float>::max();

  Vec3 low{far, far, far};
  Vec3 high{-far, -far, -far};

  [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
  [[nodiscard]] constexpr Vec3 center() const { return (low + high) * 0.5F; }
  [[nodiscard]] constexpr Vec3 half_extents() const { return (high - low) * 0.5F; }

  constexpr void include(Vec3 point) { include(Bounds{point, point}); }
  constexpr void include(const Bounds& other) {
    low = min(low, other.low);
    high = max(high, other.high);
  }
};

/// The smallest box around `bounds` after `map`.
constexpr Bounds operator*(const Affine& map, const Bounds& bounds) {
  if (bounds.empty()) {
    return bounds;
  }
  const Vec3 center = map.point(bounds.center());
  const Vec3 half = bounds.half_extents();
  const Vec3 reach = abs(map.x) * half.x + abs(map.y) * half.y + abs(map.z) * half.z;
  return {center - reach, center + reach};
}

}  // namespace orrery
