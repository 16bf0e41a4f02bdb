#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/sim/modelling/selecting.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::modelling {
namespace {

using namespace polygons;

struct SelectElements {
  Entity entity;
  ShapeQuery select;
  std::uint32_t limit = 50;
};

void describe(Describer<SelectElements>& type) {
  type.name("shape.select", "");
  type.field("entity", &SelectElements::entity, shape_entity_doc).required();
  type.field("select", &SelectElements::select, "What to find. By default, every face.");
  type.field("limit", &SelectElements::limit, "How many of them to describe.");
}

Value describe_element(const PolygonMesh& mesh, const Selection& selection, std::size_t i) {
  if (selection.element == Element::vertex) {
    const Index vertex = selection.vertices[i];
    return Value::object({{"vertex", vertex}, {"position", to_value(mesh.vertices[vertex])}});
  }
  if (selection.element == Element::edge) {
    const auto [from, to] = selection.edges[i];
    return Value::object({{"edge", Value::array({from, to})},
                          {"from", to_value(mesh.vertices[from])},
                          {"to", to_value(mesh.vertices[to])}});
  }
  const Face& face = mesh.faces[selection.faces[i]];
  Value vertices = Value::array();
  for (const Corner& corner : face.corners) {
    vertices.push(corner.vertex);
  }
  return Value::object({{"face", selection.faces[i]},
                        {"center", to_value(center_of(mesh, face) + Vec3())},
                        {"normal", to_value(normal_of(mesh, face) + Vec3())},
                        {"vertices", vertices}});
}

Result<Value> select_elements(World& world, const SelectElements& parameters) {
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh, shape_of(world, parameters.entity).and_then(base_of));
  ORRERY_TRY_ASSIGN(
      const Selection found,
      about(world, parameters.entity, run_query(mesh, parameters.select, Element::face)));
  Value elements = Value::array();
  for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), parameters.limit); ++i) {
    elements.push(describe_element(mesh, found, i));
  }
  return Value::object(
      {{"selection", selection_value(found)}, {"total", found.size()}, {"elements", elements}});
}

struct InspectShape {
  Entity entity;
  bool modifiers = true;
  std::uint32_t limit = 10;
};

void describe(Describer<InspectShape>& type) {
  type.name("shape.inspect", "");
  type.field("entity", &InspectShape::entity, "It has a Shape, or any MeshRenderer.").required();
  type.field("modifiers", &InspectShape::modifiers,
             "Whether to look at what they make, or at the mesh that edits change.");
  type.field("limit", &InspectShape::limit, "How many faults to describe.");
}

Value describe_fault(const Fault& fault) {
  const Error error = fault.error();
  return Value::object({{"code", error.code},
                        {"message", error.message},
                        {"face", fault.face},
                        {"place", to_value(fault.place + Vec3())}});
}

Result<Value> inspect_shape(World& world, const InspectShape& parameters) {
  const Entity entity = parameters.entity;
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh, parameters.modifiers || !world.has<Shape>(entity)
                                                ? polygons_of(world, entity)
                                                : base_of(*world.get<Shape>(entity)));
  std::vector<Fault> faults = find_openings(mesh);
  const bool closed = faults.empty();
  faults.append_range(find_degenerate_faces(mesh));
  ORRERY_TRY_ASSIGN(const auto crossings, about(world, entity, find_crossings(mesh)));
  faults.append_range(crossings);
  Value listed = Value::array();
  for (std::size_t i = 0; i < std::min<std::size_t>(faults.size(), parameters.limit); ++i) {
    listed.push(describe_fault(faults[i]));
  }
  const Bounds bounds = mesh.vertices.empty() ? Bounds{{}, {}} : bounds_of(mesh);
  Value reply = edit_reply(entity, mesh);
  reply.set("edges", Sides(mesh).edges().size());
  reply.set("triangles", triangle_count(mesh));
  reply.set("parts", loose_parts(mesh).size());
  reply.set("volume", closed ? Value(static_cast<float>(volume_of(mesh))) : Value());
  reply.set("area", static_cast<float>(area_of(mesh)));
  reply.set("bounds", Value::array({to_value(bounds.low), to_value(bounds.high)}));
  reply.set("fault_count", faults.size());
  reply.set("faults", listed);
  if (const std::string_view failure = build_failure(world, entity); !failure.empty()) {
    reply.set("failure", failure);
  }
  return reply;
}

}  // namespace

void register_reading_commands(Registry& registry) {
  registry.add_command({"shape.select", Effect::reads,
                        "Finds vertices, edges or faces of a Shape, and says where they are. Its "
                        "selection, like any edit's, can be another command's 'select'.",
                        R"({"entity": "Wall", "select": {"facing": [0, 1, 0]}})"},
                       select_elements);
  registry.add_command({"shape.inspect", Effect::reads,
                        "Gives a mesh's counts, bounds, area and volume, in its own space, and "
                        "where it is open, degenerate or crosses itself.",
                        R"({"entity": "Wall"})"},
                       inspect_shape);
}

}  // namespace orrery::modelling
