#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

#include <algorithm>
#include <cmath>

// Arithmetic in doubles, which hold the product of two floats exactly, and small things that the
// whole module uses.

namespace orrery::polygons {

struct Wide3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr double operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

constexpr Wide3 widen(Vec3 v) {
  return {v.x, v.y, v.z};
}
constexpr Vec3 narrow(Wide3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
constexpr Wide3 operator+(Wide3 a, Wide3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Wide3 operator-(Wide3 a, Wide3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Wide3 operator*(Wide3 v, double factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}
constexpr double dot(Wide3 a, Wide3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Wide3 cross(Wide3 a, Wide3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Wide3 v) {
  return std::sqrt(dot(v, v));
}

struct Flat {
  double x = 0;
  double y = 0;
};

/// Positive if going from `a` by `b` to `c` turns left.
constexpr double turn_of(Flat a, Flat b, Flat c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

constexpr std::size_t longest_axis(Wide3 v) {
  const Wide3 size{v.x * v.x, v.y * v.y, v.z * v.z};
  return size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
}

/// Drops the axis that a normal is nearest to, so that what it faces goes anticlockwise.
struct Projection {
  explicit constexpr Projection(Wide3 normal)
      : across((longest_axis(normal) + (normal[longest_axis(normal)] < 0 ? 2 : 1)) % 3),
        up(3 - across - longest_axis(normal)) {}

  [[nodiscard]] constexpr Flat of(Wide3 point) const { return {point[across], point[up]}; }

  std::size_t across;
  std::size_t up;
};

/// Along its normal.
Wide3 twice_area(const PolygonMesh& mesh, const Face& face);
/// Its area over half its longest side.
double width_of(const PolygonMesh& mesh, const Face& face);
/// Whether triangulate() would be true.
bool is_simple(const PolygonMesh& mesh, const Face& face);
/// Whether no vertex is further than `slack` from its plane.
bool is_planar(const PolygonMesh& mesh, const Face& face, double slack);

/// How finely a mesh within some bounds is worked, in metres.
struct Precision {
  explicit Precision(const Bounds& bounds);

  /// A power of two. No coordinate is more than 2^22 of these from zero.
  double cell = 0;
  /// What is nearer than this was meant to touch, and only rounding has parted it.
  double slack = 0;
};

/// The step that goes 1 along each of these directions, or as near to that as can be.
Vec3 even_step(std::span<const Vec3> directions);

/// The point at `step` of `steps` round the unit circle. It is exact at each quarter.
Vec2 on_circle(std::uint32_t step, std::uint32_t steps);

/// For messages: "[0.5, 1, 0]".
std::string text_of(Vec3 point);

Corner between(const Corner& a, const Corner& b, float fraction, Index vertex);

template <class Items>
Index size_of(const Items& items) {
  return static_cast<Index>(items.size());
}

void sort_distinct(std::vector<Index>& items);
void sort_distinct(std::vector<Edge>& items);
/// Where `item` is, or would go, among sorted items.
template <class T>
Index place_of(const std::vector<T>& items, const T& item) {
  return static_cast<Index>(std::ranges::lower_bound(items, item) - items.begin());
}

/// Sets of numbers. Each is known by its lowest.
class Groups {
 public:
  explicit Groups(std::size_t count);

  Index of(Index member);
  void join(Index a, Index b);

 private:
  std::vector<Index> leaders_;
};

}  // namespace orrery::polygons
