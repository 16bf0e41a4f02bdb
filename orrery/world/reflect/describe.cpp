#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/describe.hpp>

#include <atomic>

namespace orrery {

FieldDescriber& FieldDescriber::unit(std::string_view unit) {
  field_.unit = unit;
  return *this;
}

FieldDescriber& FieldDescriber::range(double minimum, double maximum) {
  return at_least(minimum).at_most(maximum);
}

FieldDescriber& FieldDescriber::at_least(double minimum) {
  field_.minimum = minimum;
  return *this;
}

FieldDescriber& FieldDescriber::at_most(double maximum) {
  field_.maximum = maximum;
  return *this;
}

FieldDescriber& FieldDescriber::above(double minimum) {
  field_.minimum_excluded = true;
  return at_least(minimum);
}

FieldDescriber& FieldDescriber::required() {
  field_.required = true;
  return *this;
}

FieldDescriber& FieldDescriber::asset(AssetKind kind) {
  field_.asset_kind = kind;
  return *this;
}

FieldDescriber& FieldDescriber::names(std::string_view vocabulary) {
  field_.vocabulary = vocabulary;
  return *this;
}

FieldDescriber& FieldDescriber::only_for(std::initializer_list<const char*> enumerators) {
  field_.only_for.assign_range(enumerators);
  return *this;
}

namespace detail {

Type::Lifetime trivial_lifetime() {
  return {.copy_construct =
              [](const Type& type, void* rows, const void* from, std::size_t count) {
                std::copy_n(static_cast<const std::byte*>(from), count * type.size,
                            static_cast<std::byte*>(rows));
              },
          .destroy = [](const Type&, void*, std::size_t) {}};
}

void TypeDescriber::name(std::string_view name, std::string_view doc, std::uint32_t version) {
  type_.name = name;
  type_.doc = doc;
  type_.version = version;
}

void TypeDescriber::values(std::initializer_list<std::string_view> names) {
  type_.kind = TypeKind::enumeration;
  type_.enumerators = {names.begin(), names.end()};
}

void TypeDescriber::primitive(std::string_view name, TypeKind kind, const Type* element) {
  type_.name = element != nullptr ? format_text("{}<{}>", name, element->name) : std::string(name);
  type_.kind = kind;
  type_.element = element;
}

FieldDescriber TypeDescriber::add_field(std::string_view name, std::string_view doc,
                                        const Type& (*type)(), std::ptrdiff_t offset) {
  ORRERY_ASSERT(type_.find_field(name) == nullptr, "a field is described once");
  return FieldDescriber(type_.fields.emplace_back(std::string(name), std::string(doc), &type(),
                                                  static_cast<std::uint32_t>(offset)));
}

void TypeDescriber::finish() {
  static std::atomic<std::uint32_t> next_index = 0;
  ORRERY_ASSERT(!type_.name.empty(), "describe() names its type");
  type_.index = next_index++;
  std::uint32_t packed_bytes = 0;
  for (const Field& field : type_.fields) {
    packed_bytes += field.type->packed ? field.type->size : 0;
  }
  type_.packed = type_.kind <= TypeKind::enumeration ||
                 (type_.kind == TypeKind::structure && packed_bytes == type_.size);
}

}  // namespace detail

void describe(Describer<bool>& type) {
  type.primitive("bool", TypeKind::boolean);
}
void describe(Describer<std::int32_t>& type) {
  type.primitive("int32", TypeKind::int32);
}
void describe(Describer<std::uint32_t>& type) {
  type.primitive("uint32", TypeKind::uint32);
}
void describe(Describer<std::int64_t>& type) {
  type.primitive("int64", TypeKind::int64);
}
void describe(Describer<std::uint64_t>& type) {
  type.primitive("uint64", TypeKind::uint64);
}
void describe(Describer<float>& type) {
  type.primitive("float", TypeKind::float32);
}
void describe(Describer<double>& type) {
  type.primitive("double", TypeKind::float64);
}
void describe(Describer<Vec2>& type) {
  type.primitive("vec2", TypeKind::vec2);
}
void describe(Describer<Vec3>& type) {
  type.primitive("vec3", TypeKind::vec3);
}
void describe(Describer<Vec4>& type) {
  type.primitive("vec4", TypeKind::vec4);
}
void describe(Describer<Quat>& type) {
  type.primitive("quat", TypeKind::quaternion);
}
void describe(Describer<Color>& type) {
  type.primitive("color", TypeKind::color);
}
void describe(Describer<Entity>& type) {
  type.primitive("entity", TypeKind::entity);
}
void describe(Describer<SharedString>& type) {
  type.primitive("string", TypeKind::string);
}
void describe(Describer<AssetRef>& type) {
  type.primitive("asset", TypeKind::asset);
}
void describe(Describer<Value>& type) {
  type.primitive("value", TypeKind::value);
}

void describe(Describer<Blob>& type) {
  type.primitive("blob", TypeKind::blob);
  type.container(
      [](const void* blob) {
        const auto bytes = static_cast<const Blob*>(blob)->view();
        return Items{bytes.data(), bytes.size()};
      },
      [](void* blob, std::size_t count) {
        std::vector<std::byte>& bytes = (*static_cast<Blob*>(blob) = Blob()).edit();
        bytes.resize(count);
        return bytes.data();
      });
}

void describe(Describer<Affine>& type) {
  type.name("Affine", "An affine map: where the three axes and the origin end up.");
  type.field("x", &Affine::x, "The X axis.");
  type.field("y", &Affine::y, "The Y axis.");
  type.field("z", &Affine::z, "The Z axis.");
  type.field("origin", &Affine::origin, "The origin.").unit("m");
}

}  // namespace orrery
