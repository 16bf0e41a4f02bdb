#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

constexpr std::string_view entity_doc = "A handle, a scene id or a unique name.";

struct Spawn {
  SharedString name;
  Entity parent;
  Value components;
  SharedString prefab;
};

void describe(Describer<Spawn>& type) {
  type.name("entity.spawn", "");
  type.field("name", &Spawn::name, "What to call it.");
  type.field("parent", &Spawn::parent, "The entity to put it under.");
  type.field("components", &Spawn::components,
             "Components by name, each with the fields that differ from its defaults.");
  type.field("prefab", &Spawn::prefab,
             "A prefab to start from. The components then override its own.")
      .names("file");
}

Result<Value> spawn(World& world, const Spawn& parameters) {
  Value components = parameters.components;
  ORRERY_TRY_ASSIGN(auto types, component_types(world.schema(), components));
  if (!parameters.prefab.empty()) {
    components = components.is_null() ? Value::object() : components;
    components.set("Prefab", Value::object({{"source", parameters.prefab}}));
  }
  if (components.find("Prefab") != nullptr) {
    types.clear();
  }
  const Entity entity = spawn_entity(world, {.name = parameters.name}, types);
  const Result<> made = set_components(world, entity, components).and_then([&] {
    return set_parent(world, entity, parameters.parent);
  });
  if (!made) {
    // A script may catch the error and carry on.
    world.despawn(entity);
    return parameters.name.empty()
               ? fail(made.error())
               : fail(made.error()).within(format_text("entity '{}'", parameters.name.view()));
  }
  return entity_value(world, entity);
}

struct Get {
  Entity entity;
};

void describe(Describer<Get>& type) {
  type.name("entity.get", "");
  type.field("entity", &Get::entity, entity_doc).required();
}

Result<Value> get(World& world, const Get& parameters) {
  Value value = entity_value(world, parameters.entity);
  const std::vector<Entity> children = children_of(world, parameters.entity);
  value.set("children", Value::array(std::vector<Value>(children.begin(), children.end())));
  return value;
}

struct Set {
  Entity entity;
  Value components;
  std::optional<SharedString> name;
  bool teleport = true;
};

void describe(Describer<Set>& type) {
  type.name("entity.set", "");
  type.field("entity", &Set::entity, entity_doc).required();
  type.field("components", &Set::components,
             "Merged field by field. A new component is added, and a null one is removed.");
  type.field("name", &Set::name, "A new name.");
  type.field(
      "teleport", &Set::teleport,
      "Whether a change of place is drawn as a jump, rather than as a movement over one tick.");
}

Result<Value> set(World& world, const Set& parameters) {
  const Entity entity = parameters.entity;
  const Affine before = world_matrix(world, entity);
  if (const Result<> merged = set_components(world, entity, parameters.components); !merged) {
    return fail(merged.error()).within(entity_label(world, entity));
  }
  if (parameters.name && world.alive(entity)) {
    world.add(entity, type_of<Identity>());
    world.edit<Identity>(entity)->name = *parameters.name;
  }
  // At tick 0 there is nothing to blend from, and the edit must leave what loading it would.
  if (parameters.teleport && world.tick() > 0 && world_matrix(world, entity) != before) {
    mark_teleport(world, entity);
  }
  return entity_value(world, entity);
}

struct Reparent {
  Entity entity;
  Entity parent;
  Entity before;
  bool keep_place = false;
};

void describe(Describer<Reparent>& type) {
  type.name("entity.reparent", "");
  type.field("entity", &Reparent::entity, entity_doc).required();
  type.field("parent", &Reparent::parent,
             "The new parent; without one, the entity becomes a root.");
  type.field("before", &Reparent::before, "The parent's child to put it before; by default, last.");
  type.field("keep_place", &Reparent::keep_place,
             "Change its Transform, so that it stays where it is in the world.");
}

Result<Value> reparent(World& world, const Reparent& parameters) {
  const auto [entity, parent, before, keep_place] = parameters;
  if (before && (!parent || parent_of(world, before) != parent)) {
    return fail("conflicting_fields", "{} is not a child of the new parent",
                entity_label(world, before))
        .hint("Leave 'before' out. Roots keep the order in which they were made.");
  }
  const Affine place = world_matrix(world, entity);
  ORRERY_TRY(set_parent(world, entity, parent));
  if (before && before != entity) {
    move_before(world, entity, before);
  }
  if (keep_place && world.has<Transform>(entity) && world_matrix(world, entity) != place) {
    const Affine own = inverse(world_matrix(world, parent)) * place;
    const Transform transform{own.origin, own.rotation(), own.scale()};
    ORRERY_TRY(set_components(world, entity, Value::object({{"Transform", to_value(transform)}})));
  }
  if (world.tick() > 0) {
    mark_teleport(world, entity);
  }
  return entity_value(world, entity);
}

struct Despawn {
  Entity entity;
};

void describe(Describer<Despawn>& type) {
  type.name("entity.despawn", "");
  type.field("entity", &Despawn::entity, entity_doc).required();
}

Result<Value> despawn(World& world, const Despawn& parameters) {
  // A model's nodes go with it even if they were moved elsewhere.
  std::vector<Entity> doomed = subtree_of(world, parameters.entity);
  for (std::size_t i = 0; i < doomed.size(); ++i) {
    const auto* expansion = world.get<Expansion>(doomed[i]);
    for (std::size_t part = 0; expansion != nullptr && part < expansion->parts.size(); ++part) {
      const Expansion::Part& node = expansion->parts[part];
      if (world.alive(node.entity) && parent_of(world, node.entity) != node.parent &&
          !std::ranges::contains(doomed, node.entity)) {
        doomed.append_range(subtree_of(world, node.entity));
      }
    }
  }
  std::ranges::sort(doomed);
  const auto count = std::unique(doomed.begin(), doomed.end()) - doomed.begin();
  world.despawn(parameters.entity);
  return Value::object({{"entity", parameters.entity}, {"despawned", count}});
}

}  // namespace

void detail::register_entity_commands(Registry& registry) {
  registry.add_command(
      {"entity.spawn", Effect::edits, "Makes an entity, and returns it as stored.",
       R"({"name": "Barrel", "components": {"Transform": {"position": [0, 2, 0]}}})"},
      spawn);
  registry.add_command(
      {"entity.get", Effect::reads, "Returns an entity's name, place, children and components.",
       R"({"entity": "Crate"})"},
      get);
  registry.add_command(
      {"entity.set", Effect::edits, "Changes an entity, and returns it as stored.",
       R"({"entity": "Crate", "components": {"Transform": {"scale": [2, 2, 2]}}})"},
      set);
  registry.add_command(
      {"entity.reparent", Effect::edits,
       "Moves an entity in the hierarchy. Its Transform then counts from the new parent.",
       R"({"entity": "Crate", "parent": "Ground"})"},
      reparent);
  registry.add_command({"entity.despawn", Effect::edits, "Removes an entity and all below it.",
                        R"({"entity": "Crate"})"},
                       despawn);
}

}  // namespace orrery
