// The commands that make, combine or part whole shapes.

#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/sim/modelling/selecting.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/polygons/edits.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::modelling {
namespace {

using namespace polygons;

constexpr std::size_t most_parts = 256;

/// The mesh takes the place of the entity's own, and of its modifiers.
Result<Value> replace_mesh(World& world, Entity entity, Shape shape, const PolygonMesh& mesh) {
  set_base(shape, mesh);
  shape.modifiers = {};
  ORRERY_TRY(store_shape(world, entity, shape));
  return edit_reply(entity, mesh);
}

/// What its modifiers make of it now, which is not what it shows if they have failed.
Result<PolygonMesh> current_polygons(const WorldView& world, Entity entity) {
  if (const std::string_view failure = build_failure(world, entity); !failure.empty()) {
    return fail("invalid_mesh", "the modifiers of {} have failed: {}", entity_label(world, entity),
                failure)
        .hint("Mend that, or disable the modifier.");
  }
  return polygons_of(world, entity);
}

struct CreateShape {
  Shape shape;
  SharedString name;
  Entity parent;
  Vec3 position;
  Quat rotation;
  Value components;
};

void describe(Describer<CreateShape>& type) {
  using C = CreateShape;
  type.name("shape.create", "");
  type.field("shape", &C::shape, "The fields of its Shape.");
  type.field("name", &C::name, "What to call it.");
  type.field("parent", &C::parent, "The entity to put it under.");
  type.field("position", &C::position, "Of its middle, from its parent.").unit("m");
  type.field("rotation", &C::rotation, "A quaternion, [x, y, z, w].");
  type.field("components", &C::components, "Others, such as a MeshRenderer with a material.");
}

Result<Value> create_shape(World& world, const CreateShape& given) {
  const Entity entity = spawn_entity(world, {.name = given.name}, {{&type_of<Transform>()}});
  *world.edit<Transform>(entity) = {given.position, given.rotation};
  refresh_world_transform(world, entity);
  const Result<> made =
      set_parent(world, entity, given.parent)
          .and_then([&] { return set_components(world, entity, given.components); })
          .and_then([&] { return store_shape(world, entity, given.shape); });
  if (!made) {
    world.despawn(entity);
    return fail(made.error());
  }
  return polygons_of(world, entity).transform([&](const PolygonMesh& mesh) {
    return edit_reply(entity, mesh);
  });
}

struct ConvertShape {
  Entity entity;
};

void describe(Describer<ConvertShape>& type) {
  type.name("shape.convert", "");
  type.field("entity", &ConvertShape::entity, "It has a MeshRenderer.").required();
}

/// A Shape has no materials of its own, so the MeshRenderer takes what it can of the first.
void inherit_material(MeshRenderer& look, const MeshAsset& asset) {
  if (!look.material.path.empty() || asset.mesh().primitives.empty()) {
    return;
  }
  const Material& material = asset.model->materials[asset.mesh().primitives.front().material];
  const Color tint = material.base_color;
  look.color = {look.color.r * tint.r, look.color.g * tint.g, look.color.b * tint.b, look.color.a};
  if (material.metallic_roughness_texture.texture < 0) {
    look.metallic = look.metallic.value_or(material.metallic);
    look.roughness = look.roughness.value_or(material.roughness);
  }
}

Result<Value> convert_shape(World& world, const ConvertShape& given) {
  const Entity entity = given.entity;
  Shape shape = shape_of(world, entity).value_or({.collides = !world.has<Collider>(entity)});
  if (world.has<Shape>(entity)) {
    ORRERY_TRY_ASSIGN(const PolygonMesh base, about(world, entity, base_of(shape)));
    set_base(shape, base);
    ORRERY_TRY(store_shape(world, entity, shape));
    return edit_reply(entity, base);
  }
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh, polygons_of(world, entity));
  ORRERY_TRY_ASSIGN(const MeshAsset asset, world.services().get<Assets>().mesh(
                                               world.get<MeshRenderer>(entity)->mesh.path.view()));
  if (!asset.mesh().weights.empty() || !asset.mesh().targets.empty()) {
    return fail("invalid_mesh", "the mesh of {} has a skin or morph targets, which would be lost",
                entity_label(world, entity))
        .hint("Edit it in the program that made it.");
  }
  inherit_material(*world.edit<MeshRenderer>(entity), asset);
  return replace_mesh(world, entity, shape, mesh);
}

struct RepairShape {
  Entity entity;
  std::optional<float> distance;
};

void describe(Describer<RepairShape>& type) {
  type.name("shape.repair", "");
  type.field("entity", &RepairShape::entity, shape_entity_doc).required();
  type.field(
          "distance", &RepairShape::distance,
          "Vertices this near each other become one. By default 0.1 mm, or less in a small mesh.")
      .unit("m")
      .range(0, 1);
}

Result<Value> repair_shape(World& world, const RepairShape& given) {
  ORRERY_TRY_ASSIGN(Shape shape, shape_of(world, given.entity));
  ORRERY_TRY_ASSIGN(PolygonMesh mesh, about(world, given.entity, base_of(shape)));
  const float across = mesh.vertices.empty() ? 0 : 2 * length(bounds_of(mesh).half_extents());
  const float distance = given.distance.value_or(1e-4F * std::min(across, 1.0F));
  ORRERY_TRY_ASSIGN(const Repairs done, about(world, given.entity, repair(mesh, distance)));
  if (shape.kind == ShapeKind::mesh) {
    set_base(shape, mesh);
    ORRERY_TRY(store_shape(world, given.entity, shape));
  }
  Value reply = edit_reply(given.entity, mesh);
  reply.set("repairs", Value::object({{"welded", done.welded},
                                      {"dropped", done.dropped},
                                      {"turned", done.turned},
                                      {"filled", done.filled},
                                      {"uncrossed", done.uncrossed}}));
  return reply;
}

struct SeparateShape {
  Entity entity;
  std::optional<ShapeQuery> select;
};

void describe(Describer<SeparateShape>& type) {
  type.name("shape.separate", "");
  type.field("entity", &SeparateShape::entity, shape_entity_doc).required();
  type.field("select", &SeparateShape::select,
             "The faces that go. Without it, each loose part but the first goes by itself.");
}

Result<std::vector<PolygonMesh>> take_parts(PolygonMesh& mesh, std::optional<ShapeQuery> query) {
  std::vector<Selection> parts = loose_parts(mesh);
  if (query) {
    query->element = Element::face;
    ORRERY_TRY_ASSIGN(const Selection chosen, run_query(mesh, *query, Element::face));
    if (chosen.size() == 0 || chosen.size() == mesh.faces.size()) {
      return fail("invalid_selection", "{} of its faces are selected",
                  chosen.size() == 0 ? "none" : "all")
          .hint("Select some of them. shape.select shows what a selection finds.");
    }
    return std::vector{take_faces(mesh, chosen)};
  }
  if (parts.size() < 2 || parts.size() > most_parts) {
    return fail("invalid_selection", "its mesh has {} loose parts", parts.size())
        .hint(format_text("It takes 2 to {}. Select faces, or use shape.apply first.", most_parts));
  }
  std::vector<PolygonMesh> meshes;
  for (const Selection& part : parts) {
    PolygonMesh whole = mesh;
    meshes.push_back(take_faces(whole, part));
  }
  mesh = std::move(meshes.front());
  meshes.erase(meshes.begin());
  return meshes;
}

Result<Value> separate_shape(World& world, const SeparateShape& given) {
  const Entity entity = given.entity;
  ORRERY_TRY_ASSIGN(Shape shape, shape_of(world, entity));
  ORRERY_TRY_ASSIGN(PolygonMesh mesh, about(world, entity, base_of(shape)));
  ORRERY_TRY_ASSIGN(const auto parts, about(world, entity, take_parts(mesh, given.select)));
  set_base(shape, mesh);
  ORRERY_TRY(store_shape(world, entity, shape));
  Value made = Value::array();
  for (const PolygonMesh& part : parts) {
    const auto* identity = world.get<Identity>(entity);
    const Entity other =
        spawn_entity(world, {.name = free_name(world, identity ? identity->name.view() : "")});
    world.add(other, *world.get<Transform>(entity));
    world.add(other, *world.get<MeshRenderer>(entity));
    refresh_world_transform(world, other);
    set_base(shape, part);
    ORRERY_TRY(set_parent(world, other, parent_of(world, entity)));
    ORRERY_TRY(store_shape(world, other, shape));
    made.push(other);
  }
  Value reply = edit_reply(entity, mesh);
  reply.set("entities", made);
  return reply;
}

/// The entity's mesh and then the others', in its space.
Result<std::vector<PolygonMesh>> gather(const WorldView& world, Entity entity,
                                        std::span<const Entity> others, bool keep) {
  if (others.empty()) {
    return fail("missing_field", "'with' names no entity").hint("Name one or more.");
  }
  std::vector<PolygonMesh> meshes(1);
  ORRERY_TRY_ASSIGN(meshes.front(), current_polygons(world, entity));
  for (const Entity other : others) {
    if (other == entity || (!keep && std::ranges::contains(subtree_of(world, other), entity))) {
      return fail("conflicting_fields", "'with' names {}, which is the entity or is above it",
                  entity_label(world, other))
          .hint("Name others, or give 'keep' for one that is above it.");
    }
    ORRERY_TRY_ASSIGN(meshes.emplace_back(), current_polygons(world, other));
    transform(meshes.back(), relative_matrix(world, other, entity));
    ORRERY_TRY(about(world, other, check_structure(meshes.back())));
  }
  return meshes;
}

struct JoinShapes {
  Entity entity;
  SharedArray<Entity> with;
  bool keep = false;
};

struct CombineShapes {
  Entity entity;
  SharedArray<Entity> with;
  bool keep = false;
  Operation operation = Operation::subtract;
};

template <class T>
void describe_others(Describer<T>& type, std::string_view name) {
  type.name(name, "");
  type.field("entity", &T::entity, "It has the Shape that gets the result.").required();
  type.field("with", &T::with, "Entities with a Shape, or any MeshRenderer.").required();
  type.field("keep", &T::keep, "Whether those stay. Otherwise they are despawned.");
}

void describe(Describer<JoinShapes>& type) {
  describe_others(type, "shape.join");
}

void describe(Describer<CombineShapes>& type) {
  describe_others(type, "shape.boolean");
  type.field("operation", &CombineShapes::operation, "What they, together, do to it.").required();
}

Result<Value> join_shapes(World& world, const JoinShapes& given) {
  ORRERY_TRY_ASSIGN(const Shape shape, shape_of(world, given.entity));
  ORRERY_TRY_ASSIGN(const auto meshes, gather(world, given.entity, given.with.view(), given.keep));
  PolygonMesh all;
  for (const PolygonMesh& mesh : meshes) {
    append(all, mesh);
  }
  ORRERY_TRY_ASSIGN(Value reply, replace_mesh(world, given.entity, shape, all));
  world.despawn_many(given.keep ? std::span<const Entity>() : given.with.view());
  return reply;
}

Result<Value> combine_shapes(World& world, const CombineShapes& given) {
  const Entity entity = given.entity;
  ORRERY_TRY_ASSIGN(const Shape shape, shape_of(world, entity));
  ORRERY_TRY_ASSIGN(auto meshes, gather(world, entity, given.with.view(), given.keep));
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    // In its own space, which is where a selection would look.
    const Entity owner = i == 0 ? entity : given.with[i - 1];
    ORRERY_TRY(about(world, owner, polygons_of(world, owner).and_then(check_closed)));
  }
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh,
                    about(world, entity, combine(std::move(meshes), given.operation)));
  ORRERY_TRY_ASSIGN(Value reply, replace_mesh(world, entity, shape, mesh));
  world.despawn_many(given.keep ? std::span<const Entity>() : given.with.view());
  reply.set("volume", static_cast<float>(volume_of(mesh)));
  return reply;
}

struct AddModifier {
  Entity entity;
  ShapeModifier modifier;
  bool hide = true;
};

void describe(Describer<AddModifier>& type) {
  type.name("shape.add_modifier", "");
  type.field("entity", &AddModifier::entity, shape_entity_doc).required();
  type.field("modifier", &AddModifier::modifier, "It goes last.").required();
  type.field("hide", &AddModifier::hide, "Whether an operand stops being drawn, and colliding.");
}

Result<Value> add_modifier(World& world, const AddModifier& given) {
  ORRERY_TRY_ASSIGN(Shape shape, shape_of(world, given.entity));
  shape.modifiers.edit().push_back(given.modifier);
  ORRERY_TRY(store_shape(world, given.entity, shape));
  if (const Entity operand = given.modifier.operand;
      given.hide && given.modifier.kind == ModifierKind::boolean && world.has<Shape>(operand)) {
    world.edit<MeshRenderer>(operand)->visible = false;
    world.edit<Shape>(operand)->collides = false;
  }
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh, polygons_of(world, given.entity));
  Value reply = edit_reply(given.entity, mesh);
  reply.set("modifiers", shape.modifiers.size());
  return reply;
}

struct ApplyModifiers {
  Entity entity;
  std::optional<std::uint32_t> count;
};

void describe(Describer<ApplyModifiers>& type) {
  type.name("shape.apply", "");
  type.field("entity", &ApplyModifiers::entity, shape_entity_doc).required();
  type.field("count", &ApplyModifiers::count, "How many, from the first. By default, all.")
      .at_least(1);
}

Result<Value> apply_modifiers(World& world, const ApplyModifiers& given) {
  ORRERY_TRY_ASSIGN(const Shape old, shape_of(world, given.entity));
  const std::size_t count = given.count.value_or(old.modifiers.size());
  if (count == 0 || count > old.modifiers.size()) {
    return fail("out_of_range", "{} has {} modifiers", entity_label(world, given.entity),
                old.modifiers.size())
        .hint("shape.add_modifier adds one, and shape.convert makes a mesh of a solid.");
  }
  Shape shape = old;
  shape.modifiers.edit().resize(count);
  ORRERY_TRY(store_shape(world, given.entity, shape));
  ORRERY_TRY_ASSIGN(const PolygonMesh mesh, polygons_of(world, given.entity));
  set_base(shape, mesh);
  shape.modifiers = std::vector(old.modifiers.begin() + count, old.modifiers.end());
  if (const Result<> stored = store_shape(world, given.entity, shape); !stored) {
    std::ignore = store_shape(world, given.entity, old);
    return fail(stored.error());
  }
  return edit_reply(given.entity, mesh);
}

}  // namespace

void register_whole_commands(Registry& registry) {
  registry.add_command(
      {"shape.create", Effect::edits,
       "Spawns a box, sphere, cylinder, cone, torus, stairs, arch or mesh, with a collider. "
       "entity.set changes its Shape afterwards.",
       R"({"name": "Steps", "position": [0, 1, 0], "shape": {"kind": "stairs", "size": [2, 2, 3], "steps": 10}})"},
      create_shape);
  registry.add_command(
      {"shape.convert", Effect::edits,
       "Makes a Shape of the kind mesh from a MeshRenderer's mesh, or from a Shape "
       "of another kind. A model's textures do not come along.",
       R"({"entity": "Barrel"})"},
      convert_shape);
  registry.add_command({"shape.repair", Effect::edits,
                        "Makes a solid of a mesh: welds it, drops faces with no area, turns faces "
                        "outward, fills holes, and removes what crosses its inside.",
                        R"({"entity": "Cup"})"},
                       repair_shape);
  registry.add_command({"shape.separate", Effect::edits,
                        "Moves faces into new entities, which have the same place and look.",
                        R"({"entity": "Wall", "select": {"facing": [0, 1, 0]}})"},
                       separate_shape);
  registry.add_command({"shape.join", Effect::edits,
                        "Adds other entities' faces to a Shape, as they are. It applies modifiers.",
                        R"({"entity": "Wall", "with": ["Door"]})"},
                       join_shapes);
  registry.add_command(
      {"shape.boolean", Effect::edits,
       "Makes a Shape its union, difference or intersection with others, for good. "
       "All must be closed, and so is the result. It applies modifiers.",
       R"({"entity": "Wall", "operation": "difference", "with": ["Door"]})"},
      combine_shapes);
  registry.add_command(
      {"shape.add_modifier", Effect::edits,
       "Adds to a Shape's modifiers. entity.set changes, orders and removes them.",
       R"({"entity": "Wall", "modifier": {"kind": "boolean", "operation": "difference", "operand": "Door"}})"},
      add_modifier);
  registry.add_command({"shape.apply", Effect::edits,
                        "Makes what a Shape's modifiers give its own mesh, and removes them.",
                        R"({"entity": "Fence"})"},
                       apply_modifiers);
}

}  // namespace orrery::modelling
