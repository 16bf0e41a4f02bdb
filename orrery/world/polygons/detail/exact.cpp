#include <orrery/world/polygons/detail/exact.hpp>

namespace orrery::polygons {
namespace {

/// In cells. It is well above the error of a Point's `near`, and of a few operations on that.
constexpr double near_doubt = 0x1p-20;

Plane plane_at(const Node& node, const std::array<std::int64_t, 3>& normal) {
  return {normal, -(Int128{normal[0]} * node[0] + Int128{normal[1]} * node[1] +
                    Int128{normal[2]} * node[2])};
}

WideInteger<3> cross_part(const Plane& a, const Plane& b, std::size_t axis) {
  const std::size_t u = (axis + 1) % 3;
  const std::size_t v = (axis + 2) % 3;
  return Int128{a.normal[u]} * b.normal[v] - Int128{a.normal[v]} * b.normal[u];
}

/// Quicker than the library's conversion, and as good as the filter needs.
double roughly(Int128 value) {
  return static_cast<double>(static_cast<std::int64_t>(value >> 16)) * 0x1p16 +
         static_cast<double>(static_cast<std::int64_t>(value & 0xffff));
}

}  // namespace

Plane Plane::through(const Node& a, const Node& b, const Node& c) {
  std::array<std::int64_t, 3> normal{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t u = (axis + 1) % 3;
    const std::size_t v = (axis + 2) % 3;
    normal[axis] =
        std::int64_t{b[u] - a[u]} * (c[v] - a[v]) - std::int64_t{b[v] - a[v]} * (c[u] - a[u]);
  }
  return plane_at(a, normal);
}

Plane Plane::beside(const Node& from, const Node& to, std::size_t axis) {
  const std::size_t u = (axis + 1) % 3;
  const std::size_t v = (axis + 2) % 3;
  std::array<std::int64_t, 3> normal{};
  normal[u] = to[v] - from[v];
  normal[v] = from[u] - to[u];
  return plane_at(from, normal);
}

Point::Point(const Node& node)
    : near(widen(node)), scaled{Int128{node[0]}, Int128{node[1]}, Int128{node[2]}}, weight(1) {}

Point::Point(const Plane& a, const Plane& b, const Plane& c) : is_node(false) {
  using Wide = WideInteger<3>;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Wide across = cross_part(b, c, axis);
    weight = weight + Wide(a.normal[axis]) * across;
    scaled[axis] = Wide(-a.offset) * across + Wide(-b.offset) * cross_part(c, a, axis) +
                   Wide(-c.offset) * cross_part(a, b, axis);
  }
  if (weight.is_negative()) {
    weight = Wide() - weight;
    for (Wide& coordinate : scaled) {
      coordinate = Wide() - coordinate;
    }
  }
  const double divisor = weight.to_double();
  near = {scaled[0].to_double() / divisor, scaled[1].to_double() / divisor,
          scaled[2].to_double() / divisor};
}

Node Point::rounded() const {
  const auto round = [](double part) { return static_cast<std::int32_t>(std::floor(part + 0.5)); };
  return {round(near.x), round(near.y), round(near.z)};
}

int side_of(const Plane& plane, const Node& node) {
  const Int128 height = Int128{plane.normal[0]} * node[0] + Int128{plane.normal[1]} * node[1] +
                        Int128{plane.normal[2]} * node[2] + plane.offset;
  return int{height > 0} - int{height < 0};
}

int side_of(const Plane& plane, const Point& point) {
  if (point.is_node) {
    return side_of(plane, Node{static_cast<std::int32_t>(point.near.x),
                               static_cast<std::int32_t>(point.near.y),
                               static_cast<std::int32_t>(point.near.z)});
  }
  const Wide3 normal = plane.direction();
  const double height = dot(normal, point.near) + roughly(plane.offset);
  if (std::abs(height) >
      (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)) * near_doubt) {
    return height > 0 ? 1 : -1;
  }
  using Wide = WideInteger<4>;
  Wide sum = Wide(plane.offset) * Wide(point.weight);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sum = sum + Wide(plane.normal[axis]) * Wide(point.scaled[axis]);
  }
  return sum.sign();
}

int compare(const Point& a, const Point& b) {
  using Wide = WideInteger<5>;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (const double gap = a.near[axis] - b.near[axis]; std::abs(gap) > near_doubt) {
      return gap > 0 ? 1 : -1;
    }
    if (a.is_node && b.is_node) {
      continue;
    }
    const Wide gap = Wide(a.scaled[axis]) * Wide(b.weight) - Wide(b.scaled[axis]) * Wide(a.weight);
    if (gap.sign() != 0) {
      return gap.sign();
    }
  }
  return 0;
}

int turn_of(const Point& a, const Point& b, const Point& c, std::size_t across, std::size_t up) {
  const Wide3 first = b.near - a.near;
  const Wide3 second = c.near - a.near;
  const double area = first[across] * second[up] - first[up] * second[across];
  const double size = std::abs(first[across]) + std::abs(first[up]) + std::abs(second[across]) +
                      std::abs(second[up]) + 1;
  if ((a.is_node && b.is_node && c.is_node) || std::abs(area) > size * near_doubt) {
    return int{area > 0} - int{area < 0};
  }
  using Wide = WideInteger<8>;
  const auto term = [&](const Point& p, const Point& q, const Point& r) {
    return Wide(p.weight) * (Wide(q.scaled[across]) * Wide(r.scaled[up]) -
                             Wide(q.scaled[up]) * Wide(r.scaled[across]));
  };
  return (term(a, b, c) + term(b, c, a) + term(c, a, b)).sign();
}

}  // namespace orrery::polygons
