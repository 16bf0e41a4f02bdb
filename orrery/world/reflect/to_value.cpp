#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/detail/access.hpp>

#include <cstring>

namespace orrery {
namespace {

using detail::as;

/// JavaScript rounds a larger number without a word.
template <class Integer>
Value wide_integer(Integer integer) {
  constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
  const bool exact = std::cmp_less_equal(integer, largest_exact) &&
                     std::cmp_greater_equal(integer, -largest_exact);
  return exact ? Value(integer) : Value(std::to_string(integer));
}

Value floats(const Type& type, const void* object) {
  float parts[4];
  std::memcpy(parts, object, type.size);
  const std::span used(parts, type.size / sizeof(float));
  return Value::array(std::vector<Value>(used.begin(), used.end()));
}

Value hexadecimal(const Blob& blob) {
  std::string text;
  for (const std::byte byte : blob) {
    text += "0123456789abcdef"[std::to_integer<int>(byte) >> 4];
    text += "0123456789abcdef"[std::to_integer<int>(byte) & 15];
  }
  return text;
}

Value container(const Type& type, const void* object, EntityWriter write_entity) {
  const Items items = type.items(object);
  std::vector<Value> values(items.count);
  for (std::size_t i = 0; i < items.count; ++i) {
    values[i] = to_value(*type.element, items.data + i * type.element->size, write_entity);
  }
  if (type.kind == TypeKind::optional) {
    return values.empty() ? Value() : values.front();
  }
  return Value::array(std::move(values));
}

Value structure(const Type& type, const void* object, EntityWriter write_entity) {
  std::vector<Member> members;
  members.reserve(type.fields.size());
  for (const Field& field : type.fields) {
    members.push_back({field.name, to_value(*field.type, field.in(object), write_entity)});
  }
  return Value::object(std::move(members));
}

/// A built-in may carry all that it is made from, after a question mark. That is derived, and long.
SharedString shown_path(const AssetRef& asset) {
  const std::string_view path = asset.path.view();
  return path.starts_with("builtin:") && path.contains('?') ? path.substr(0, path.find('?'))
                                                            : asset.path;
}

}  // namespace

Value to_value(const Type& type, const void* object, EntityWriter write_entity) {
  switch (type.kind) {
    case TypeKind::boolean:
      return as<bool>(object);
    case TypeKind::int32:
      return as<std::int32_t>(object);
    case TypeKind::uint32:
      return as<std::uint32_t>(object);
    case TypeKind::int64:
      return wide_integer(as<std::int64_t>(object));
    case TypeKind::uint64:
      return wide_integer(as<std::uint64_t>(object));
    case TypeKind::float32:
      return as<float>(object);
    case TypeKind::float64:
      return as<double>(object);
    case TypeKind::vec2:
    case TypeKind::vec3:
    case TypeKind::vec4:
    case TypeKind::quaternion:
    case TypeKind::color:
      return floats(type, object);
    case TypeKind::entity:
      return as<Entity>(object) ? write_entity(as<Entity>(object)) : Value();
    case TypeKind::enumeration:
      ORRERY_ASSERT(as<std::uint8_t>(object) < type.enumerators.size(), "every value has a name");
      return type.enumerators[as<std::uint8_t>(object)];
    case TypeKind::string:
      return as<SharedString>(object);
    case TypeKind::asset:
      return shown_path(as<AssetRef>(object));
    case TypeKind::blob:
      return hexadecimal(as<Blob>(object));
    case TypeKind::value:
      return *detail::replace_entities(
          as<Value>(object), [&](const Value& entity) -> Result<Value> {
            return entity.is_entity() ? write_entity(entity.as_entity()) : entity;
          });
    case TypeKind::array:
    case TypeKind::optional:
      return container(type, object, write_entity);
    case TypeKind::structure:
      return structure(type, object, write_entity);
  }
  ORRERY_UNREACHABLE("every kind is handled");
}

}  // namespace orrery
