#include <orrery/world/polygons/detail/flush.hpp>
#include <orrery/world/polygons/detail/grid.hpp>

#include <optional>

namespace orrery::polygons {
namespace {

struct Slab {
  float key = 0;  ///< Near for normals that are near.
  Index face = 0;
  Vec3 normal;
  double area = 0;
  Bounds bounds;
};

Slab slab_of(const PolygonMesh& mesh, Index number, float facing) {
  const Face& face = mesh.faces[number];
  const Vec3 normal = normal_of(mesh, face) * facing;
  Slab slab{dot(normal, {0.31F, 0.53F, 0.79F}), number, normal, length(twice_area(mesh, face))};
  for (const Corner& corner : face.corners) {
    slab.bounds.include(mesh.vertices[corner.vertex]);
  }
  return slab;
}

bool are_flush(const PolygonMesh& mesh, const Slab& a, const Slab& b, double slack) {
  const Vec3 gap = max(a.bounds.low - b.bounds.high, b.bounds.low - a.bounds.high);
  if (std::max({gap.x, gap.y, gap.z}) > slack || dot(a.normal, b.normal) < 0.999F) {
    return false;
  }
  // The larger one's plane is the better known.
  const auto [small, large] = std::minmax(a, b, [](auto& x, auto& y) { return x.area < y.area; });
  const Wide3 origin = widen(center_of(mesh, mesh.faces[large.face]));
  return std::ranges::all_of(mesh.faces[small.face].corners, [&](const Corner& corner) {
    return std::abs(dot(widen(mesh.vertices[corner.vertex]) - origin, widen(large.normal))) <=
           slack;
  });
}

bool share_a_plane(const PolygonMesh& mesh, const Grid& grid, const Face& a, const Face& b) {
  std::vector<Triangle> triangles;
  triangulate(mesh, a, triangles);
  const auto node = [&](std::size_t i) { return grid.node_of(a.at(triangles[0][i])); };
  const Plane plane = Plane::through(node(0), node(1), node(2));
  const auto is_on = [&](const Corner& it) { return side_of(plane, grid.node_of(it.vertex)) == 0; };
  return std::ranges::all_of(a.corners, is_on) && std::ranges::all_of(b.corners, is_on);
}

}  // namespace

void clear_flush_faces(PolygonMesh& mesh, Index first_of_second, Operation operation) {
  const float facing = operation == Operation::subtract ? 1 : -1;
  const float outward = operation == Operation::intersect ? -1 : 1;
  constexpr float key_doubt = 1e-3F;
  const double slack = Precision(bounds_of(mesh)).slack;
  std::vector<Slab> firsts;
  std::vector<std::pair<float, Index>> by_key;
  by_key.reserve(first_of_second);
  for (Index face = 0; face < first_of_second; ++face) {
    by_key.emplace_back(firsts.emplace_back(slab_of(mesh, face, facing)).key, face);
  }
  std::ranges::sort(by_key);
  std::optional<Grid> grid;
  std::vector<std::vector<Vec3>> normals(mesh.vertices.size());
  std::vector<bool> moves(mesh.vertices.size());
  for (Index face = first_of_second; face < mesh.faces.size(); ++face) {
    const Slab own = slab_of(mesh, face, 1);
    bool is_flush = false;
    bool is_apart = false;
    for (Index i = place_of(by_key, {own.key - key_doubt, 0});
         i < by_key.size() && by_key[i].first <= own.key + key_doubt && !is_apart; ++i) {
      if (const Slab& other = firsts[by_key[i].second]; are_flush(mesh, own, other, slack)) {
        is_flush = true;
        is_apart = !share_a_plane(mesh, grid ? *grid : grid.emplace(mesh), mesh.faces[face],
                                  mesh.faces[other.face]);
      }
    }
    // A face that is exactly flush must not be dragged out of its plane the wrong way.
    for (const Corner& corner : is_flush ? mesh.faces[face].corners : std::span<const Corner>()) {
      normals[corner.vertex].push_back(own.normal);
      moves[corner.vertex] = moves[corner.vertex] || is_apart;
    }
  }
  for (Index vertex = 0; vertex < moves.size(); ++vertex) {
    if (moves[vertex]) {
      mesh.vertices[vertex] += even_step(normals[vertex]) * (outward * float(2 * slack));
    }
  }
}

}  // namespace orrery::polygons
