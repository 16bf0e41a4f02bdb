#include <orrery/world/polygons/detail/measure.hpp>

#include <numeric>

namespace orrery::polygons {

Wide3 twice_area(const PolygonMesh& mesh, const Face& face) {
  const Wide3 first = widen(mesh.vertices[face.at(0)]);
  Wide3 sum;
  for (std::size_t corner = 2; corner < face.corners.size(); ++corner) {
    sum = sum + cross(widen(mesh.vertices[face.corners[corner - 1].vertex]) - first,
                      widen(mesh.vertices[face.corners[corner].vertex]) - first);
  }
  return sum;
}

double width_of(const PolygonMesh& mesh, const Face& face) {
  float longest = 0;
  for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
    longest = std::max(longest,
                       length(mesh.vertices[face.at(corner + 1)] - mesh.vertices[face.at(corner)]));
  }
  return longest > 0 ? length(twice_area(mesh, face)) / longest : 0;
}

bool is_simple(const PolygonMesh& mesh, const Face& face) {
  std::vector<Triangle> triangles;
  return triangulate(mesh, face, triangles);
}

bool is_planar(const PolygonMesh& mesh, const Face& face, double slack) {
  const Wide3 area = twice_area(mesh, face);
  const Wide3 center = widen(center_of(mesh, face));
  const double limit = slack * length(area);
  return face.corners.size() == 3 || std::ranges::all_of(face.corners, [&](const Corner& corner) {
           return std::abs(dot(area, widen(mesh.vertices[corner.vertex]) - center)) <= limit;
         });
}

Precision::Precision(const Bounds& bounds) {
  const Vec3 furthest = bounds.empty() ? Vec3() : max(abs(bounds.low), abs(bounds.high));
  const double reach = std::max({furthest.x, furthest.y, furthest.z, 1e-6F});
  int exponent = 0;
  std::frexp(reach, &exponent);
  cell = std::ldexp(1.0, exponent - 22);
  // Entities 100 m from the world's origin are placed no finer than the first of these.
  slack = std::max(std::min(2e-5, reach * 1e-4), 4 * cell);
}

Vec3 even_step(std::span<const Vec3> directions) {
  constexpr int passes = 64;
  constexpr float longest = 20;
  std::vector<Vec3> distinct;
  for (const Vec3 way : directions) {
    if (std::ranges::none_of(distinct, [&](Vec3 other) { return dot(way, other) > 0.99999F; })) {
      distinct.push_back(way);
    }
  }
  Vec3 step;
  if (distinct.size() == 2) {
    step = (distinct[0] + distinct[1]) / std::max(1 + dot(distinct[0], distinct[1]), 1e-3F);
  }
  for (int pass = 0; pass < passes && distinct.size() != 2; ++pass) {
    Vec3 change;
    for (const Vec3 way : distinct) {
      change += way * (1 - dot(way, step));
    }
    step += change / float(distinct.size());
  }
  return length(step) > longest ? normalize(step) * longest : step;
}

Vec2 on_circle(std::uint32_t step, std::uint32_t steps) {
  const double angle = 2 * math::pi * (step % steps) / steps;
  const auto exact = [](double part) { return std::abs(part) < 1e-12 ? 0 : float(part); };
  return {exact(math::cos(angle)), exact(math::sin(angle))};
}

std::string text_of(Vec3 point) {
  return format_text("[{:.6g}, {:.6g}, {:.6g}]", point.x + 0.0F, point.y + 0.0F, point.z + 0.0F);
}

Corner between(const Corner& a, const Corner& b, float fraction, Index vertex) {
  return {vertex, a.uv + (b.uv - a.uv) * fraction};
}

void sort_distinct(std::vector<Index>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

void sort_distinct(std::vector<Edge>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

Groups::Groups(std::size_t count) : leaders_(count) {
  std::iota(leaders_.begin(), leaders_.end(), 0U);
}

Index Groups::of(Index member) {
  while (leaders_[member] != member) {
    member = leaders_[member] = leaders_[leaders_[member]];
  }
  return member;
}

void Groups::join(Index a, Index b) {
  const Index first = of(a);
  const Index second = of(b);
  leaders_[std::max(first, second)] = std::min(first, second);
}

}  // namespace orrery::polygons
