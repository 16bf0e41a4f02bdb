#include <orrery/base/math/quaternion.hpp>

namespace orrery {

Quat Quat::from_axis_angle(Vec3 axis, float angle) {
  const Vec3 part = normalize(axis) * math::sin(angle / 2);
  return normalize(Quat{part.x, part.y, part.z, math::cos(angle / 2)});
}

Quat Quat::from_euler(float yaw, float pitch, float roll) {
  return from_axis_angle({0, 1, 0}, yaw) * from_axis_angle({1, 0, 0}, pitch) *
         from_axis_angle({0, 0, 1}, roll);
}

Quat Quat::from_axes(Vec3 x, Vec3 y, Vec3 z) {
  // Each candidate is the answer times one of its own parts. The one scaled by the largest part
  // loses the least to rounding.
  if (x.x + y.y + z.z > 0) {
    return normalize(Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
  }
  if (x.x >= y.y && x.x >= z.z) {
    return normalize(Quat{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
  }
  if (y.y >= z.z) {
    return normalize(Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  }
  return normalize(Quat{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat Quat::look_along(Vec3 direction, Vec3 up) {
  const Vec3 back = normalize(-direction, {0, 0, 1});
  // Looking along `up` leaves the roll open; any axis across the view will do.
  const Vec3 across = normalize(cross(back, {0, 0, 1}), {1, 0, 0});
  const Vec3 right = normalize(cross(up, back), across);
  return from_axes(right, cross(back, right), back);
}

Quat normalize(Quat q) {
  const float size = math::sqrt(dot(q, q));
  return size > 0 ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat();
}

std::optional<Quat> as_rotation(Quat q) {
  const float square = dot(q, q);
  if (!(square > 1e-12F && square < 1e12F)) {
    return std::nullopt;
  }
  return math::abs(square - 1) > 4e-6F ? normalize(q) : q;
}

Quat lerp(Quat from, Quat to, float fraction) {
  if (fraction >= 1) {
    return to;
  }
  if (fraction <= 0 || from == to) {
    return from;
  }
  const float cosine = dot(from, to);
  float from_weight = 1 - fraction;
  float to_weight = fraction;
  if (math::abs(cosine) < 0.9995F) {
    const float angle = math::acos(math::abs(cosine));
    from_weight = math::sin(from_weight * angle);
    to_weight = math::sin(to_weight * angle);
  }
  if (cosine < 0) {
    to_weight = -to_weight;
  }
  return normalize(
      Quat{from.x * from_weight + to.x * to_weight, from.y * from_weight + to.y * to_weight,
           from.z * from_weight + to.z * to_weight, from.w * from_weight + to.w * to_weight});
}

}  // namespace orrery
