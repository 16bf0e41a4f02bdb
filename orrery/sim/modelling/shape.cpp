#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/polygons/edits.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery {
namespace {

using polygons::max_reach;

Result<> check_shape(const Shape& shape) {
  if (shape.modifiers.size() > polygons::max_steps) {
    return fail("mesh_too_large", "a Shape has {} modifiers", shape.modifiers.size())
        .hint(format_text("Keep to {}. shape.apply makes them part of the mesh.",
                          polygons::max_steps));
  }
  return base_of(shape).transform([](const auto&) {});
}

Result<polygons::PolygonMesh> from_triangles(const Mesh& source) {
  ORRERY_TRY(polygons::check_size(source.indices.size() / 3));
  polygons::PolygonMesh mesh;
  for (const Vertex& vertex : source.vertices) {
    mesh.add_vertex(vertex.position);
  }
  ORRERY_TRY(check_structure(mesh));
  const bool has_uvs = std::ranges::any_of(
      source.vertices, [](const Vertex& vertex) { return vertex.uv[0] != Vec2(); });
  for (const Primitive& primitive : source.primitives) {
    const auto indices = std::span(source.indices).subspan(primitive.first_index);
    for (std::size_t first = 0;
         primitive.topology == Topology::triangles && first < primitive.index_count; first += 3) {
      polygons::Face& face = mesh.add_face(indices.subspan(first, 3));
      face.mapped = has_uvs;
      for (polygons::Corner& corner : face.corners) {
        corner.uv = source.vertices[corner.vertex].uv[0];
        face.smooth |= dot(source.vertices[corner.vertex].normal, normal_of(mesh, face)) < 0.9999F;
      }
    }
  }
  join_triangles(mesh);
  return mesh;
}

}  // namespace

void describe(Describer<ShapeKind>& type) {
  type.name("ShapeKind", "What a Shape starts from.");
  type.values({"box", "sphere", "cylinder", "cone", "torus", "stairs", "arch", "mesh"});
}

void describe(Describer<ModifierKind>& type) {
  type.name("ModifierKind", "What a modifier does.");
  type.values({"mirror", "array", "boolean", "subdivide"});
}

void describe(Describer<ShapeAxis>& type) {
  type.name("ShapeAxis", "One of a shape's own axes.");
  type.values({"x", "y", "z"});
}

void describe(Describer<polygons::Operation>& type) {
  type.name("BooleanOperation", "How two solids make one.");
  type.values({"union", "difference", "intersection"});
}

void describe(Describer<ShapeFace>& type) {
  type.name("ShapeFace", "A polygon. It may be concave, and has no holes.");
  type.field("vertices", &ShapeFace::vertices, "Their numbers, anticlockwise from the front.");
  type.field("uvs", &ShapeFace::uvs, "One for each vertex. With none, a texture covers a metre.");
  type.field("smooth", &ShapeFace::smooth, "Whether its shading blends with smooth neighbours'.");
}

void describe(Describer<ShapeModifier>& type) {
  using M = ShapeModifier;
  type.name("ShapeModifier", "A step that changes what a Shape shows, and not its own mesh.");
  type.field("kind", &M::kind, "What it does.");
  type.field("enabled", &M::enabled, "Whether it counts.");
  type.field("axis", &M::axis, "That a mirror reverses, or that an array turns about.")
      .only_for({"mirror", "array"});
  type.field("offset", &M::offset, "A point of the mirror, or from each copy to the next.")
      .unit("m")
      .range(-max_reach, max_reach)
      .only_for({"mirror", "array"});
  type.field("count", &M::count, "How many in all.")
      .range(1, polygons::max_copies)
      .only_for({"array"});
  type.field("turn", &M::turn, "From each copy to the next, about the shape's origin.")
      .unit("rad")
      .range(-7, 7)
      .only_for({"array"});
  type.field("operation", &M::operation, "What the operand does to it.").only_for({"boolean"});
  type.field("operand", &M::operand, "Another entity with a Shape. Without one, nothing is done.")
      .only_for({"boolean"});
  type.field("levels", &M::levels, "Each makes four times the faces.")
      .range(1, polygons::max_levels)
      .only_for({"subdivide"});
  type.field("smooth", &M::smooth, "Whether it rounds the mesh, or only splits its faces.")
      .only_for({"subdivide"});
}

void describe(Describer<Shape>& type) {
  using polygons::max_segments;
  type.name("Shape", "A mesh that is modelled in the scene. It sets the MeshRenderer's mesh.");
  type.field("kind", &Shape::kind, "A solid that the next fields give, or a mesh of its own.");
  type.field("size", &Shape::size, "Of the box round it, whose middle is the entity's origin.")
      .unit("m")
      .range(0.001, 2 * max_reach)
      .only_for({"box", "sphere", "cylinder", "cone", "torus", "stairs", "arch"});
  type.field("segments", &Shape::segments, "Round Y, or over an arch.")
      .range(3, max_segments)
      .only_for({"sphere", "cylinder", "cone", "torus", "arch"});
  type.field("rings", &Shape::rings, "From pole to pole, or round a torus's tube.")
      .range(3, max_segments)
      .only_for({"sphere", "torus"});
  type.field("steps", &Shape::steps, "They rise towards -Z.")
      .range(1, max_segments)
      .only_for({"stairs"});
  type.field("thickness", &Shape::thickness, "Across a torus's tube, or an arch's band.")
      .unit("m")
      .range(0.001, max_reach)
      .only_for({"torus", "arch"});
  type.field("top", &Shape::top, "The width of a cone's top, as a part of its base's.")
      .range(0, 1)
      .only_for({"cone"});
  type.field("filled", &Shape::filled, "Whether an arch fills the top corners of its box.")
      .only_for({"arch"});
  type.field("vertices", &Shape::vertices, "Of a mesh, in the entity's space.")
      .unit("m")
      .range(-max_reach, max_reach)
      .only_for({"mesh"});
  type.field("faces", &Shape::faces, "Of a mesh.").only_for({"mesh"});
  type.field("smooth_angle", &Shape::smooth_angle, "Smooth faces that turn more meet in a crease.")
      .unit("rad")
      .range(0, 3.15);
  type.field("modifiers", &Shape::modifiers, "Done in order.");
  type.field("collides", &Shape::collides, "Whether it gives the entity a Collider of its form.");
  type.check<check_shape>();
}

polygons::Form modelling::form_of(const Shape& shape) {
  return {static_cast<polygons::Form::Kind>(shape.kind),
          shape.size,
          shape.segments,
          shape.rings,
          shape.steps,
          shape.thickness,
          shape.top,
          shape.filled};
}

Result<polygons::PolygonMesh> base_of(const Shape& shape) {
  polygons::PolygonMesh mesh;
  if (shape.kind != ShapeKind::mesh) {
    ORRERY_TRY_ASSIGN(mesh, make_primitive(modelling::form_of(shape)));
    mesh.smooth_angle = shape.smooth_angle;
    return mesh;
  }
  mesh = {{std::from_range, shape.vertices}, {}, shape.smooth_angle};
  for (const ShapeFace& given : shape.faces) {
    if (!given.uvs.empty() && given.uvs.size() != given.vertices.size()) {
      return fail("invalid_mesh", "face {} has {} vertices and {} uvs", mesh.faces.size(),
                  given.vertices.size(), given.uvs.size())
          .hint("Give one for each vertex, or none.");
    }
    polygons::Face& face = mesh.add_face(given.vertices.view());
    face.smooth = given.smooth;
    face.mapped = !given.uvs.empty();
    for (std::size_t corner = 0; corner < given.uvs.size(); ++corner) {
      face.corners[corner].uv = given.uvs[corner];
    }
  }
  ORRERY_TRY(check_structure(mesh));
  return mesh;
}

void set_base(Shape& shape, const polygons::PolygonMesh& mesh) {
  // Adding zero turns -0 into 0, which a file would read back.
  std::vector<Vec3> vertices = mesh.vertices;
  for (Vec3& vertex : vertices) {
    vertex += Vec3();
  }
  std::vector<ShapeFace> faces;
  for (const polygons::Face& face : mesh.faces) {
    ShapeFace made{.smooth = face.smooth};
    for (const polygons::Corner& corner : face.corners) {
      made.vertices.edit().push_back(corner.vertex);
      if (face.mapped) {
        made.uvs.edit().push_back(corner.uv + Vec2());
      }
    }
    // What has not changed stays shared with the steps of undo.
    const bool is_same = faces.size() < shape.faces.size() && shape.faces[faces.size()] == made;
    faces.push_back(is_same ? shape.faces[faces.size()] : made);
  }
  shape.kind = ShapeKind::mesh;
  shape.vertices = std::move(vertices);
  if (!std::ranges::equal(faces, shape.faces)) {
    shape.faces = std::move(faces);
  }
}

Result<polygons::PolygonMesh> polygons_of(const WorldView& world, Entity entity) {
  const auto* look = world.get<MeshRenderer>(entity);
  if (look == nullptr) {
    return fail("no_shape", "{} has no Shape, and no MeshRenderer", entity_label(world, entity))
        .hint("Name one that has. A Model's meshes are on the entities below it.");
  }
  const Assets& assets = world.services().get<Assets>();
  if (is_shape(look->mesh.path.view())) {
    ORRERY_TRY_ASSIGN(const auto mesh, shape_polygons(assets, look->mesh.path.view()));
    return *mesh;
  }
  ORRERY_TRY_ASSIGN(const MeshAsset asset, assets.mesh(look->mesh.path.view()));
  return from_triangles(asset.mesh());
}

}  // namespace orrery
