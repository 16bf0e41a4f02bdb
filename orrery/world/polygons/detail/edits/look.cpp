#include <orrery/world/polygons/detail/edits/look.hpp>
#include <orrery/world/polygons/detail/measure.hpp>

namespace orrery::polygons {
namespace {

/// The UV that a mapped face has at a point of its plane, by the three corners that span it best.
Vec2 uv_at(const PolygonMesh& mesh, const Face& face, Vec3 point) {
  const Projection projection(twice_area(mesh, face));
  const auto flat = [&](Index corner) {
    return projection.of(widen(mesh.vertices[face.at(corner)]));
  };
  const Flat place = projection.of(widen(point));
  std::vector<Triangle> triangles;
  triangulate(mesh, face, triangles);
  Vec2 best = face.corners[0].uv;
  double deepest = -1e9;
  for (const auto& [a, b, c] : triangles) {
    const double whole = turn_of(flat(a), flat(b), flat(c));
    const double first = turn_of(place, flat(b), flat(c)) / whole;
    const double second = turn_of(flat(a), place, flat(c)) / whole;
    if (const double depth = std::min({first, second, 1 - first - second});
        whole > 0 && depth > deepest) {
      deepest = depth;
      best = face.corners[a].uv * float(first) + face.corners[b].uv * float(second) +
             face.corners[c].uv * float(1 - first - second);
    }
  }
  return best;
}

}  // namespace

void take_look(const PolygonMesh& mesh, Face& face, const Face& original) {
  face.smooth = original.smooth;
  face.mapped = original.mapped;
  for (Corner& corner : face.corners) {
    corner.uv = face.mapped ? uv_at(mesh, original, mesh.vertices[corner.vertex]) : Vec2();
  }
}

}  // namespace orrery::polygons
