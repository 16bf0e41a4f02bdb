#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/polygons/shading.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Where U grows over a triangle, and where V shrinks.
struct UvAxes {
  Vec3 right;
  Vec3 up;
};

UvAxes uv_axes(const Vertex& a, const Vertex& b, const Vertex& c) {
  const Vec3 first = b.position - a.position;
  const Vec3 second = c.position - a.position;
  const Vec2 across = b.uv[0] - a.uv[0];
  const Vec2 down = c.uv[0] - a.uv[0];
  const float size =
      length(cross(first, second)) * (across.x * down.y < across.y * down.x ? -1.0F : 1.0F);
  return {normalize(first * down.y - second * across.y) * size,
          normalize(first * down.x - second * across.x) * size};
}

void add_tangents(Mesh& mesh) {
  std::vector<UvAxes> sums(mesh.vertices.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corners = std::span(mesh.indices).subspan(first, 3);
    const UvAxes axes =
        uv_axes(mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]);
    for (const std::uint32_t corner : corners) {
      sums[corner].right += axes.right;
      sums[corner].up += axes.up;
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Vec3 normal = mesh.vertices[i].normal;
    const Vec3 side = cross(normal, normalize(sums[i].right));
    const Vec3 any = cross(normal, math::abs(normal.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1});
    const Vec3 tangent = normalize(cross(length(side) > 1e-3F ? side : any, normal));
    mesh.vertices[i].tangent = {tangent.x, tangent.y, tangent.z,
                                dot(side, sums[i].up) < 0 ? -1.0F : 1.0F};
  }
}

}  // namespace

Mesh to_triangles(polygons::PolygonMesh source) {
  shade(source);
  Mesh mesh;
  std::vector<std::vector<std::uint32_t>> made(source.vertices.size());
  const auto vertex_for = [&](const polygons::Corner& corner) {
    for (const std::uint32_t known : made[corner.vertex]) {
      if (mesh.vertices[known].uv[0] == corner.uv &&
          dot(mesh.vertices[known].normal, corner.normal) > 0.999999F) {
        return known;
      }
    }
    const Vec3 position = source.vertices[corner.vertex];
    mesh.bounds.include(position);
    mesh.vertices.push_back({.position = position, .normal = corner.normal, .uv = {corner.uv}});
    return made[corner.vertex].emplace_back(static_cast<std::uint32_t>(mesh.vertices.size() - 1));
  };
  std::vector<polygons::Triangle> triangles;
  for (polygons::Face& face : source.faces) {
    map_by_place(source, face);
    triangles.clear();
    triangulate(source, face, triangles);
    for (const polygons::Triangle& triangle : triangles) {
      for (const polygons::Index corner : triangle) {
        mesh.indices.push_back(vertex_for(face.corners[corner]));
      }
    }
  }
  add_tangents(mesh);
  if (!mesh.indices.empty()) {
    mesh.primitives.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.size())});
  }
  return mesh;
}

}  // namespace orrery
