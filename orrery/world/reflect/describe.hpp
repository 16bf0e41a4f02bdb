#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/math/affine.hpp>
#include <orrery/world/reflect/type.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <type_traits>

// A type is described once, by a function beside it:
//
//     struct Fuel {
//       float litres = 40;
//     };
//
//     void describe(Describer<Fuel>& type) {
//       type.name("Fuel", "What an engine has left to burn.");
//       type.field("litres", &Fuel::litres, "It stops at zero.").at_least(0);
//     }
//
// The struct's initialisers are the defaults. Describe every member: one that is left out is not
// hashed or saved.

namespace orrery {

template <class T>
const Type& type_of();

/// Adds to the description of the field that was just described.
class FieldDescriber {
 public:
  explicit FieldDescriber(Field& field) : field_(field) {}

  FieldDescriber& unit(std::string_view unit);
  FieldDescriber& range(double minimum, double maximum);
  FieldDescriber& at_least(double minimum);
  FieldDescriber& at_most(double maximum);
  FieldDescriber& above(double minimum);
  /// For a parameter of a command that has no default.
  FieldDescriber& required();
  FieldDescriber& asset(AssetKind kind);
  FieldDescriber& names(std::string_view vocabulary);
  FieldDescriber& only_for(std::initializer_list<const char*> enumerators);

 private:
  Field& field_;
};

namespace detail {

/// What Describer does that does not depend on its type.
class TypeDescriber {
 public:
  explicit TypeDescriber(Type& type) : type_(type) {}

  void name(std::string_view name, std::string_view doc, std::uint32_t version = 1);
  /// For an enumeration: the names of its values, from 0 up.
  void values(std::initializer_list<std::string_view> names);

  /// For the types that the engine understands by themselves.
  void primitive(std::string_view name, TypeKind kind, const Type* element = nullptr);

  /// Checks the description and works out what follows from it.
  void finish();

 protected:
  /// The type comes as a function, so that no description has the code for its first use inlined.
  FieldDescriber add_field(std::string_view name, std::string_view doc, const Type& (*type)(),
                           std::ptrdiff_t offset);
  Type& type() { return type_; }

 private:
  Type& type_;
};

}  // namespace detail

template <class T>
class Describer : public detail::TypeDescriber {
 public:
  using TypeDescriber::TypeDescriber;

  template <class Member, std::same_as<T> Owner>
  FieldDescriber field(std::string_view name, Member Owner::* member, std::string_view doc) {
    const auto offset = reinterpret_cast<const std::byte*>(&(sample_.*member)) -
                        reinterpret_cast<const std::byte*>(&sample_);
    return add_field(name, doc, type_of<Member>, offset);
  }

  /// Adds a rule over several fields. It runs whenever data from outside is read into a T.
  template <Result<> (*Check)(const T&)>
  void check() {
    type().check = [](const void* object) { return Check(*static_cast<const T*>(object)); };
  }

  void container(decltype(Type::items) items, decltype(Type::reset) reset) {
    type().items = items;
    type().reset = reset;
  }

 private:
  T sample_{};
};

void describe(Describer<bool>& type);
void describe(Describer<std::int32_t>& type);
void describe(Describer<std::uint32_t>& type);
void describe(Describer<std::int64_t>& type);
void describe(Describer<std::uint64_t>& type);
void describe(Describer<float>& type);
void describe(Describer<double>& type);
void describe(Describer<Vec2>& type);
void describe(Describer<Vec3>& type);
void describe(Describer<Vec4>& type);
void describe(Describer<Quat>& type);
void describe(Describer<Color>& type);
void describe(Describer<Affine>& type);
void describe(Describer<Entity>& type);
void describe(Describer<SharedString>& type);
void describe(Describer<AssetRef>& type);
void describe(Describer<Blob>& type);
void describe(Describer<Value>& type);

template <class T>
void describe(Describer<SharedArray<T>>& type) {
  type.primitive("array", TypeKind::array, &type_of<T>());
  type.container(
      [](const void* array) {
        const auto items = static_cast<const SharedArray<T>*>(array)->view();
        return Items{reinterpret_cast<const std::byte*>(items.data()), items.size()};
      },
      [](void* array, std::size_t count) {
        auto& items = *static_cast<SharedArray<T>*>(array) = std::vector<T>(count);
        return count > 0 ? reinterpret_cast<std::byte*>(items.edit().data()) : nullptr;
      });
}

template <class T>
void describe(Describer<std::optional<T>>& type) {
  type.primitive("optional", TypeKind::optional, &type_of<T>());
  type.container(
      [](const void* optional) {
        const auto& item = *static_cast<const std::optional<T>*>(optional);
        return item ? Items{reinterpret_cast<const std::byte*>(&*item), 1} : Items{};
      },
      [](void* optional, std::size_t count) {
        auto& item = *static_cast<std::optional<T>*>(optional);
        if (count > 0) {
          return reinterpret_cast<std::byte*>(&item.emplace());
        }
        item.reset();
        return static_cast<std::byte*>(nullptr);
      });
}

namespace detail {

/// The lifetime of all types that memcpy copies, but for their construction.
Type::Lifetime trivial_lifetime();

template <class T>
[[gnu::noinline, gnu::cold]] Type make_type() {
  static_assert(!std::is_enum_v<T> || sizeof(T) == 1, "give the enumeration the base std::uint8_t");
  Type type;
  type.size = std::is_empty_v<T> ? 0 : sizeof(T);
  type.alignment = alignof(T);
  type.trivial = std::is_trivially_copyable_v<T>;
  if constexpr (std::is_trivially_copyable_v<T>) {
    type.lifetime = trivial_lifetime();
  } else {
    type.lifetime.copy_construct = [](const Type&, void* rows, const void* from,
                                      std::size_t count) {
      std::uninitialized_copy_n(static_cast<const T*>(from), count, static_cast<T*>(rows));
    };
    type.lifetime.destroy = [](const Type&, void* rows, std::size_t count) {
      std::destroy_n(static_cast<T*>(rows), count);
    };
  }
  type.lifetime.construct = [](const Type&, void* rows, std::size_t count) {
    std::uninitialized_value_construct_n(static_cast<T*>(rows), count);
  };
  Describer<T> describer(type);
  describe(describer);
  describer.finish();
  return type;
}

}  // namespace detail

template <class T>
const Type& type_of() {
  if constexpr (std::is_const_v<T>) {
    return type_of<std::remove_const_t<T>>();
  } else {
    static const Type type = detail::make_type<T>();
    return type;
  }
}

}  // namespace orrery
