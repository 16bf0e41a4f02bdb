#include <orrery/base/core/hash.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/detail/access.hpp>

#include <algorithm>
#include <cstring>

namespace orrery {
namespace {

using detail::as;

/// The hash of a string, an asset, a value or a container.
std::uint64_t hash_contents(const Type& type, const void* object) {
  switch (type.kind) {
    case TypeKind::string:
      return hash_text(as<SharedString>(object).view());
    case TypeKind::asset:
      return hash_text(as<AssetRef>(object).path.view());
    case TypeKind::value:
      return as<Value>(object).hash();
    default:
      const Items items = type.items(object);
      return type.element != nullptr ? hash_objects(*type.element, items.data, items.count)
                                     : hash_bytes({items.data, items.count});
  }
}

/// Appends one field of every row, and then the next field, so the description is walked once.
void pack(std::vector<std::byte>& bytes, const Type& type, const std::byte* first,
          std::size_t stride, std::size_t count) {
  if (type.kind == TypeKind::structure && !type.packed) {
    for (const Field& field : type.fields) {
      pack(bytes, *field.type, first + field.offset, stride, count);
    }
    return;
  }
  const std::size_t width = type.packed ? type.size : sizeof(std::uint64_t);
  std::size_t at = bytes.size();
  bytes.resize(at + width * count);
  for (std::size_t row = 0; row < count && width > 0; ++row, at += width) {
    const std::byte* object = first + row * stride;
    const std::uint64_t hash = type.packed ? 0 : hash_contents(type, object);
    std::memcpy(&bytes[at], type.packed ? static_cast<const void*>(object) : &hash, width);
  }
}

/// What a Shared container costs beside its contents.
constexpr std::size_t box_bytes = 64;

std::size_t value_bytes(const Value& value) {
  std::size_t bytes =
      value.kind() >= Value::Kind::string ? box_bytes + value.as_string().size() : 0;
  for (const Value& item : value.items()) {
    bytes += sizeof item + value_bytes(item);
  }
  for (const Member& member : value.members()) {
    bytes += sizeof member + box_bytes + value_bytes(member.value);
  }
  return bytes;
}

std::string join(std::string_view path, std::string_view key) {
  return path.empty() ? std::string(key) : format_text("{}.{}", path, key);
}

/// Vectors are reported whole, so arrays are entered only if they hold more than numbers.
void visit_values(std::string_view path, const Value& a, const Value& b, DifferenceVisitor visit) {
  if (a == b) {
    return;
  }
  bool found = false;
  const auto enter = [&](const std::string& inner, const Value& from, const Value& to) {
    found |= from != to;
    visit_values(inner, from, to, visit);
  };
  if (a.is_object() && b.is_object()) {
    for (const Member& member : a.members()) {
      enter(join(path, member.key.view()), member.value, b[member.key.view()]);
    }
    for (const Member& member : b.members()) {
      if (a.find(member.key.view()) == nullptr) {
        enter(join(path, member.key.view()), Value(), member.value);
      }
    }
  } else if (a.items().size() == b.items().size() &&
             !std::ranges::all_of(a.items(), &Value::is_number)) {
    for (std::size_t i = 0; i < a.items().size(); ++i) {
      enter(format_text("{}[{}]", path, i), a.items()[i], b.items()[i]);
    }
  }
  if (!found) {
    visit(path, a, b);
  }
}

Result<> visit_field_assets(const Field& field, const Type& type, const void* object,
                            FunctionRef<Result<>(const Field&, const AssetRef&)> visit) {
  if (type.kind == TypeKind::asset) {
    return visit(field, as<AssetRef>(object));
  }
  const Items items =
      type.element != nullptr && !type.element->trivial ? type.items(object) : Items();
  for (std::size_t i = 0; i < items.count; ++i) {
    ORRERY_TRY(
        visit_field_assets(field, *type.element, items.data + i * type.element->size, visit));
  }
  return visit_assets(type, object, visit);
}

}  // namespace

std::uint64_t hash_objects(const Type& type, const void* objects, std::size_t count) {
  const auto* first = static_cast<const std::byte*>(objects);
  if (type.packed || count == 0) {
    return hash_bytes({first, count * type.size}, count);
  }
  std::vector<std::byte> bytes;
  bytes.reserve(count * type.size);
  pack(bytes, type, first, type.size, count);
  return hash_bytes(bytes, count);
}

bool same_object(const Type& type, const void* a, const void* b) {
  if (type.packed) {
    return type.size == 0 || std::memcmp(a, b, type.size) == 0;
  }
  switch (type.kind) {
    case TypeKind::string:
      return as<SharedString>(a) == as<SharedString>(b);
    case TypeKind::asset:
      return as<AssetRef>(a) == as<AssetRef>(b);
    case TypeKind::value:
      return as<Value>(a) == as<Value>(b);
    case TypeKind::blob:
      return std::ranges::equal(as<Blob>(a), as<Blob>(b));
    case TypeKind::structure:
      return std::ranges::all_of(type.fields, [&](const Field& field) {
        return same_object(*field.type, field.in(a), field.in(b));
      });
    default:
      const Items left = type.items(a);
      const Items right = type.items(b);
      bool same = left.count == right.count;
      for (std::size_t i = 0; same && i < left.count && left.data != right.data; ++i) {
        same = same_object(*type.element, left.data + i * type.element->size,
                           right.data + i * type.element->size);
      }
      return same;
  }
}

void visit_differences(const Type& type, const void* a, const void* b, DifferenceVisitor visit) {
  if (!same_object(type, a, b)) {
    visit_values("", to_value(type, a), to_value(type, b), visit);
  }
}

std::size_t owned_bytes(const Type& type, const void* objects, std::size_t count) {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < count && !type.trivial; ++i) {
    const void* object = static_cast<const std::byte*>(objects) + i * type.size;
    if (type.items != nullptr) {
      const Items items = type.items(object);
      bytes += box_bytes + (type.element == nullptr
                                ? items.count
                                : items.count * type.element->size +
                                      owned_bytes(*type.element, items.data, items.count));
    } else if (type.kind != TypeKind::structure) {
      bytes +=
          value_bytes(type.kind == TypeKind::value ? as<Value>(object) : to_value(type, object));
    }
    for (const Field& field : type.fields) {
      bytes += owned_bytes(*field.type, field.in(object));
    }
  }
  return bytes;
}

Result<> visit_assets(const Type& type, const void* object,
                      FunctionRef<Result<>(const Field&, const AssetRef&)> visit) {
  for (const Field& field : type.fields) {
    if (!field.type->trivial) {
      ORRERY_TRY(visit_field_assets(field, *field.type, field.in(object), visit));
    }
  }
  return {};
}

}  // namespace orrery
