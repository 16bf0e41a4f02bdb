#include <orrery/base/core/hash.hpp>
#include <orrery/sim/logic/datum.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <cmath>

namespace orrery::logic {

std::string_view in_words(Sort sort) {
  constexpr std::string_view words[] = {"nothing",  "true or false", "a number",
                                        "a vector", "an entity",     "text",
                                        "a list",   "a map",         "anything"};
  return words[std::to_underlying(sort)];
}

Word word_of(std::string_view name) {
  return name.empty() ? 0 : std::max(static_cast<Word>(hash_text(name)), Word{1});
}

Datum Datum::text(SharedString text) {
  Datum made;
  made.sort = Sort::text;
  made.word = 0;
  made.data.emplace(std::move(text));
  return made;
}

Datum Datum::list(std::span<const Entity> entities) {
  Datum made;
  made.sort = Sort::list;
  made.data = Value::array(std::vector<Value>(entities.begin(), entities.end()));
  return made;
}

Datum Datum::of(const Value& value) {
  if (value.is_number()) {
    return value.as_number();
  }
  if (value.is_boolean()) {
    return value.as_boolean();
  }
  if (value.is_entity() || value.is_null()) {
    return value.as_entity();
  }
  if (value.is_string()) {
    return text(value.as_shared_string());
  }
  // A script's state has {"$vec3": [1, 2, 3]}.
  if (const auto members = value.members();
      members.size() == 1 && members[0].key.view().starts_with('$')) {
    return of(members[0].value);
  }
  if (const auto items = value.items();
      items.size() == 3 && std::ranges::all_of(items, &Value::is_number)) {
    const auto part = [&](std::size_t axis) { return static_cast<float>(items[axis].as_number()); };
    return Vec3{part(0), part(1), part(2)};
  }
  Datum made;
  made.sort = value.is_array() ? Sort::list : Sort::map;
  made.data = value;
  const auto is_tagged = [](const Value& item) { return item.find(entity_tag) != nullptr; };
  if (std::ranges::any_of(value.items(), is_tagged)) {
    made.data = Value::array();
    for (const Value& item : value.items()) {
      made.data->push(is_tagged(item) ? item[entity_tag] : item);
    }
  }
  return made;
}

Datum Datum::of(const Type& type, const void* object) {
  switch (type.kind) {
    case TypeKind::boolean:
      return *static_cast<const bool*>(object);
    case TypeKind::float32:
      return double{*static_cast<const float*>(object)};
    case TypeKind::float64:
      return *static_cast<const double*>(object);
    case TypeKind::vec3:
      return *static_cast<const Vec3*>(object);
    case TypeKind::entity:
      return *static_cast<const Entity*>(object);
    case TypeKind::value:
      return of(*static_cast<const Value*>(object));
    case TypeKind::optional:
      return type.items(object).count > 0 ? of(*type.element, type.items(object).data) : Datum();
    default:
      return of(orrery::to_value(type, object));
  }
}

Word Datum::as_word() const {
  return sort == Sort::text && word != 0 ? word : word_of(as_text());
}

Datum Datum::as_list() const {
  Datum made;
  made.sort = Sort::list;
  made.data = sort == Sort::list || sort == Sort::vector ? to_value() : Value::array();
  return made;
}

Value Datum::to_value() const {
  switch (sort) {
    case Sort::flag:
      return number != 0;
    case Sort::number:
      if (std::abs(number) < 0x1p53 && number == std::floor(number)) {
        return static_cast<std::int64_t>(number);
      }
      // One that was read from a float is written as that was: 0.1, and not 0.10000000149.
      return static_cast<float>(number) == number ? Value(static_cast<float>(number))
                                                  : Value(number);
    case Sort::vector:
      return orrery::to_value(vector);
    case Sort::entity:
      return entity;
    default:
      return data.value_or(Value());
  }
}

bool Datum::operator==(const Datum& other) const {
  if (sort != other.sort) {
    return false;
  }
  switch (sort) {
    case Sort::nothing:
      return true;
    case Sort::flag:
    case Sort::number:
      return number == other.number ||
             (std::abs(number) < 0x1p24 && std::abs(other.number) < 0x1p24 &&
              static_cast<float>(number) == static_cast<float>(other.number));
    case Sort::vector:
      return vector == other.vector;
    case Sort::entity:
      return entity == other.entity;
    default:
      return data == other.data;
  }
}

Shape Shape::of(const Type& type, std::string_view vocabulary) {
  switch (type.kind) {
    case TypeKind::boolean:
      return {Sort::flag};
    case TypeKind::vec3:
      return {Sort::vector};
    case TypeKind::entity:
      return {Sort::entity};
    case TypeKind::enumeration:
      return {Sort::text, &type};
    case TypeKind::string:
    case TypeKind::asset:
    case TypeKind::blob:
      return {Sort::text, nullptr, vocabulary};
    case TypeKind::vec2:
    case TypeKind::vec4:
    case TypeKind::quaternion:
    case TypeKind::color:
    case TypeKind::array:
      return {Sort::list, &type, vocabulary};
    case TypeKind::optional:
      return of(*type.element, vocabulary);
    case TypeKind::structure:
      return {Sort::map, &type};
    case TypeKind::value:
      return {};
    default:
      return {Sort::number};
  }
}

}  // namespace orrery::logic
