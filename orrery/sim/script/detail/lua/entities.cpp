// Entities and their components for scripts. No component has code of its own here:
// `entity.RigidBody.mass` goes by the catalog.

#include <orrery/sim/script/detail/lua/bindings.hpp>

namespace orrery::detail::lua {
namespace {

constexpr const char* no_entity_key = "no_entity";
constexpr std::string_view entity_properties[] = {"alive", "name", "parent", "children",
                                                  "world_position"};

/// Refers to a component; it holds no copy, so each read sees the world as it is.
struct ComponentRef {
  static constexpr Class own_class = Class::component;

  Class kind = own_class;
  std::uint32_t world = 0;
  Entity entity;
  const CatalogComponent* component = nullptr;
};

// Its upvalue has the methods, the components, and the function behind each property.
Result<int> index_entity(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int type = lua_rawget(lua, lua_upvalueindex(1));
  if (type == LUA_TFUNCTION) {
    return 1;
  }
  const Vm& vm = Vm::of(lua);
  ORRERY_TRY_ASSIGN(const Entity entity, entity_argument(lua, 1));
  if (type == LUA_TSTRING) {
    return push_answer(lua, text_at(lua, -1), {entity ? Value(entity) : entity_data(entity)});
  }
  if (type == LUA_TNIL) {
    return fail(vm.catalog().component(text_at(lua, 2)).error());
  }
  const auto* component = static_cast<const CatalogComponent*>(lua_touserdata(lua, -1));
  ORRERY_TRY_ASSIGN(const bool present, vm.port().has(entity, *component));
  if (!present) {
    return 0;
  }
  push_userdata(lua, ComponentRef{.world = vm.world(), .entity = entity, .component = component});
  return 1;
}

Result<int> assign_component(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Entity entity, entity_argument(lua, 1));
  const std::string_view name = text_at(lua, 2);
  if (std::ranges::contains(entity_properties, name)) {
    return fail("script_error", "entity.{} is read-only", name)
        .hint("Set its Transform, or use world.call with entity.set or entity.reparent.");
  }
  ORRERY_TRY_ASSIGN(const Value fields, read_value(lua, 3, name));
  return fields.is_null() ? push_answer(lua, "component.remove", {entity_data(entity), name})
                          : push_answer(lua, "component.add", {entity_data(entity), name, fields});
}

Result<int> despawn(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Entity entity, entity_argument(lua, 1));
  return push_answer(lua, "entity.despawn", {entity_data(entity)});
}

Result<int> teleport(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Entity entity, entity_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Value position, read_value(lua, 2, "the position"));
  return push_answer(lua, "entity.teleport", {entity_data(entity), position});
}

Result<int> entity_to_text(lua_State* lua) {
  push_text(lua, to_string(userdata_at<EntityRef>(lua, 1)->entity));
  return 1;
}

/// For the order of pairs().
Result<int> entity_less(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Entity a, entity_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Entity b, entity_argument(lua, 2));
  lua_pushboolean(lua, a < b ? 1 : 0);
  return 1;
}

Result<const CatalogField*> find_field(lua_State* lua, const ComponentRef& ref) {
  if (ref.world != Vm::of(lua).world()) {
    return foreign_entity(ref.entity);
  }
  return ref.component->field(text_at(lua, 2));
}

Result<int> read_field(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const auto& ref = *static_cast<const ComponentRef*>(lua_touserdata(lua, 1));
  ORRERY_TRY_ASSIGN(const CatalogField* field, find_field(lua, ref));
  if (field->raw() && field->kind >= TypeKind::vec2) {
    Vector vector{.shape = field->shape()};
    ORRERY_TRY(vm.port().read(ref.entity, *field, vector.parts.data()));
    push_userdata(lua, vector);
    return 1;
  }
  ORRERY_TRY_ASSIGN(const Value value, vm.port().get(ref.entity, *field));
  push_value(lua, value);
  // A table here is a copy, and a write to it would be lost without a word.
  vm.freeze_top();
  if (vm.mode() == Vm::Mode::condition) {
    vm.note_keys_of_top(field->full_name);
  }
  return 1;
}

Result<int> write_field(lua_State* lua) {
  Port& port = Vm::of(lua).port();
  const auto& ref = *static_cast<const ComponentRef*>(lua_touserdata(lua, 1));
  ORRERY_TRY_ASSIGN(const CatalogField* field, find_field(lua, ref));
  if (const auto* vector = userdata_at<Vector>(lua, 3);
      vector != nullptr && field->raw() && vector->shape == field->shape()) {
    ORRERY_TRY(port.write(ref.entity, *field, vector->parts.data()));
    return 0;
  }
  ORRERY_TRY_ASSIGN(const Value value, read_value(lua, 3, field->name));
  RawBytes bytes;
  ORRERY_TRY(field->raw() && field->from_data(value, &bytes)
                 ? port.write(ref.entity, *field, &bytes)
                 : port.set(ref.entity, *field, value));
  return 0;
}

Result<int> component_to_text(lua_State* lua) {
  const ComponentRef& ref = *userdata_at<ComponentRef>(lua, 1);
  push_text(lua, format_text("{} of {}", ref.component->name, to_string(ref.entity)));
  return 1;
}

}  // namespace

void push_entity(lua_State* lua, Entity entity) {
  if (!entity) {
    lua_getfield(lua, LUA_REGISTRYINDEX, no_entity_key);
    return;
  }
  Vm& vm = Vm::of(lua);
  vm.push_known_entities();
  // By index if it can, which is quicker. A stale handle with the same index goes by its name.
  const std::int64_t position = std::int64_t{entity.index} + 1;
  const auto index = static_cast<lua_Integer>(position);
  const bool is_free = lua_rawgeti(lua, -1, index) == LUA_TNIL;
  if (is_free || userdata_at<EntityRef>(lua, -1)->entity != entity) {
    lua_pop(lua, 1);
    is_free ? lua_pushinteger(lua, index) : push_text(lua, to_string(entity));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
      lua_pop(lua, 1);
      push_userdata(lua, EntityRef{.world = vm.world(), .entity = entity});
      lua_pushvalue(lua, -2);
      lua_pushvalue(lua, -2);
      lua_rawset(lua, -5);
      vm.count_known_entity();
    }
    lua_remove(lua, -2);
  }
  lua_remove(lua, -2);
}

Result<Entity> entity_argument(lua_State* lua, int index) {
  const auto* ref = userdata_at<EntityRef>(lua, index);
  if (ref == nullptr) {
    return wrong_argument(lua, index, "an entity");
  }
  return ref->entity && ref->world != Vm::of(lua).world() ? foreign_entity(ref->entity)
                                                          : Result<Entity>(ref->entity);
}

Value component_at(lua_State* lua, int index) {
  const auto* ref = userdata_at<ComponentRef>(lua, index);
  Port& port = Vm::of(lua).port();
  if (ref == nullptr || !port.has(ref->entity, *ref->component).value_or(false)) {
    return {};
  }
  Value fields = Value::object();
  for (const CatalogField* field : ref->component->fields) {
    fields.set(field->name, port.get(ref->entity, *field).value_or(Value()));
  }
  return fields;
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
  push_functions(lua, entity_methods);
  for (const CatalogComponent& component : Vm::of(lua).catalog().components()) {
    lua_pushlightuserdata(lua, const_cast<CatalogComponent*>(&component));
    lua_setfield(lua, -2, component.name.c_str());
  }
  for (const std::string_view property : entity_properties) {
    push_text(lua, property);
    push_text(lua, format_text("entity.{}", property));
    lua_rawset(lua, -3);
  }
  open_class(lua, Class::entity, "entity", entity_operators);
  lua_newtable(lua);
  open_class(lua, Class::component, "component", component_operators);

  push_userdata(lua, EntityRef());
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, no_entity_key);
  lua_setglobal(lua, no_entity_key);
}

}  // namespace orrery::detail::lua
