#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/json_schema.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

Value of_type(std::string_view name) {
  return Value::object({{"type", name}});
}

/// A bound that is whole is written without a fraction.
Value bound(double number) {
  const auto whole = Value(number).to_integer();
  return whole ? Value(*whole) : Value(number);
}

Value with_range(Value schema, const Field& field) {
  if (std::isfinite(field.minimum)) {
    schema.set(field.minimum_excluded ? "exclusiveMinimum" : "minimum", bound(field.minimum));
  }
  if (std::isfinite(field.maximum)) {
    schema.set("maximum", bound(field.maximum));
  }
  return schema;
}

template <class Integer>
Value integer_schema(Field field) {
  using Limits = std::numeric_limits<Integer>;
  constexpr bool wide = sizeof(Integer) == 8;
  Value schema = of_type("integer");
  if (wide) {
    schema.set("type", Value::array({"integer", "string"}));
    schema.set("pattern", Limits::is_signed ? "^-?[0-9]+$" : "^[0-9]+$");
  } else {
    field.maximum = std::min(field.maximum, static_cast<double>(Limits::max()));
  }
  if (!wide || !Limits::is_signed) {
    field.minimum = std::max(field.minimum, static_cast<double>(Limits::min()));
  }
  return with_range(std::move(schema), field);
}

Value floats_schema(const Type& type, const Field& field) {
  const std::size_t count = type.size / sizeof(float);
  return Value::object({{"type", "array"},
                        {"items", with_range(of_type("number"), field)},
                        {"minItems", type.kind == TypeKind::color ? 3 : count},
                        {"maxItems", count}});
}

/// A path, or {"id", "path"} with at least one of the two.
Value asset_schema() {
  return Value::object(
      {{"type", Value::array({"string", "object"})},
       {"properties", Value::object({{"id", of_type("string")}, {"path", of_type("string")}})},
       {"minProperties", 1},
       {"additionalProperties", false}});
}

Value or_null(Value schema) {
  Value types = schema["type"];
  if (types.is_string()) {
    types = Value::array({types});
  }
  if (types.is_array() && !std::ranges::contains(types.items(), Value("null"))) {
    types.push("null");
    schema.set("type", std::move(types));
  }
  if (Value names = schema["enum"]; names.is_array()) {
    names.push({});
    schema.set("enum", std::move(names));
  }
  return schema;
}

Value schema_of(const Type& type, const Field& field);

Value field_schema(const Field& field, const void* defaults) {
  Value schema = schema_of(*field.type, field);
  if (!field.doc.empty()) {
    schema.set("description", field.doc);
  }
  if (!field.unit.empty()) {
    schema.set("x-unit", field.unit);
  }
  if (const Value initial = to_value(*field.type, field.in(defaults));
      !field.required && !initial.is_null()) {
    schema.set("default", initial);
  }
  return schema;
}

Value structure_schema(const Type& type) {
  const Object defaults(type);
  Value properties = Value::object();
  Value required = Value::array();
  for (const Field& field : type.fields) {
    properties.set(field.name, field_schema(field, defaults.data()));
    if (field.required) {
      required.push(field.name);
    }
  }
  Value schema = of_type("object");
  if (!type.doc.empty()) {
    schema.set("description", type.doc);
  }
  schema.set("properties", std::move(properties));
  if (!required.items().empty()) {
    schema.set("required", std::move(required));
  }
  schema.set("additionalProperties", false);
  return schema;
}

/// `field` gives the range, which reaches the numbers inside vectors, arrays and optionals.
Value schema_of(const Type& type, const Field& field) {
  // Only the field itself is required, not each item of it.
  const bool required = field.required && field.type == &type;
  switch (type.kind) {
    case TypeKind::boolean:
      return of_type("boolean");
    case TypeKind::int32:
      return integer_schema<std::int32_t>(field);
    case TypeKind::uint32:
      return integer_schema<std::uint32_t>(field);
    case TypeKind::int64:
      return integer_schema<std::int64_t>(field);
    case TypeKind::uint64:
      return integer_schema<std::uint64_t>(field);
    case TypeKind::float32:
    case TypeKind::float64:
      return with_range(of_type("number"), field);
    case TypeKind::vec2:
    case TypeKind::vec3:
    case TypeKind::vec4:
    case TypeKind::quaternion:
    case TypeKind::color:
      return floats_schema(type, field);
    case TypeKind::entity:
      return required ? of_type("string") : or_null(of_type("string"));
    case TypeKind::enumeration:
      return Value::object({{"type", "string"},
                            {"enum", Value::array(std::vector<Value>(type.enumerators.begin(),
                                                                     type.enumerators.end()))}});
    case TypeKind::string:
      return of_type("string");
    case TypeKind::asset:
      return asset_schema();
    case TypeKind::blob:
      return Value::object({{"type", "string"}, {"pattern", "^([0-9a-fA-F]{2})*$"}});
    case TypeKind::value:
      return Value::object();
    case TypeKind::array:
      return Value::object({{"type", "array"}, {"items", schema_of(*type.element, field)}});
    case TypeKind::optional:
      return required ? schema_of(*type.element, field) : or_null(schema_of(*type.element, field));
    case TypeKind::structure:
      return structure_schema(type);
  }
  ORRERY_UNREACHABLE("every kind is handled");
}

}  // namespace

Value json_schema(const Type& type) {
  return schema_of(type, Field());
}

}  // namespace orrery
