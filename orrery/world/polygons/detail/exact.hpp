#pragma once

#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/detail/wide_integer.hpp>

// Geometry with no rounding. A vertex is a Node of a grid, a Plane goes through three nodes, and
// any other Point is where three planes meet. Nothing is made from such points in turn, so these
// bounds hold, as powers of two:
//
//     a node's coordinate   22        a point's weight         144        side_of    217
//     a plane's normal      47        its scaled coordinates   168        compare    313
//     its offset            71                                            turn_of    483
//
// Each test tries doubles first, and uses integers only where those leave a doubt.

namespace orrery::polygons {

using Node = std::array<std::int32_t, 3>;

constexpr Wide3 widen(const Node& node) {
  return {double(node[0]), double(node[1]), double(node[2])};
}

/// Where dot(normal, point) + offset is zero. Its front is where that is positive.
struct Plane {
  std::array<std::int64_t, 3> normal{};
  Int128 offset = 0;

  /// They go anticlockwise, seen from its front. Three in a line give a normal of zero.
  static Plane through(const Node& a, const Node& b, const Node& c);
  /// Through an edge, and along an axis. Seen from that axis's tip, its front is to the right.
  static Plane beside(const Node& from, const Node& to, std::size_t axis);

  [[nodiscard]] Wide3 direction() const {
    return {double(normal[0]), double(normal[1]), double(normal[2])};
  }
};

struct Point {
  Wide3 near;  ///< Within 2^-28 of it.
  bool is_node = true;
  /// Each coordinate times the weight, which is positive.
  std::array<WideInteger<3>, 3> scaled;
  WideInteger<3> weight;

  explicit Point(const Node& node);
  /// They must meet in one point.
  Point(const Plane& a, const Plane& b, const Plane& c);

  [[nodiscard]] Node rounded() const;
};

/// 1 in front, -1 behind, and 0 on it.
int side_of(const Plane& plane, const Node& node);
int side_of(const Plane& plane, const Point& point);

/// The sign of a - b in the first coordinate that differs. It orders the points of any line.
int compare(const Point& a, const Point& b);

/// The sign of turn_of, for the points as they are seen along the third axis.
int turn_of(const Point& a, const Point& b, const Point& c, std::size_t across, std::size_t up);

}  // namespace orrery::polygons
