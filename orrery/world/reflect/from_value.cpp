#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/detail/access.hpp>
#include <orrery/world/reflect/verbatim.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace orrery {
namespace {

using detail::as;

/// Where a value is going. Places chain up the stack, and become text only for an error.
struct Place {
  const Place* parent = nullptr;
  std::string_view name;  ///< Empty for an item of an array.
  std::size_t index = 0;
  const Field* field = nullptr;  ///< Whose range applies.

  [[nodiscard]] std::string text() const {
    if (parent == nullptr) {
      return std::string(name);
    }
    return name.empty() ? format_text("{}[{}]", parent->text(), index)
                        : format_text("{}.{}", parent->text(), name);
  }
};

/// A script's values are written like {"$vec3": [x, y, z]} where nothing says what they are.
const Value& untagged(const Value& value) {
  const bool tagged = value.members().size() == 1 && value.members()[0].key.view().starts_with('$');
  return tagged ? value.members()[0].value : value;
}

Failure wrong_type(const Place& place, std::string_view wanted, std::string_view example,
                   const Value& value) {
  return fail("wrong_type", "{} must be {}, not {}", place.text(), wanted, value.describe())
      .hint(format_text("Write it like {}.", example))
      .at_line(value.line());
}

Result<> check_range(const Place& place, double number, const Value& value) {
  const Field* field = place.field;
  if (field == nullptr) {
    return {};
  }
  const bool low = field->minimum_excluded ? number <= field->minimum : number < field->minimum;
  if (!low && number <= field->maximum) {
    return {};
  }
  const std::string_view below = field->minimum_excluded ? "above" : "at least";
  // A limit that was given as a float is shown as one: 1.6, and not 1.600000023841858.
  const double limit = low ? field->minimum : field->maximum;
  const auto single = static_cast<float>(limit);
  const std::string wanted =
      format_text("{} {}", low ? below : "at most",
                  double{single} == limit && std::abs(limit) < 1e3 ? format_text("{}", single)
                                                                   : format_text("{}", limit));
  return fail("out_of_range", "{} must be {}, not {}", place.text(), wanted, value.describe())
      .hint(format_text("Use a value that is {}. {}: {}", wanted, field->name, field->doc))
      .at_line(value.line());
}

template <class Real>
Result<> read_real(const Place& place, Real& real, const Value& value) {
  if (!value.is_number()) {
    return wrong_type(place, "a number", "1.5", value);
  }
  if (!(std::abs(value.as_number()) <= std::numeric_limits<Real>::max())) {
    return fail("out_of_range", "{} must be a finite {}, not {}", place.text(),
                type_of<Real>().name, value.describe())
        .hint("Look for a division by zero, or a number that is far too large.")
        .at_line(value.line());
  }
  real = static_cast<Real>(value.as_number());
  // A float is judged as it will be written, or a saved 0.1f could be refused for exceeding 0.1.
  const bool inside =
      place.field != nullptr && real > place.field->minimum && real < place.field->maximum;
  return inside ? Result<>() : check_range(place, Value(real).as_number(), value);
}

template <class Integer>
Result<> read_integer(const Place& place, Integer& integer, const Value& value) {
  const std::string_view digits = value.as_string();
  const auto whole = value.to_integer();
  if (whole && std::in_range<Integer>(*whole)) {
    integer = static_cast<Integer>(*whole);
  } else if (value.kind() == Value::Kind::big_integer &&
             std::in_range<Integer>(*value.to_unsigned())) {
    integer = static_cast<Integer>(*value.to_unsigned());
  } else if (const auto [end, error] = std::from_chars(digits.begin(), digits.end(), integer);
             sizeof(Integer) < 8 || error != std::errc() || end != digits.end()) {
    using Limits = std::numeric_limits<Integer>;
    ORRERY_TRY(whole ? check_range(place, value.as_number(), value) : Result<>());
    return wrong_type(place,
                      format_text("a whole number from {} to {}", Limits::min(), Limits::max()),
                      "3", value);
  }
  return check_range(place, static_cast<double>(integer), value);
}

Result<> read_floats(const Place& place, const Type& type, void* object, const Value& value) {
  constexpr std::string_view examples[] = {"[x, y]", "[x, y, z]", "[x, y, z, w]"};
  const bool color = type.kind == TypeKind::color;
  const std::size_t count = type.size / sizeof(float);
  const auto items = untagged(value).items();
  if (items.size() != count && !(color && items.size() == 3)) {
    return wrong_type(place, color ? "3 or 4 numbers" : format_text("{} numbers", count),
                      color ? "[r, g, b, a]" : examples[count - 2], value);
  }
  float parts[4] = {1, 1, 1, 1};
  for (std::size_t i = 0; i < items.size(); ++i) {
    ORRERY_TRY(read_real({&place, {}, i, place.field}, parts[i], items[i]));
  }
  std::memcpy(object, parts, type.size);
  return {};
}

Result<> read_rotation(const Place& place, Quat& rotation, const Value& value) {
  ORRERY_TRY(read_floats(place, type_of<Quat>(), &rotation, value));
  const std::optional<Quat> unit = as_rotation(rotation);
  if (!unit) {
    return fail("out_of_range", "{} is not a rotation, because its length is far from 1",
                place.text())
        .hint("A rotation is a quaternion [x, y, z, w]; none at all is [0, 0, 0, 1].")
        .at_line(value.line());
  }
  rotation = *unit;
  return {};
}

Result<> read_enumerator(const Place& place, const Type& type, std::uint8_t& number,
                         const Value& value) {
  const auto found = std::ranges::find(type.enumerators, value.as_string());
  if (found == type.enumerators.end()) {
    const std::vector<std::string_view> names(type.enumerators.begin(), type.enumerators.end());
    return fail("unknown_value", "{} cannot be {}", place.text(), value.describe())
        .hint(suggest(value.is_string() ? value.as_string() : "?", names))
        .at_line(value.line());
  }
  number = static_cast<std::uint8_t>(found - type.enumerators.begin());
  return {};
}

Result<> read_text(const Place& place, SharedString& text, const Value& value,
                   std::string_view example) {
  if (!value.is_string() || !is_valid_utf8(value.as_string())) {
    return wrong_type(place, "a string in UTF-8", example, value);
  }
  text = value.as_shared_string();
  return {};
}

Result<> read_blob(const Place& place, Blob& blob, const Value& value) {
  const std::string_view digits = value.as_string();
  std::vector<std::byte> bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2) {
    if (const auto byte = parse_unsigned(digits.substr(at, 2), 16)) {
      bytes.push_back(static_cast<std::byte>(*byte));
    }
  }
  if (!value.is_string() || bytes.size() * 2 != digits.size()) {
    return wrong_type(place, "pairs of hexadecimal digits", "\"00ff\"", value);
  }
  blob = std::move(bytes);
  return {};
}

Result<Entity> read_reference(const Place& place, const Value& value, EntityReader read_entity) {
  const Value* tagged = detail::tagged_entity(value);
  const Value& reference = tagged != nullptr ? *tagged : value;
  if (reference.is_null()) {
    return Entity();
  }
  if (!reference.is_string() && !reference.is_entity()) {
    return wrong_type(place, "a handle, an id or a name", R"("7v1" or "Crate")", value);
  }
  Result<Entity> entity = read_entity(reference);
  return entity ? entity : fail(entity.error()).within(place.text()).at_line(value.line());
}

Result<> merge_value(const Place& place, Value& stored, const Value& value,
                     EntityReader read_entity) {
  ORRERY_TRY_ASSIGN(Value given,
                    detail::replace_entities(value, [&](const Value& reference) -> Result<Value> {
                      return read_reference(place, reference, read_entity);
                    }));
  if (!stored.is_object() || !given.is_object()) {
    stored = std::move(given);
    return {};
  }
  for (const Member& member : given.members()) {
    if (member.value.is_null()) {
      stored.erase(member.key.view());
    } else {
      stored.set(member.key.view(), member.value);
    }
  }
  return {};
}

Result<> read(const Place& place, const Type& type, void* object, const Value& value,
              EntityReader read_entity);

Result<> read_array(const Place& place, const Type& type, void* object, const Value& value,
                    EntityReader read_entity) {
  // An empty Lua table arrives as an object.
  if (!value.is_array() && value != Value::object()) {
    return wrong_type(place, "an array", "[...]", value);
  }
  std::byte* items = type.reset(object, value.items().size());
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    ORRERY_TRY(read({&place, {}, i, place.field}, *type.element, items + i * type.element->size,
                    value.items()[i], read_entity));
  }
  return {};
}

Result<> run_check(const Type& type, const void* object, const Value& value) {
  const Result<> checked = type.check != nullptr ? type.check(object) : Result<>();
  return checked ? checked : fail(checked.error()).at_line(value.line());
}

Result<> read_structure(const Place& place, const Type& type, void* object, const Value& value,
                        EntityReader read_entity) {
  if (!value.is_object()) {
    return wrong_type(
        place, "an object",
        type.fields.empty() ? "{}" : format_text(R"({{"{}": ...}})", type.fields[0].name), value);
  }
  for (const Member& member : value.members()) {
    const Result<const Field*> found = type.field(member.key.view());
    if (!found) {
      return fail(found.error()).at_line(member.value.line());
    }
    const Field& field = **found;
    ORRERY_TRY(read({&place, field.name, 0, &field}, *field.type, field.in(object), member.value,
                    read_entity));
  }
  for (const Field& field : type.fields) {
    if (field.required && value[field.name].is_null()) {
      return fail("missing_field", "{} needs '{}'", place.text(), field.name)
          .hint(format_text("Add '{}'. {}", field.name, field.doc))
          .at_line(value.line());
    }
  }
  return run_check(type, object, value);
}

Result<> read(const Place& place, const Type& type, void* object, const Value& value,
              EntityReader read_entity) {
  switch (type.kind) {
    case TypeKind::boolean:
      as<bool>(object) = value.as_boolean();
      return value.is_boolean() ? Result<>() : wrong_type(place, "true or false", "true", value);
    case TypeKind::int32:
      return read_integer(place, as<std::int32_t>(object), value);
    case TypeKind::uint32:
      return read_integer(place, as<std::uint32_t>(object), value);
    case TypeKind::int64:
      return read_integer(place, as<std::int64_t>(object), value);
    case TypeKind::uint64:
      return read_integer(place, as<std::uint64_t>(object), value);
    case TypeKind::float32:
      return read_real(place, as<float>(object), value);
    case TypeKind::float64:
      return read_real(place, as<double>(object), value);
    case TypeKind::vec2:
    case TypeKind::vec3:
    case TypeKind::vec4:
    case TypeKind::color:
      return read_floats(place, type, object, value);
    case TypeKind::quaternion:
      return read_rotation(place, as<Quat>(object), value);
    case TypeKind::entity:
      return read_reference(place, value, read_entity).transform([&](Entity entity) {
        as<Entity>(object) = entity;
      });
    case TypeKind::enumeration:
      return read_enumerator(place, type, as<std::uint8_t>(object), value);
    case TypeKind::string:
      return read_text(place, as<SharedString>(object), value, "\"text\"");
    case TypeKind::asset:
      return read_text(place, as<AssetRef>(object).path, untagged(value), "\"assets/ship.glb\"");
    case TypeKind::blob:
      return read_blob(place, as<Blob>(object), untagged(value));
    case TypeKind::value:
      if (&type == &type_of<Verbatim>()) {
        as<Verbatim>(object).value = value;
        return {};
      }
      return merge_value(place, as<Value>(object), value, read_entity);
    case TypeKind::array:
      return read_array(place, type, object, value, read_entity);
    case TypeKind::optional: {
      std::byte* item = type.reset(object, value.is_null() ? 0 : 1);
      return item != nullptr ? read(place, *type.element, item, value, read_entity) : Result<>();
    }
    case TypeKind::structure:
      return read_structure(place, type, object,
                            &type == &type_of<Affine>() ? untagged(value) : value, read_entity);
  }
  ORRERY_UNREACHABLE("every kind is handled");
}

}  // namespace

Result<Entity> ReadHandle::operator()(const Value& value) const {
  if (const auto entity = value.is_entity() ? value.as_entity() : parse_entity(value.as_string())) {
    return *entity;
  }
  return fail("unknown_entity", "{} is not a handle", value.describe())
      .hint("A handle looks like \"7v1\".");
}

Result<> from_value(const Type& type, void* object, const Value& value, EntityReader read_entity) {
  return read({.name = type.name}, type, object, value, read_entity);
}

Result<> field_from_value(const Type& owner, const Field& field, void* object, const Value& value,
                          EntityReader read_entity) {
  const Place root{.name = owner.name};
  ORRERY_TRY(
      read({&root, field.name, 0, &field}, *field.type, field.in(object), value, read_entity));
  return run_check(owner, object, value);
}

}  // namespace orrery
