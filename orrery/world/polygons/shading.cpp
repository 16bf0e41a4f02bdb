#include <orrery/world/polygons/detail/easel.hpp>
#include <orrery/world/polygons/shading.hpp>

namespace orrery::polygons {

void shade(PolygonMesh& mesh) {
  struct Share {
    Vec3 normal;
    float angle = 0;
  };
  std::vector<std::vector<Share>> shares(mesh.vertices.size());
  std::vector<Vec3> normals;
  for (const Face& face : mesh.faces) {
    const Vec3 normal = normals.emplace_back(normal_of(mesh, face));
    for (std::size_t i = 0; face.smooth && i < face.corners.size(); ++i) {
      const Vec3 here = mesh.vertices[face.at(i + 1)];
      const Vec3 back = mesh.vertices[face.at(i)] - here;
      const Vec3 on = mesh.vertices[face.at(i + 2)] - here;
      const float angle = math::atan2(dot(cross(on, back), normal), dot(on, back));
      shares[face.at(i + 1)].push_back({normal, angle < 0 ? angle + 2 * math::pi_f : angle});
    }
  }
  const float least = math::cos(mesh.smooth_angle);
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    Face& face = mesh.faces[number];
    const Vec3 own = normalize(normals[number], {0, 1, 0});
    for (Corner& corner : face.corners) {
      if (corner.normal != Vec3()) {
        continue;
      }
      Vec3 sum;
      for (const Share& share : face.smooth ? shares[corner.vertex] : std::span<const Share>()) {
        sum += dot(share.normal, own) >= least ? share.normal * share.angle : Vec3();
      }
      corner.normal = length(sum) > 1e-6F ? normalize(sum) : own;
    }
  }
}

void map_by_place(const PolygonMesh& mesh, Face& face) {
  if (std::exchange(face.mapped, true)) {
    return;
  }
  // A smooth face's neighbours are in other planes, and only an axis lets them continue it.
  const Vec3 normal = normal_of(mesh, face);
  const Easel easel(face.smooth ? nearest_axis(normal) : normal);
  for (Corner& corner : face.corners) {
    corner.uv = easel.of(mesh.vertices[corner.vertex]);
  }
}

}  // namespace orrery::polygons
