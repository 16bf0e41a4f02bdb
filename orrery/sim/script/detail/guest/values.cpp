#include <orrery/sim/script/detail/guest/values.hpp>

#include <array>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::array<std::string_view, 16> shape_names = {
    "null", "boolean", "integer", "number", "string", "bytes", "vec2", "vec3",
    "vec4", "quat",    "color",   "matrix", "entity", "asset", "list", "map"};
constexpr std::array<std::string_view, 16> shape_tags = {
    "",      "",      "",       "$number", "",        "$bytes", "$vec2", "$vec3",
    "$vec4", "$quat", "$color", "$matrix", "$entity", "$asset", "",      "$map"};
constexpr std::array<std::string_view, 4> matrix_axes = {"x", "y", "z", "origin"};

Value tagged(Shape shape, Value inner) {
  std::vector<Member> members;
  members.push_back({shape_tag(shape), std::move(inner)});
  return Value::object(std::move(members));
}

const Value& inside(const Value& value) {
  return value.members().size() == 1 ? value.members()[0].value : value;
}

Value list_of_floats(const float* parts, std::size_t count) {
  return Value::array(std::vector<Value>(parts, parts + count));
}

void copy_floats(const Value& list, float* parts, std::size_t count) {
  const auto items = list.items();
  for (std::size_t i = 0; i < count; ++i) {
    parts[i] = i < items.size() ? static_cast<float>(items[i].as_number()) : 0;
  }
}

auto key_order(const Value& key) {
  return std::tuple(key.kind(), key.to_integer(), key.as_number(), key.as_string(),
                    key.as_boolean(), entity_of(key), inside(key).as_string());
}

}  // namespace

Shape shape_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null:
      return Shape::null;
    case Value::Kind::boolean:
      return Shape::boolean;
    case Value::Kind::integer:
    case Value::Kind::big_integer:
      return Shape::integer;
    case Value::Kind::number:
      return Shape::number;
    case Value::Kind::entity:
      return Shape::entity;
    case Value::Kind::string:
      return Shape::string;
    case Value::Kind::array:
      return Shape::list;
    case Value::Kind::object:
      break;
  }
  const auto members = value.members();
  if (members.size() != 1 || !members[0].key.view().starts_with('$')) {
    return Shape::map;
  }
  const auto* tag = std::ranges::find(shape_tags, members[0].key.view());
  return tag != shape_tags.end() ? static_cast<Shape>(tag - shape_tags.begin()) : Shape::map;
}

std::string_view shape_name(Shape shape) {
  return shape_names[std::to_underlying(shape)];
}

std::string_view shape_tag(Shape shape) {
  return shape_tags[std::to_underlying(shape)];
}

Result<Value> floats_data(Shape shape, const float* parts) {
  if (!std::all_of(parts, parts + float_count(shape), math::is_finite)) {
    return fail("script_error", "a {} with a NaN or an infinity in it",
                shape == Shape::matrix ? "matrix" : "vector")
        .hint("Look for a division by zero.");
  }
  if (shape != Shape::matrix) {
    return tagged(shape, list_of_floats(parts, float_count(shape)));
  }
  Value axes = Value::object();
  for (std::size_t i = 0; i < matrix_axes.size(); ++i) {
    axes.set(matrix_axes[i], list_of_floats(parts + 3 * i, 3));
  }
  return tagged(shape, std::move(axes));
}

Result<Value> number_data(double number) {
  if (std::isnan(number)) {
    return fail("script_error", "NaN")
        .hint("Look for 0 / 0, or the square root of a negative number.");
  }
  return std::isinf(number) ? tagged(Shape::number, number > 0 ? "inf" : "-inf") : Value(number);
}

Value entity_data(Entity entity) {
  return tagged(Shape::entity, entity);
}

Value bytes_data(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) {
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return tagged(Shape::bytes, std::move(text));
}

Value asset_data(std::string_view path) {
  return tagged(Shape::asset, path);
}

Value map_data(std::vector<std::pair<Value, Value>> entries) {
  const bool names = std::ranges::all_of(entries, [](const auto& entry) {
    return entry.first.is_string() && !entry.first.as_string().starts_with('$');
  });
  if (names) {
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.first.as_string(); });
    std::vector<Member> members;
    members.reserve(entries.size());
    for (auto& [key, value] : entries) {
      members.push_back({key.as_shared_string(), std::move(value)});
    }
    return Value::object(std::move(members));
  }
  std::ranges::sort(entries, {}, [](const auto& entry) { return key_order(entry.first); });
  Value pairs = Value::array();
  for (const auto& [key, value] : entries) {
    pairs.push(Value::array({key, value}));
  }
  return tagged(Shape::map, std::move(pairs));
}

void floats_of(const Value& value, float* parts) {
  const Shape shape = shape_of(value);
  if (shape != Shape::matrix) {
    copy_floats(inside(value), parts, float_count(shape));
    return;
  }
  for (std::size_t i = 0; i < matrix_axes.size(); ++i) {
    copy_floats(inside(value)[matrix_axes[i]], parts + 3 * i, 3);
  }
}

double number_of(const Value& value) {
  if (value.is_number()) {
    return value.as_number();
  }
  return inside(value).as_string().starts_with('-') ? -HUGE_VAL : HUGE_VAL;
}

Entity entity_of(const Value& value) {
  return inside(value).as_entity();
}

std::string bytes_of(const Value& value) {
  const std::string_view digits = inside(value).as_string();
  std::string bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2) {
    bytes += static_cast<char>(parse_unsigned(digits.substr(at, 2), 16).value_or(0));
  }
  return bytes;
}

std::string_view asset_of(const Value& value) {
  return inside(value).as_string();
}

void each_entry(const Value& map, FunctionRef<void(const Value& key, const Value& value)> visit) {
  const Value* pairs = map.members().size() == 1 ? map.find(shape_tag(Shape::map)) : nullptr;
  if (pairs == nullptr) {
    for (const Member& member : map.members()) {
      visit(member.key, member.value);
    }
    return;
  }
  for (const Value& pair : pairs->items()) {
    if (pair.items().size() == 2 && !pair.items()[0].is_null()) {
      visit(pair.items()[0], pair.items()[1]);
    }
  }
}

}  // namespace orrery::detail
