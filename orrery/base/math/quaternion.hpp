#pragma once

#include <orrery/base/math/vector.hpp>

#include <optional>

namespace orrery {

/// A rotation, as a quaternion of unit length.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  constexpr bool operator==(const Quat&) const = default;

  /// Anticlockwise, seen from the tip of `axis`.
  static Quat from_axis_angle(Vec3 axis, float angle);
  /// Rolls about Z, then pitches about X, then yaws about Y.
  static Quat from_euler(float yaw, float pitch, float roll);
  /// The rotation that turns X, Y and Z into these orthonormal, right-handed axes.
  static Quat from_axes(Vec3 x, Vec3 y, Vec3 z);
  /// Turns -Z towards `direction`, and +Y as near to `up` as it can.
  static Quat look_along(Vec3 direction, Vec3 up = {0, 1, 0});
};

/// `b` first, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Vec3 operator*(Quat rotation, Vec3 v) {
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  const Vec3 turn = cross(axis, v) * 2;
  return v + turn * rotation.w + cross(axis, turn);
}

constexpr Quat inverse(Quat q) {
  return {-q.x, -q.y, -q.z, q.w};
}
constexpr float dot(Quat a, Quat b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// The identity for a quaternion with no length.
Quat normalize(Quat q);

/// For four numbers from outside: nothing if their length is far from 1. One that is already a
/// rotation is left alone, since normalising twice can change the last bit.
std::optional<Quat> as_rotation(Quat q);

/// Along the shorter arc at a steady rate; exactly `from` at 0 and `to` at 1.
Quat lerp(Quat from, Quat to, float fraction);

}  // namespace orrery
