#include <orrery/world/polygons/detail/easel.hpp>
#include <orrery/world/polygons/edits.hpp>

namespace orrery::polygons {
namespace {

/// U goes once round. A face on the seam keeps to one side of it, and a pole takes its face's U.
void wrap_face(const PolygonMesh& mesh, Face& face, Vec3 center, Vec3 axis, bool is_sphere) {
  const auto turns = [easel = Easel(axis)](Vec3 arm, float fallback) {
    const Vec2 flat = easel.of(arm);
    return length(flat) > 1e-5F * length(arm)
               ? math::atan2(flat.x, flat.y) / (2 * math::pi_f) + 0.5F
               : fallback;
  };
  const float middle = turns(center_of(mesh, face) - center, 0.5F);
  for (Corner& corner : face.corners) {
    const Vec3 arm = mesh.vertices[corner.vertex] - center;
    const float u = turns(arm, middle);
    corner.uv = {u - std::floor(u - middle + 0.5F),
                 is_sphere
                     ? math::acos(std::clamp(dot(normalize(arm), axis), -1.0F, 1.0F)) / math::pi_f
                     : -dot(arm, axis)};
  }
}

}  // namespace

void project_uvs(PolygonMesh& mesh, const Selection& selection, const Mapping& mapping) {
  using Kind = Mapping::Kind;
  const std::vector<Index> faces = converted(mesh, selection, Element::face).faces;
  const Vec3 center = center_of(mesh, selection);
  Wide3 facing;
  for (const Index face : faces) {
    facing = facing + twice_area(mesh, mesh.faces[face]);
  }
  const Vec3 axis = normalize(
      mapping.axis.value_or(mapping.kind == Kind::plane ? narrow(facing) : Vec3()), {0, 1, 0});
  Bounds spread;
  for (const Index number : faces) {
    Face& face = mesh.faces[number];
    face.mapped = mapping.kind != Kind::automatic;
    const Easel easel(mapping.kind == Kind::plane ? axis : nearest_axis(normal_of(mesh, face)));
    for (Corner& corner : face.corners) {
      corner.uv = easel.of(mesh.vertices[corner.vertex]);
    }
    if (mapping.kind >= Kind::cylinder) {
      wrap_face(mesh, face, center, axis, mapping.kind == Kind::sphere);
    }
    for (const Corner& corner : face.corners) {
      spread.include(Vec3{corner.uv.x, corner.uv.y, 0});
    }
  }
  const Vec3 size = max(spread.high - spread.low, {1e-9F, 1e-9F, 0});
  const Vec2 turn{math::cos(mapping.rotation), math::sin(mapping.rotation)};
  for (const Index number : faces) {
    for (Corner& corner : mesh.faces[number].corners) {
      const auto [u, v] = mapping.fit ? Vec2{(corner.uv.x - spread.low.x) / size.x,
                                             (corner.uv.y - spread.low.y) / size.y}
                                      : corner.uv;
      corner.uv = Vec2{(u * turn.x - v * turn.y) * mapping.scale.x,
                       (u * turn.y + v * turn.x) * mapping.scale.y} +
                  mapping.offset;
    }
  }
}

}  // namespace orrery::polygons
