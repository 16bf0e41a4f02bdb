// Entities and their components. No component has code of its own here.

#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail {
namespace {

constexpr auto no_value = [] { return Value(); };

Result<Entity> live_entity(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, call.entity(0));
  return call.port.check_alive(entity).transform([&] { return entity; });
}

Result<const CatalogField*> named_field(const Invocation& call) {
  return call.text(1).and_then([&](auto name) { return call.port.catalog().field(name); });
}

Result<Value> is_alive(const Invocation& call) {
  return call.entity(0).transform([&](Entity entity) { return call.port.world().alive(entity); });
}

Result<Value> entity_name(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(call));
  const auto* identity = call.port.world().get<Identity>(entity);
  return identity != nullptr ? identity->name : SharedString();
}

Result<Value> entity_parent(const Invocation& call) {
  return live_entity(call).transform(
      [&](Entity entity) { return Value(parent_of(call.port.world(), entity)); });
}

Result<Value> entity_children(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(call));
  const std::vector<Entity> children = children_of(call.port.world(), entity);
  return Value::array(std::vector<Value>(children.begin(), children.end()));
}

Result<Value> entity_position(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(call));
  const Vec3 origin = world_matrix(call.port.world(), entity).origin;
  return object_data(type_of<Vec3>(), &origin);
}

Result<Value> despawn_later(const Invocation& call) {
  ORRERY_TRY(call.port.check_writable());
  return call.entity(0).transform([&](Entity entity) {
    call.port.doom(entity);
    return Value();
  });
}

Result<Value> merge_component(const Invocation& call, std::string_view name, const Value& fields) {
  ORRERY_TRY(call.port.check_writable());
  ORRERY_TRY_ASSIGN(const Entity entity, live_entity(call));
  return set_components(call.port.world(), entity, Value::object({{name, fields}}))
      .transform(no_value);
}

Result<Value> teleport_entity(const Invocation& call) {
  ORRERY_TRY(merge_component(call, "Transform", Value::object({{"position", call[1]}})));
  mark_teleport(call.port.world(), entity_of(call[0]));
  return Value();
}

Result<Value> has_component(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, call.entity(0));
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(1));
  ORRERY_TRY_ASSIGN(const CatalogComponent* component, call.port.catalog().component(name));
  return call.port.has(entity, *component);
}

Result<Value> add_component(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(1));
  return merge_component(call, name, call[2].is_null() ? Value::object() : call[2]);
}

Result<Value> remove_component(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(1));
  return merge_component(call, name, Value());
}

Result<Value> get_field(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, call.entity(0));
  ORRERY_TRY_ASSIGN(const CatalogField* field, named_field(call));
  return call.port.get(entity, *field);
}

Result<Value> set_field(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, call.entity(0));
  ORRERY_TRY_ASSIGN(const CatalogField* field, named_field(call));
  return call.port.set(entity, *field, call[2]).transform(no_value);
}

/// For bytes that have no form as a value, such as a NaN, so that a host gets the engine's error.
Result<Value> write_raw_field(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Entity entity, call.entity(0));
  ORRERY_TRY_ASSIGN(const CatalogField* field, named_field(call));
  std::string bytes = bytes_of(call[2]);
  bytes.resize(sizeof(RawBytes));
  return (field->raw() ? call.port.write(entity, *field, bytes.data())
                       : call.port.set(entity, *field, call[2]))
      .transform(no_value);
}

}  // namespace

void add_entity_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"entity.alive(entity: entity) -> bool", cached, "", is_alive},
      {"entity.name(entity: entity) -> string", cached, "", entity_name},
      {"entity.parent(entity: entity) -> entity?", cached, "", entity_parent},
      {"entity.children(entity: entity) -> list<entity>", cached, "", entity_children},
      {"entity.world_position(entity: entity) -> vec3", local, "", entity_position},
      {"entity.despawn(entity: entity)", posted, "", despawn_later},
      {"entity.teleport(entity: entity, position: vec3)", edits, "", teleport_entity},
      {"entity.foreign(entity: entity)", pure},
      {"component.has(entity: entity, name: string) -> bool", local, "", has_component},
      {"component.add(entity: entity, name: string, fields: map?)", edits, "", add_component},
      {"component.remove(entity: entity, name: string)", edits, "", remove_component},
      {"field.get(entity: entity, name: string) -> any", local, "", get_field},
      {"field.set(entity: entity, name: string, value: any)", local, "", set_field},
      {"field.write(entity: entity, name: string, bytes: bytes)", edits, "", write_raw_field},
      {"math.axis_angle(axis: vec3, angle: float) -> quat", pure},
      {"math.euler(yaw: float, pitch: float?, roll: float?) -> quat", pure},
      {"math.look_along(direction: vec3, up: vec3?) -> quat", pure},
      {"math.slerp(from: quat, to: quat, fraction: float) -> quat", pure},
      {"math.matrix(position: vec3?, rotation: quat?, scale: vec3?) -> matrix", pure},
      {"math.multiply(left: any, right: any) -> any", pure},
      {"math.inverse(matrix: matrix) -> matrix", pure},
  });
}

}  // namespace orrery::detail
