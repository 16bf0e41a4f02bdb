#include <orrery/base/math/affine.hpp>

namespace orrery {

Quat Affine::rotation() const {
  const Vec3 right = normalize(determinant() < 0 ? -x : x, normalize(cross(y, z), {1, 0, 0}));
  const Vec3 back = normalize(cross(right, y), normalize(z, {0, 0, 1}));
  return Quat::from_axes(right, cross(back, right), back);
}

Vec3 Affine::scale() const {
  return {determinant() < 0 ? -length(x) : length(x), length(y), length(z)};
}

Affine inverse(const Affine& map) {
  const float determinant = map.determinant();
  Affine result;
  if (determinant != 0) {
    const Vec3 a = cross(map.y, map.z) / determinant;
    const Vec3 b = cross(map.z, map.x) / determinant;
    const Vec3 c = cross(map.x, map.y) / determinant;
    result = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
  }
  result.origin = -result.direction(map.origin);
  return result;
}

Affine lerp(const Affine& from, const Affine& to, float fraction) {
  if (fraction >= 1) {
    return to;
  }
  if (fraction <= 0 || from == to) {
    return from;
  }
  return Affine::from_parts(lerp(from.origin, to.origin, fraction),
                            lerp(from.rotation(), to.rotation(), fraction),
                            lerp(from.scale(), to.scale(), fraction));
}

}  // namespace orrery
