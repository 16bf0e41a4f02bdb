#include <orrery/sim/physics/detail/polygon.hpp>

#include <algorithm>

namespace orrery::physics {
namespace {

using Polygon = std::vector<Vec2>;

constexpr std::size_t max_polygon_corners = 256;
constexpr std::size_t max_chain_corners = 65'536;

/// Twice the triangle's area, which is positive if it runs anticlockwise.
double turn(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

double twice_the_area(std::span<const Vec2> corners) {
  double sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += turn(corners[0], corners[i - 1], corners[i]);
  }
  return sum;
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto spans_overlap = [&](float Vec2::* axis) {
    return std::max(a.*axis, b.*axis) >= std::min(c.*axis, d.*axis) &&
           std::max(c.*axis, d.*axis) >= std::min(a.*axis, b.*axis);
  };
  return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0 &&
         spans_overlap(&Vec2::x) && spans_overlap(&Vec2::y);
}

/// Without repeats, of which a copy of the first corner at the end is the commonest.
Polygon distinct(std::span<const Vec2> corners) {
  Polygon polygon(std::from_range, corners);
  polygon.erase(std::ranges::unique(polygon).begin(), polygon.end());
  if (polygon.size() > 1 && polygon.front() == polygon.back()) {
    polygon.pop_back();
  }
  return polygon;
}

bool is_convex(const Polygon& polygon) {
  const std::size_t count = polygon.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (turn(polygon[i], polygon[(i + 1) % count], polygon[(i + 2) % count]) < 0) {
      return false;
    }
  }
  return true;
}

/// Removes a corner whose triangle holds no other corner, and returns that triangle.
Polygon clip_ear(Polygon& polygon) {
  const std::size_t count = polygon.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 a = polygon[(i + count - 1) % count];
    const Vec2 b = polygon[i];
    const Vec2 c = polygon[(i + 1) % count];
    const auto inside = [&](Vec2 p) {
      return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
             turn(c, a, p) >= 0;
    };
    if (turn(a, b, c) > 0 && std::ranges::none_of(polygon, inside)) {
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(i));
      return {a, b, c};
    }
  }
  return std::exchange(polygon, {});
}

/// Adds `other` to `piece` if they share an edge and are convex together.
bool merge(Polygon& piece, const Polygon& other) {
  for (std::size_t i = 0; i < piece.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      if (piece[i] != other[(j + 1) % other.size()] || piece[(i + 1) % piece.size()] != other[j]) {
        continue;
      }
      Polygon joined = piece;
      for (std::size_t k = 2; k < other.size(); ++k) {
        joined.insert(joined.begin() + static_cast<std::ptrdiff_t>(i + k - 1),
                      other[(j + k) % other.size()]);
      }
      if (is_convex(joined)) {
        piece = std::move(joined);
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Result<> check_polygon(std::span<const Vec2> corners) {
  const Polygon polygon = distinct(corners);
  const std::size_t count = polygon.size();
  if (count < 3 || count > max_polygon_corners) {
    return fail("invalid_shape", "a polygon has {} different points", count)
        .hint(format_text(R"(Give it 3 to {}. For long ground, use a "chain".)",
                          max_polygon_corners));
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
      if (segments_meet(polygon[i], polygon[i + 1], polygon[j], polygon[(j + 1) % count])) {
        return fail("invalid_shape", "a polygon's edges from [{}, {}] and from [{}, {}] meet",
                    polygon[i].x, polygon[i].y, polygon[j].x, polygon[j].y)
            .hint("List its points in order around its outline.");
      }
    }
  }
  if (const double area = twice_the_area(polygon); area > -1e-8 && area < 1e-8) {
    return fail("invalid_shape", "a polygon has no area").hint(R"(For a line, use a "chain".)");
  }
  return {};
}

Result<> check_chain(std::span<const Vec2> corners) {
  if (const std::size_t count = distinct(corners).size(); count < 2 || count > max_chain_corners) {
    return fail("invalid_shape", "a chain has {} different points", count)
        .hint(format_text("Give it 2 to {}.", max_chain_corners));
  }
  return {};
}

std::vector<Polygon> convex_pieces(std::span<const Vec2> corners) {
  Polygon rest = distinct(corners);
  if (twice_the_area(rest) < 0) {
    std::ranges::reverse(rest);
  }
  std::vector<Polygon> pieces;
  while (rest.size() >= 3) {
    Polygon next = is_convex(rest) ? std::exchange(rest, {}) : clip_ear(rest);
    if (twice_the_area(next) > 0 &&
        std::ranges::none_of(pieces, [&](Polygon& piece) { return merge(piece, next); })) {
      pieces.push_back(std::move(next));
    }
  }
  return pieces;
}

}  // namespace orrery::physics
