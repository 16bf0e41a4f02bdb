#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>
#include <orrery/world/polygons/modifiers.hpp>

namespace orrery::polygons {
namespace {

bool any_touch(std::span<const PolygonMesh> meshes, float slack) {
  std::vector<Bounds> boxes;
  for (const PolygonMesh& mesh : meshes) {
    const Bounds box = bounds_of(mesh);
    for (const Bounds& other : boxes) {
      const Vec3 gap = max(box.low - other.high, other.low - box.high);
      if (std::max({gap.x, gap.y, gap.z}) <= slack) {
        return true;
      }
    }
    boxes.push_back(box);
  }
  return false;
}

/// What Catmull and Clark's rules need to know of a vertex.
struct Neighbourhood {
  Vec3 faces;  ///< Their centres, summed.
  Vec3 edges;  ///< Their other ends, summed.
  Vec3 rim;    ///< Likewise, for the edges that do not have two faces.
  float face_count = 0;
  float edge_count = 0;
  float rim_count = 0;

  [[nodiscard]] Vec3 rounded(Vec3 vertex) const {
    if (rim_count > 0 || face_count == 0) {
      return rim_count == 2 && face_count > 1 ? vertex * 0.75F + rim * 0.125F : vertex;
    }
    return (faces / face_count + edges / edge_count + vertex * (edge_count - 2)) / edge_count;
  }
};

void round_off(const PolygonMesh& coarse, const Sides& sides, std::span<const Edge> edges,
               PolygonMesh& fine) {
  const std::size_t first_edge = coarse.vertices.size();
  const std::span<const Vec3> centers = std::span(fine.vertices).subspan(first_edge + edges.size());
  std::vector<Neighbourhood> around(coarse.vertices.size());
  for (const Sides::Side& side : sides.all()) {
    around[side.edge.from].faces += centers[side.face];
    ++around[side.edge.from].face_count;
  }
  for (std::size_t number = 0; number < edges.size(); ++number) {
    const auto with = sides.along(edges[number]);
    const auto against = sides.along(edges[number].reversed());
    const bool is_rim = with.size() != 1 || against.size() != 1;
    for (const Edge edge : {edges[number], edges[number].reversed()}) {
      Neighbourhood& own = around[edge.from];
      (is_rim ? own.rim : own.edges) += coarse.vertices[edge.to];
      ++(is_rim ? own.rim_count : own.edge_count);
    }
    if (!is_rim) {
      Vec3& middle = fine.vertices[first_edge + number];
      middle = middle * 0.5F + (centers[with[0].face] + centers[against[0].face]) * 0.25F;
    }
  }
  for (std::size_t vertex = 0; vertex < first_edge; ++vertex) {
    fine.vertices[vertex] = around[vertex].rounded(coarse.vertices[vertex]);
  }
}

/// A concave face would fold over its own middle, so its triangles stand in for it.
PolygonMesh with_convex_faces(const PolygonMesh& mesh) {
  PolygonMesh result{mesh.vertices, {}, mesh.smooth_angle};
  for (const Face& face : mesh.faces) {
    const Vec3 center = center_of(mesh, face);
    const Vec3 normal = normal_of(mesh, face);
    bool sees_all = true;
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      sees_all &= dot(normal, cross(mesh.vertices[face.at(i)] - center,
                                    mesh.vertices[face.at(i + 1)] - center)) > 0;
    }
    std::vector<Triangle> triangles;
    if (sees_all) {
      result.faces.push_back(face);
    } else {
      triangulate(mesh, face, triangles);
    }
    for (const auto& [a, b, c] : triangles) {
      result.faces.push_back({{face.corners[a], face.corners[b], face.corners[c]},
                              face.smooth,
                              face.mapped,
                              face.marked});
    }
  }
  return result;
}

}  // namespace

Result<PolygonMesh> repeat(const PolygonMesh& mesh, std::span<const Affine> places) {
  ORRERY_TRY(check_size(triangle_count(mesh) * (places.size() + 1)));
  std::vector<PolygonMesh> copies(places.size() + 1, mesh);
  PolygonMesh all = mesh;
  for (std::size_t i = 0; i < places.size(); ++i) {
    transform(copies[i + 1], places[i]);
    append(all, copies[i + 1]);
  }
  ORRERY_TRY(check_structure(all));
  const double slack = Precision(bounds_of(all)).slack;
  if (Sides(mesh).unmatched().empty()) {
    return any_touch(copies, float(slack)) ? combine(std::move(copies), Operation::unite) : all;
  }
  std::vector<Index> rims;
  for (const Edge edge : Sides(all).unmatched()) {
    rims.push_back(edge.from);
  }
  sort_distinct(rims);
  redirect(all, weld_targets(all, 2 * slack, rims));
  drop_twin_faces(all);
  drop_unused_vertices(all);
  return all;
}

Result<PolygonMesh> subdivide(const PolygonMesh& mesh, bool rounds) {
  const PolygonMesh coarse = with_convex_faces(mesh);
  const Sides sides(coarse);
  ORRERY_TRY(check_size(2 * sides.all().size()));
  const std::vector<Edge> edges = sides.edges();
  PolygonMesh fine{coarse.vertices, {}, coarse.smooth_angle};
  for (const Edge edge : edges) {
    fine.add_vertex((coarse.vertices[edge.from] + coarse.vertices[edge.to]) * 0.5F);
  }
  for (const Face& face : coarse.faces) {
    const std::size_t count = face.corners.size();
    Corner center{fine.add_vertex(center_of(coarse, face))};
    for (const Corner& corner : face.corners) {
      center.uv = center.uv + corner.uv * (1 / float(count));
    }
    const auto middle = [&](std::size_t side) {
      const Edge edge{face.at(side), face.at(side + 1)};
      return between(face.corners[side % count], face.corners[(side + 1) % count], 0.5F,
                     size_of(coarse.vertices) + place_of(edges, edge.sorted()));
    };
    for (std::size_t i = 0; i < count; ++i) {
      fine.faces.push_back(
          {{{face.at(i), face.corners[i].uv}, middle(i), center, middle(i + count - 1)},
           face.smooth || rounds,
           face.mapped,
           face.marked});
    }
  }
  if (rounds) {
    round_off(coarse, sides, edges, fine);
  }
  return fine;
}

}  // namespace orrery::polygons
