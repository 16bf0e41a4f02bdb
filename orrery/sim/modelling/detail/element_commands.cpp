// The commands that change some of a Shape's vertices, edges or faces.

#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/sim/modelling/selecting.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/polygons/edits.hpp>
#include <orrery/world/polygons/faults.hpp>

namespace orrery::polygons {

void describe(Describer<Cut::Keep>& type) {
  type.name("SliceSide", "What a slice keeps. The front is where its normal points.");
  type.values({"both", "front", "back"});
}

void describe(Describer<Mapping::Kind>& type) {
  type.name("UvProjection", "How a texture is laid on faces.");
  type.values({"automatic", "box", "plane", "cylinder", "sphere"});
}

}  // namespace orrery::polygons

namespace orrery::modelling {
namespace {

using namespace polygons;

template <class T>
void describe_target(Describer<T>& type, std::string_view name, std::string_view what) {
  type.name(name, "");
  type.field("entity", &T::entity, shape_entity_doc).required();
  type.field("select", &T::select, what);
}

FieldDescriber as_place(FieldDescriber field) {
  return field.unit("m").range(-max_reach, max_reach);
}

Result<Value> edit_elements(World& world, Entity entity, const ShapeQuery& query, Element usual,
                            FunctionRef<Result<Selection>(PolygonMesh&, const Selection&)> change) {
  ORRERY_TRY_ASSIGN(Shape shape, shape_of(world, entity));
  ORRERY_TRY_ASSIGN(PolygonMesh mesh, about(world, entity, base_of(shape)));
  ORRERY_TRY_ASSIGN(const Selection chosen, about(world, entity, run_query(mesh, query, usual)));
  const bool needs_faces = usual == Element::face && chosen.element != Element::edge;
  if ((needs_faces ? converted(mesh, chosen, usual) : chosen).size() == 0) {
    return fail("invalid_selection", "no {} of {} is selected", needs_faces ? "whole face" : "part",
                entity_label(world, entity))
        .hint("A selection is in the shape's own space. shape.select shows what one finds.");
  }
  ORRERY_TRY_ASSIGN(const Selection next, about(world, entity, change(mesh, chosen)));
  set_base(shape, mesh);
  ORRERY_TRY(store_shape(world, entity, shape));
  Value reply = edit_reply(entity, mesh);
  reply.set("selection", selection_value(next));
  return reply;
}

/// For what can only be done to faces, whatever kind of element names them.
Result<Value> edit_faces(World& world, Entity entity, ShapeQuery query,
                         FunctionRef<Result<Selection>(PolygonMesh&, const Selection&)> change) {
  query.element = Element::face;
  return edit_elements(world, entity, query, Element::face, change);
}

struct TransformElements {
  Entity entity;
  ShapeQuery select;
  Vec3 move;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  std::optional<Vec3> pivot;
};

void describe(Describer<TransformElements>& type) {
  using T = TransformElements;
  describe_target(type, "shape.transform", "What to move. By default, all of it.");
  as_place(type.field("move", &T::move, "Done last."));
  type.field("rotation", &T::rotation, "About the pivot.");
  type.field("scale", &T::scale, "From the pivot. Done first.").range(-1e4, 1e4);
  as_place(type.field("pivot", &T::pivot, "By default, the middle of what is selected."));
}

Result<Value> transform_elements(World& world, const TransformElements& given) {
  return edit_elements(world, given.entity, given.select, Element::vertex,
                       [&](PolygonMesh& mesh, const Selection& chosen) {
                         const Vec3 pivot = given.pivot.value_or(center_of(mesh, chosen));
                         Affine map = Affine::from_parts({}, given.rotation, given.scale);
                         map.origin = pivot - map.direction(pivot) + given.move;
                         return move(mesh, chosen, map);
                       });
}

struct ExtrudeElements {
  Entity entity;
  ShapeQuery select;
  float distance = 0;
  Vec3 offset;
  bool individual = false;
};

void describe(Describer<ExtrudeElements>& type) {
  using E = ExtrudeElements;
  describe_target(type, "shape.extrude", "Faces, or edges that have only one.");
  as_place(type.field("distance", &E::distance, "Along their normals. Less than 0 goes in."));
  as_place(type.field("offset", &E::offset, "A move that is added to that."));
  type.field("individual", &E::individual, "Whether each face goes by itself.");
}

Result<Value> extrude_elements(World& world, const ExtrudeElements& given) {
  if (given.distance == 0 && given.offset == Vec3()) {
    return fail("missing_field", "shape.extrude needs a 'distance' or an 'offset' that is not 0")
        .hint(R"(Add one, like "distance": 0.5.)");
  }
  return edit_elements(world, given.entity, given.select, Element::face,
                       [&](PolygonMesh& mesh, const Selection& chosen) {
                         return extrude(mesh,
                                        chosen.element == Element::vertex
                                            ? converted(mesh, chosen, Element::face)
                                            : chosen,
                                        {given.distance, given.offset, given.individual});
                       });
}

struct InsetFaces {
  Entity entity;
  ShapeQuery select;
  float width = 0.1F;
  bool individual = false;
};

void describe(Describer<InsetFaces>& type) {
  describe_target(type, "shape.inset", "Faces.");
  type.field("width", &InsetFaces::width, "Of the border.").unit("m").range(1e-4, max_reach);
  type.field("individual", &InsetFaces::individual, "Whether each face gets its own.");
}

Result<Value> inset_faces(World& world, const InsetFaces& given) {
  return edit_faces(world, given.entity, given.select,
                    [&](PolygonMesh& mesh, const Selection& chosen) {
                      return inset(mesh, chosen, given.width, given.individual);
                    });
}

struct BevelElements {
  Entity entity;
  ShapeQuery select;
  float width = 0.05F;
  std::uint32_t segments = 1;
};

void describe(Describer<BevelElements>& type) {
  using B = BevelElements;
  describe_target(type, "shape.bevel", "Edges or vertices. By default, every edge.");
  type.field("width", &B::width, "How far back it cuts each face.")
      .unit("m")
      .range(1e-4, max_reach);
  type.field("segments", &B::segments, "More than one rounds an edge.").range(1, 16);
}

Result<Value> bevel_elements(World& world, const BevelElements& given) {
  return edit_elements(world, given.entity, given.select, Element::edge,
                       [&](PolygonMesh& mesh, const Selection& chosen) {
                         return bevel(mesh, chosen, given.width, given.segments);
                       });
}

struct SliceFaces {
  Entity entity;
  ShapeQuery select;
  Vec3 point;
  Vec3 normal{0, 1, 0};
  Cut::Keep keep = Cut::Keep::both;
  bool cap = true;
};

void describe(Describer<SliceFaces>& type) {
  describe_target(type, "shape.slice", "The faces to split, if both sides stay. By default, all.");
  as_place(type.field("point", &SliceFaces::point, "On the plane."));
  type.field("normal", &SliceFaces::normal, "Of the plane.").range(-1e6, 1e6);
  type.field("keep", &SliceFaces::keep, "The front is where the normal points.");
  type.field("cap", &SliceFaces::cap, "Whether a side that stays by itself is closed.");
}

Result<Value> slice_faces(World& world, const SliceFaces& given) {
  if (normalize(given.normal) == Vec3()) {
    return fail("out_of_range", "the plane's normal has no length")
        .hint("Give one like [0, 1, 0].");
  }
  return edit_faces(
      world, given.entity, given.select, [&](PolygonMesh& mesh, const Selection& chosen) {
        return slice(mesh, chosen, {given.point, given.normal, given.keep, given.cap});
      });
}

struct MergeVertices {
  Entity entity;
  ShapeQuery select;
  std::optional<float> distance;
};

void describe(Describer<MergeVertices>& type) {
  describe_target(type, "shape.merge", "Vertices, or what has them. By default, all.");
  type.field("distance", &MergeVertices::distance,
             "Merges only those this near each other. Without it, all meet at their middle.")
      .unit("m")
      .range(0, max_reach);
}

Result<Value> merge_vertices(World& world, const MergeVertices& given) {
  return edit_elements(world, given.entity, given.select, Element::vertex,
                       [&](PolygonMesh& mesh, const Selection& chosen) {
                         return merge(mesh, chosen, given.distance);
                       });
}

struct DeleteElements {
  Entity entity;
  ShapeQuery select;
};

void describe(Describer<DeleteElements>& type) {
  type.name("shape.delete", "");
  type.field("entity", &DeleteElements::entity, shape_entity_doc).required();
  type.field("select", &DeleteElements::select, "An edge or a vertex takes its faces along.")
      .required();
}

Result<Value> delete_elements(World& world, const DeleteElements& given) {
  const bool by_vertex = given.select.vertices || given.select.element == Element::vertex;
  return edit_elements(world, given.entity, given.select,
                       by_vertex ? Element::vertex : Element::face,
                       [](PolygonMesh& mesh, const Selection& chosen) {
                         take_faces(mesh, chosen);
                         return Result<Selection>({chosen.element});
                       });
}

struct FillHoles {
  Entity entity;
  ShapeQuery select;
};

void describe(Describer<FillHoles>& type) {
  describe_target(type, "shape.fill", "The rims of holes. By default, all.");
}

Result<Value> fill_selected(World& world, const FillHoles& given) {
  return edit_elements(
      world, given.entity, given.select, Element::vertex,
      [](PolygonMesh& mesh, const Selection& chosen) { return fill(mesh, chosen); });
}

enum class NormalsMode : std::uint8_t { smooth, flat, flip, outward };

void describe(Describer<NormalsMode>& type) {
  type.name("NormalsMode", "What to do to faces' normals.");
  type.values({"smooth", "flat", "flip", "outward"});
}

struct SetNormals {
  Entity entity;
  ShapeQuery select;
  NormalsMode mode = NormalsMode::smooth;
};

void describe(Describer<SetNormals>& type) {
  describe_target(type, "shape.normals", "Faces. By default, all.");
  type.field("mode", &SetNormals::mode,
             "The first two set the shading. The last flips those that face inwards.")
      .required();
}

Result<Value> set_normals(World& world, const SetNormals& given) {
  return edit_faces(world, given.entity, given.select,
                    [&](PolygonMesh& mesh, const Selection& chosen) {
                      PolygonMesh outward = mesh;
                      if (given.mode == NormalsMode::outward) {
                        turn_outward(outward);
                      }
                      for (const Index number : chosen.faces) {
                        Face& face = mesh.faces[number] = outward.faces[number];
                        if (given.mode == NormalsMode::flip) {
                          flip(face);
                        } else if (given.mode != NormalsMode::outward) {
                          face.smooth = given.mode == NormalsMode::smooth;
                        }
                      }
                      return Result<Selection>(chosen);
                    });
}

struct ProjectUvs {
  Entity entity;
  ShapeQuery select;
  Mapping::Kind projection = Mapping::Kind::box;
  std::optional<Vec3> axis;
  bool fit = false;
  Vec2 scale{1, 1};
  Vec2 offset;
  float rotation = 0;
};

void describe(Describer<ProjectUvs>& type) {
  using P = ProjectUvs;
  describe_target(type, "shape.project_uvs", "Faces. By default, all.");
  type.field("projection", &P::projection,
             "With automatic, the faces store none, and their texture follows later edits.");
  type.field("axis", &P::axis, "That a plane faces, or that a cylinder or a sphere stands along.")
      .range(-1e6, 1e6)
      .only_for({"plane", "cylinder", "sphere"});
  type.field("fit", &P::fit, "Whether the texture is stretched to cover them once.");
  type.field("scale", &P::scale, "Multiplies the UVs.").range(-1e4, 1e4);
  type.field("offset", &P::offset, "Is added to them.").range(-1e4, 1e4);
  type.field("rotation", &P::rotation, "Turns them, before that.").unit("rad").range(-7, 7);
}

Result<Value> project_selected(World& world, const ProjectUvs& given) {
  return edit_faces(
      world, given.entity, given.select, [&](PolygonMesh& mesh, const Selection& chosen) {
        project_uvs(
            mesh, chosen,
            {given.projection, given.axis, given.fit, given.scale, given.offset, given.rotation});
        return Result<Selection>(chosen);
      });
}

}  // namespace

void register_element_commands(Registry& registry) {
  const auto edits = [](std::string_view name, std::string_view doc, std::string_view example) {
    return CommandInfo{name, Effect::edits, doc, example};
  };
  registry.add_command(
      edits("shape.transform", "Moves, turns or scales some of a Shape's mesh.",
            R"({"entity": "Wall", "select": {"facing": [0, 1, 0]}, "scale": [0.8, 1, 1]})"),
      transform_elements);
  registry.add_command(
      edits(
          "shape.extrude",
          "Draws faces out, or pushes them in, and selects them. They cut what they pass through.",
          R"({"entity": "Wall", "select": {"facing": [0, 1, 0]}, "distance": 0.5})"),
      extrude_elements);
  registry.add_command(
      edits("shape.inset", "Puts a border within faces, and selects what it surrounds.",
            R"({"entity": "Wall", "select": {"facing": [0, 0, 1]}, "width": 0.2})"),
      inset_faces);
  registry.add_command(
      edits("shape.bevel", "Cuts back or rounds edges or vertices, and selects the new faces.",
            R"({"entity": "Wall", "select": {"along": [0, 1, 0]}, "width": 0.05, "segments": 3})"),
      bevel_elements);
  registry.add_command(
      edits("shape.slice", "Cuts a Shape's mesh along a plane, and selects the cut, or its cap.",
            R"({"entity": "Wall", "point": [0, 1, 0], "normal": [1, 2, 0], "keep": "back"})"),
      slice_faces);
  registry.add_command(edits("shape.merge", "Makes several vertices one.",
                             R"({"entity": "Wall", "select": {"facing": [0, 1, 0]}})"),
                       merge_vertices);
  registry.add_command(edits("shape.delete", "Removes faces, and leaves a hole.",
                             R"({"entity": "Wall", "select": {"facing": [0, -1, 0]}})"),
                       delete_elements);
  registry.add_command(
      edits("shape.fill", "Closes holes with faces, and selects those.", R"({"entity": "Cup"})"),
      fill_selected);
  registry.add_command(edits("shape.normals", "Shades faces smooth or flat, or turns them over.",
                             R"({"entity": "Wall", "mode": "smooth"})"),
                       set_normals);
  registry.add_command(
      edits(
          "shape.project_uvs", "Lays a texture on faces. Lengths count one UV to the metre.",
          R"({"entity": "Wall", "select": {"facing": [0, 0, 1]}, "projection": "plane", "fit": true})"),
      project_selected);
}

}  // namespace orrery::modelling
