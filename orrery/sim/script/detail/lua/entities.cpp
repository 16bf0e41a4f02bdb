// Entities and their components for scripts. No component has code of its own here:
// `entity.RigidBody.mass` goes by the registry and the description.

#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail::lua {
namespace {

constexpr const char* entity_metatable = "entity";
constexpr const char* component_metatable = "component";
constexpr const char* known_entities = "known entities";

/// Refers to a component; it holds no copy, so each read sees the world as it is.
struct ComponentRef {
  Entity entity;
  const ComponentInfo* component;
};

void push_handle(lua_State* lua, Entity entity) {
  luaL_getmetatable(lua, known_entities);
  if (lua_rawgeti(lua, -1, static_cast<lua_Integer>(entity.bits())) == LUA_TNIL) {
    lua_pop(lua, 1);
    new (lua_newuserdatauv(lua, sizeof entity, 0)) Entity(entity);
    luaL_setmetatable(lua, entity_metatable);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, static_cast<lua_Integer>(entity.bits()));
  }
  lua_remove(lua, -2);
}

Result<Entity> live_entity(lua_State* lua, const Call& call) {
  const Entity* entity = entity_at(lua, 1);
  if (entity == nullptr) {
    return wrong_argument(lua, 1, "an entity");
  }
  if (!call.world.alive(*entity)) {
    return fail("script_error", "{} does not exist",
                *entity ? "entity " + to_string(*entity) : "no_entity")
        .hint("Check entity.alive before using an entity that may be gone, or not set.");
  }
  return *entity;
}

Result<int> push_component(lua_State* lua, const World& world, Entity entity,
                           std::string_view name) {
  ORRERY_TRY_ASSIGN(const ComponentInfo* component, world.schema().component(name));
  if (world.get(entity, *component->type) == nullptr) {
    lua_pushnil(lua);
  } else {
    new (lua_newuserdatauv(lua, sizeof(ComponentRef), 0)) ComponentRef{entity, component};
    luaL_setmetatable(lua, component_metatable);
  }
  return 1;
}

Result<int> index_entity(lua_State* lua) {
  const std::string_view key = text_at(lua, 2);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
    return 1;
  }
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  const World& world = call->world;
  if (key == "alive") {
    lua_pushboolean(lua, world.alive(*entity_at(lua, 1)) ? 1 : 0);
    return 1;
  }
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(lua, *call));
  if (key == "name") {
    push_text(lua, world.has<Identity>(entity) ? world.get<Identity>(entity)->name.view() : "");
  } else if (key == "parent") {
    push_entity(lua, parent_of(world, entity));
  } else if (key == "children") {
    const std::vector<Entity> children = children_of(world, entity);
    push_value(lua, Value::array(std::vector<Value>(children.begin(), children.end())));
  } else if (key == "world_position") {
    push_vector(lua, world_matrix(world, entity).origin);
  } else {
    return push_component(lua, world, entity, key);
  }
  return 1;
}

Result<int> assign_component(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).writable_call());
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(lua, *call));
  constexpr std::string_view properties[] = {"alive", "name", "parent", "children",
                                             "world_position"};
  if (std::ranges::contains(properties, text_at(lua, 2))) {
    return fail("script_error", "entity.{} is read-only", text_at(lua, 2))
        .hint("Set its Transform, or use world.call with entity.set or entity.reparent.");
  }
  ORRERY_TRY_ASSIGN(const Value fields, read_value(lua, 3, text_at(lua, 2)));
  ORRERY_TRY(set_components(call->world, entity, Value::object({{text_at(lua, 2), fields}})));
  return 0;
}

Result<int> despawn(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Call* const call, Vm::of(lua).writable_call());
  const Entity* entity = entity_at(lua, 1);
  if (entity == nullptr) {
    return wrong_argument(lua, 1, "an entity");
  }
  call->doomed.push_back(*entity);
  return 0;
}

Result<int> teleport(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).writable_call());
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(lua, *call));
  ORRERY_TRY_ASSIGN(const Value position, read_value(lua, 2, "the position"));
  ORRERY_TRY(
      set_components(call->world, entity,
                     Value::object({{"Transform", Value::object({{"position", position}})}})));
  mark_teleport(call->world, entity);
  return 0;
}

Result<int> entity_to_text(lua_State* lua) {
  push_text(lua, to_string(*entity_at(lua, 1)));
  return 1;
}

/// For the order of pairs().
Result<int> entity_less(lua_State* lua) {
  if (entity_at(lua, 1) == nullptr || entity_at(lua, 2) == nullptr) {
    return wrong_argument(lua, entity_at(lua, 1) == nullptr ? 1 : 2, "an entity");
  }
  lua_pushboolean(lua, *entity_at(lua, 1) < *entity_at(lua, 2) ? 1 : 0);
  return 1;
}

struct FoundField {
  ComponentRef ref;
  const Field* field;
  const void* object;
};

Result<FoundField> find_field(lua_State* lua, const World& world) {
  const auto ref = *static_cast<const ComponentRef*>(lua_touserdata(lua, 1));
  const Type& type = *ref.component->type;
  const void* object = world.get(ref.entity, type);
  if (object == nullptr) {
    return fail("script_error", "{} has lost its {}", entity_label(world, ref.entity), type.name)
        .hint("Get the component again, and check for nil.");
  }
  return type.field(text_at(lua, 2)).transform([&](const Field* field) {
    return FoundField{ref, field, object};
  });
}

Result<int> read_field(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  ORRERY_TRY_ASSIGN(const FoundField found, find_field(lua, call->world));
  if (call->snippet != nullptr && found.ref.component->type == &type_of<Script>() &&
      found.field->name == "state") {
    // At tick 0, a default that is `true` must not read as nil.
    ORRERY_TRY_ASSIGN(const Value state, script_state(call->world, found.ref.entity));
    push_value(lua, state);
  } else {
    push_object(lua, *found.field->type, found.field->in(found.object));
  }
  // A table here is a copy, and a write to it would be lost without a word.
  Vm::of(lua).freeze_top();
  if (call->read_only_snippet) {
    Vm::of(lua).note_keys_of_top(
        format_text("{}.{}", found.ref.component->type->name, found.field->name));
  }
  return 1;
}

Result<int> write_field(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).writable_call());
  World& world = call->world;
  ORRERY_TRY_ASSIGN(const FoundField found, find_field(lua, world));
  const ComponentInfo& component = *found.ref.component;
  if (component.derived) {
    return fail("script_error", "the engine works out {}, so it cannot be set",
                component.type->name)
        .hint("Set the entity's Transform instead.");
  }
  ORRERY_TRY_ASSIGN(const Value value, read_value(lua, 3, found.field->name));
  Object changed(*component.type, found.object);
  ORRERY_TRY(
      field_from_value(*component.type, *found.field, changed.data(), value,
                       [&](const Value& reference) { return find_entity(world, reference); }));
  ORRERY_TRY(store_component(world, found.ref.entity, component, changed.data()));
  return 0;
}

Result<int> component_to_text(lua_State* lua) {
  const auto& ref = *static_cast<const ComponentRef*>(lua_touserdata(lua, 1));
  push_text(lua, format_text("{} of {}", ref.component->type->name, to_string(ref.entity)));
  return 1;
}

}  // namespace

void push_entity(lua_State* lua, Entity entity) {
  entity ? push_handle(lua, entity) : lua_pushnil(lua);
}

void push_no_entity(lua_State* lua) {
  push_handle(lua, {});
}

const Entity* entity_at(lua_State* lua, int index) {
  return static_cast<const Entity*>(luaL_testudata(lua, index, entity_metatable));
}

Value component_at(lua_State* lua, int index) {
  const auto* ref =
      static_cast<const ComponentRef*>(luaL_testudata(lua, index, component_metatable));
  const Result<Call*> call = Vm::of(lua).call();
  const void* object =
      ref != nullptr && call ? (*call)->world.get(ref->entity, *ref->component->type) : nullptr;
  return object != nullptr ? to_value(*ref->component->type, object) : Value();
}

void open_entities(lua_State* lua) {
  const luaL_Reg entity_operators[] = {{"__index", native<index_entity>},
                                       {"__newindex", native<assign_component>},
                                       {"__tostring", native<entity_to_text>},
                                       {"__lt", native<entity_less>},
                                       {}};
  const luaL_Reg entity_methods[] = {
      {"despawn", native<despawn>}, {"teleport", native<teleport>}, {}};
  const luaL_Reg component_operators[] = {{"__index", native<read_field>},
                                          {"__newindex", native<write_field>},
                                          {"__tostring", native<component_to_text>},
                                          {}};
  const luaL_Reg none[] = {{}};
  open_class(lua, entity_metatable, entity_operators, entity_methods);
  open_class(lua, component_metatable, component_operators, none);

  // It is its own metatable, and holds its values weakly.
  luaL_newmetatable(lua, known_entities);
  lua_pushliteral(lua, "v");
  lua_setfield(lua, -2, "__mode");
  lua_pushvalue(lua, -1);
  lua_setmetatable(lua, -2);

  push_no_entity(lua);
  lua_setglobal(lua, "no_entity");
}

}  // namespace orrery::detail::lua
