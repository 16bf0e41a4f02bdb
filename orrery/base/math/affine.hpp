#pragma once

#include <orrery/base/math/quaternion.hpp>

namespace orrery {

/// An affine map: where the three axes and the origin end up. Unlike a position, rotation and
/// scale, it can hold the shear that a rotated child of a stretched parent has.
struct Affine {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  constexpr bool operator==(const Affine&) const = default;

  /// Scales, then rotates, then moves.
  static constexpr Affine from_parts(Vec3 position, Quat q, Vec3 scale) {
    return {Vec3{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
                 2 * (q.x * q.z - q.y * q.w)} *
                scale.x,
            Vec3{2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                 2 * (q.y * q.z + q.x * q.w)} *
                scale.y,
            Vec3{2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
                 1 - 2 * (q.x * q.x + q.y * q.y)} *
                scale.z,
            position};
  }

  [[nodiscard]] constexpr Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] constexpr Vec3 point(Vec3 p) const { return direction(p) + origin; }
  /// Negative if the map mirrors.
  [[nodiscard]] constexpr float determinant() const { return dot(x, cross(y, z)); }

  /// With `origin`, these undo from_parts. Shear is lost, and a mirror shows as a negative X scale.
  [[nodiscard]] Quat rotation() const;
  [[nodiscard]] Vec3 scale() const;
};

/// `b` first, then `a`.
constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.direction(b.x), a.direction(b.y), a.direction(b.z), a.point(b.origin)};
}

/// A map that flattens space has no inverse; for it, this undoes the move alone.
Affine inverse(const Affine& map);

/// Blends position, rotation and scale each on its own; exactly `from` at 0 and `to` at 1.
Affine lerp(const Affine& from, const Affine& to, float fraction);

}  // namespace orrery
