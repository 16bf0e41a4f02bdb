// A type gets its index only when it is interned. Worlds keep tables as long as the largest index,
// so a declaration that is merely checked, or that is seen again, must not use one up.

#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/runtime_type.hpp>

#include <cstring>
#include <deque>
#include <map>
#include <mutex>

namespace orrery {
namespace {

/// How an enumeration or a bool is stored in a list. A std::vector<bool> has no items to point at.
enum class OneByte : std::uint8_t {};

void describe(Describer<OneByte>& type) {
  type.name("byte", "");
  type.values({});
}

template <class... Elements>
const Type* find_array_of(const Type& element) {
  for (const Type* array : {&type_of<SharedArray<Elements>>()...}) {
    if (array->element == &element) {
      return array;
    }
  }
  return nullptr;
}

void copy_rows(const Type& type, void* rows, const void* from, std::size_t count) {
  if (type.size == 0 || count == 0) {
    return;
  }
  std::memcpy(rows, from, count * type.size);
  for (const Field& field : type.fields) {
    for (std::size_t row = 0; row < count && !field.type->trivial; ++row) {
      field.type->copy_construct(field.in(static_cast<std::byte*>(rows) + row * type.size),
                                 field.in(static_cast<const std::byte*>(from) + row * type.size),
                                 1);
    }
  }
}

void construct_rows(const Type& type, void* rows, std::size_t count) {
  for (std::size_t row = 0; row < count; ++row) {
    copy_rows(type, static_cast<std::byte*>(rows) + row * type.size, type.prototype, 1);
  }
}

void destroy_rows(const Type& type, void* rows, std::size_t count) {
  for (const Field& field : type.fields) {
    for (std::size_t row = 0; row < count && !field.type->trivial; ++row) {
      field.type->destroy(field.in(static_cast<std::byte*>(rows) + row * type.size), 1);
    }
  }
}

std::uint32_t rounded_up(std::uint32_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

struct RuntimeStruct::Parts {
  Type type;
  std::deque<Type> field_types;
  std::vector<Object> defaults;  ///< By field. They must go before their types do.
  std::vector<std::byte> prototype;

  void finish() {
    type.size = rounded_up(type.size, type.alignment);
    // One byte more, so that a tag has a prototype too.
    prototype.resize(type.size + 1);
    for (std::size_t i = 0; i < defaults.size(); ++i) {
      const Field& field = type.fields[i];
      field.type->copy_construct(field.in(prototype.data()), defaults[i].data(), 1);
    }
    type.prototype = prototype.data();
    for (Type& field_type : field_types) {
      detail::TypeDescriber(field_type).finish();
    }
    detail::TypeDescriber(type).finish();
  }
};

RuntimeStruct::RuntimeStruct(std::string_view name, std::string_view doc, std::uint32_t version)
    : parts_(std::make_unique<Parts>()) {
  detail::TypeDescriber(parts_->type).name(name, doc, version);
  parts_->type.trivial = true;
  parts_->type.lifetime = {construct_rows, copy_rows, destroy_rows};
}

RuntimeStruct::RuntimeStruct(RuntimeStruct&&) noexcept = default;
RuntimeStruct& RuntimeStruct::operator=(RuntimeStruct&&) noexcept = default;
RuntimeStruct::~RuntimeStruct() = default;

const Type& RuntimeStruct::enumeration(std::string_view name, std::vector<std::string> values) {
  ORRERY_ASSERT(!values.empty() && values.size() <= 256, "an enumeration is one byte");
  Type& made = parts_->field_types.emplace_back(type_of<OneByte>());
  made.name = name;
  made.enumerators = std::move(values);
  return made;
}

const Type& RuntimeStruct::list_of(const Type& element) {
  if (element.kind == TypeKind::boolean || element.kind == TypeKind::enumeration) {
    Type& made = parts_->field_types.emplace_back(type_of<SharedArray<OneByte>>());
    detail::TypeDescriber(made).primitive("array", TypeKind::array, &element);
    return made;
  }
  const Type* array =
      find_array_of<std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double, Vec2,
                    Vec3, Vec4, Quat, Color, Affine, Entity, SharedString, AssetRef, Blob, Value>(
          element);
  ORRERY_ASSERT(array != nullptr, "there is a list of this type");
  return *array;
}

void RuntimeStruct::add_field(Field field, Object initial) {
  Type& type = parts_->type;
  ORRERY_ASSERT(&initial.type() == field.type, "the default has the field's type");
  ORRERY_ASSERT(field.type->alignment <= alignof(std::max_align_t), "the prototype is aligned");
  field.offset = rounded_up(type.size, field.type->alignment);
  type.size = field.offset + field.type->size;
  type.alignment = std::max(type.alignment, field.type->alignment);
  type.trivial = type.trivial && field.type->trivial;
  type.fields.push_back(std::move(field));
  parts_->defaults.push_back(std::move(initial));
}

const Type& RuntimeStruct::intern(std::string key) && {
  struct Interned {
    std::mutex mutex;
    std::map<std::string, std::unique_ptr<Parts>> by_key;
  };
  // Never destroyed, since a world may outlive the statics.
  static Interned& interned = *new Interned;
  const std::scoped_lock lock(interned.mutex);
  std::unique_ptr<Parts>& kept = interned.by_key[std::move(key)];
  if (kept == nullptr) {
    kept = std::move(parts_);
    kept->finish();
  }
  return kept->type;
}

}  // namespace orrery
