#include <orrery/base/core/assert.hpp>
#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery::detail {
namespace {

CatalogField catalog_field(const Field& field) {
  return {.name = field.name,
          .kind = field.type->kind,
          .size = field.type->size,
          .minimum = field.minimum,
          .maximum = field.maximum,
          .minimum_excluded = field.minimum_excluded,
          .enumerators = field.type->enumerators,
          .field = &field};
}

CatalogFunction catalog_function(const FunctionEntry& entry) {
  const ApiFunction parsed = parse_signature(entry.signature);
  CatalogFunction function{.name = parsed.name(),
                           .manner = entry.manner,
                           .named = parsed.named,
                           .variadic = parsed.variadic,
                           .internal = entry.doc.empty(),
                           .of_entity = parsed.parameters.size() == 1 &&
                                        parsed.parameters[0].type.kind == ApiType::Kind::entity};
  for (const ApiMember& parameter : parsed.parameters) {
    function.parameters.push_back(parameter.name);
  }
  return function;
}

Value container_data(const Type& type, const void* object) {
  const Items items = type.items(object);
  if (type.kind == TypeKind::blob) {
    return bytes_data({reinterpret_cast<const char*>(items.data), items.count});
  }
  std::vector<Value> values(items.count);
  for (std::size_t i = 0; i < items.count; ++i) {
    values[i] = object_data(*type.element, items.data + i * type.element->size);
  }
  if (type.kind == TypeKind::optional) {
    return values.empty() ? Value() : values.front();
  }
  return Value::array(std::move(values));
}

}  // namespace

const Value& Invocation::operator[](std::size_t index) const {
  static const Value none;
  return index < arguments.size() ? arguments[index] : none;
}

Result<std::string_view> Invocation::text(std::size_t index) const {
  const Value& value = (*this)[index];
  if (shape_of(value) == Shape::asset) {
    return asset_of(value);
  }
  return value.is_string() ? Result<std::string_view>(value.as_string()) : wrong(index, "a string");
}

Result<Entity> Invocation::entity(std::size_t index) const {
  const Value& value = (*this)[index];
  return shape_of(value) == Shape::entity ? Result<Entity>(entity_of(value))
                                          : wrong(index, "an entity");
}

Value Invocation::named() const {
  Value given = Value::object();
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    if (!(*this)[i].is_null()) {
      given.set(function.parameters[i], (*this)[i]);
    }
  }
  return given;
}

Result<> Invocation::read(std::size_t index, const Type& type, void* object) const {
  const Result<> outcome = from_value(type, object, (*this)[index]);
  return outcome ? outcome
                 : fail(outcome.error())
                       .within(format_text("{}'s {}", function.name, function.parameters[index]));
}

Failure Invocation::wrong(std::size_t index, std::string_view wanted) const {
  return fail("script_error", "{} expected {}, and got {}", function.name, wanted,
              shape_name(shape_of((*this)[index])))
      .hint(format_text("Check the argument '{}'.", function.parameters[index]));
}

std::span<const FunctionEntry> function_entries() {
  static const std::vector<FunctionEntry> entries = [] {
    std::vector<FunctionEntry> all;
    add_entity_functions(all);
    add_world_functions(all);
    add_game_functions(all);
    add_input_functions(all);
    add_physics_functions(all);
    add_animation_functions(all);
    add_particle_functions(all);
    add_streaming_functions(all);
    add_terrain_functions(all);
    add_agent_functions(all);
    add_net_functions(all);
    return all;
  }();
  return entries;
}

std::unique_ptr<ApiCatalog> make_catalog(const Registry& registry) {
  auto catalog = std::make_unique<ApiCatalog>();
  for (const ComponentInfo& component : registry.components()) {
    catalog->add(CatalogComponent{.name = component.type->name,
                                  .derived = component.derived,
                                  .hooked = component.set_hook != nullptr,
                                  .info = &component});
    for (const Field& field : component.type->fields) {
      catalog->add(catalog_field(field));
    }
  }
  for (const FunctionEntry& entry : function_entries()) {
    catalog->add(catalog_function(entry));
  }
  return catalog;
}

Value object_data(const Type& type, const void* object) {
  if (type.kind <= TypeKind::color) {
    return CatalogField{.kind = type.kind, .size = type.size}.to_data(object);
  }
  if (&type == &type_of<Affine>()) {
    return floats_data(Shape::matrix, static_cast<const float*>(object)).value_or(Value());
  }
  switch (type.kind) {
    case TypeKind::entity:
      return *static_cast<const Entity*>(object) ? entity_data(*static_cast<const Entity*>(object))
                                                 : Value();
    case TypeKind::asset:
      return asset_data(static_cast<const AssetRef*>(object)->path.view());
    case TypeKind::blob:
    case TypeKind::array:
    case TypeKind::optional:
      return container_data(type, object);
    case TypeKind::structure: {
      std::vector<Member> members;
      members.reserve(type.fields.size());
      for (const Field& field : type.fields) {
        members.push_back({field.name, object_data(*field.type, field.in(object))});
      }
      return Value::object(std::move(members));
    }
    default:
      return to_value(type, object);
  }
}

}  // namespace orrery::detail
