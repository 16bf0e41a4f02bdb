#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/affine.hpp>

// What every language's data becomes. A Value has JSON's kinds, so the others are objects with one
// key: "$vec2", "$vec3", "$vec4", "$quat", "$color", "$matrix", "$entity", "$asset", "$bytes",
// "$number" for an infinity, and "$map" for a map with other keys than names.

namespace orrery::detail {

/// How deep a script's data may nest. One level can take three of JSON, which must stay within what
/// a scene may nest.
inline constexpr std::size_t max_data_depth = 32;

enum class Shape : std::uint8_t {
  null,
  boolean,
  integer,  ///< Signed, or unsigned from 2^63 up.
  number,
  string,
  bytes,
  vec2,
  vec3,
  vec4,
  quat,
  color,
  matrix,
  entity,
  asset,
  list,
  map,
};

Shape shape_of(const Value& value);
/// "vec3"
std::string_view shape_name(Shape shape);
/// The key that marks it, or nothing if JSON has a form for it.
std::string_view shape_tag(Shape shape);

/// How many floats it is made of: 12 for a matrix, and 0 for what is no vector.
constexpr std::size_t float_count(Shape shape) {
  constexpr std::size_t counts[] = {2, 3, 4, 4, 4, 12};
  return shape >= Shape::vec2 && shape <= Shape::matrix
             ? counts[std::to_underlying(shape) - std::to_underlying(Shape::vec2)]
             : 0;
}

/// These two refuse a NaN, and the first an infinity too. The error's message is a noun phrase, to
/// follow "state.speed is ".
Result<Value> floats_data(Shape shape, const float* parts);
Result<Value> number_data(double number);
Value entity_data(Entity entity);
Value bytes_data(std::string_view bytes);
Value asset_data(std::string_view path);
/// Sorted by key, so that it does not depend on the order in which a language holds them. Keys are
/// strings, numbers, booleans or entities, and differ from each other.
Value map_data(std::vector<std::pair<Value, Value>> entries);

// Each takes a value of that shape.

void floats_of(const Value& value, float* parts);
double number_of(const Value& value);
Entity entity_of(const Value& value);
std::string bytes_of(const Value& value);
std::string_view asset_of(const Value& value);
void each_entry(const Value& map, FunctionRef<void(const Value& key, const Value& value)> visit);

}  // namespace orrery::detail
