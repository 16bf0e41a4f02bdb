// Values and entities for C++ scripts, over the C ABI.

#pragma once

#include "orrery_abi.h"
#include "orrery_math.hpp"

#include <exception>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace orrery::sdk {

/// What the engine throws. A script may catch it, and carry on.
class Error : public std::exception {
 public:
  explicit Error(const OrError& error)
      : code(error.code), message(error.message), hint(error.hint) {}
  [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

  std::string code, message, hint;
};

/// Ends the callback with an error, by throwing one.
[[noreturn]] void fail(const std::string& message, const std::string& hint = "");

struct Asset {
  std::string path;

  bool operator==(const Asset&) const = default;
};

struct Bytes {
  std::vector<uint8_t> data;

  bool operator==(const Bytes&) const = default;
};

class Value;

/// How a type becomes a Value and comes back. Specialise it for a type of your own.
template <class T>
struct Convert;

/// Any data. It is good until the callback returns, unless it is part of the state.
class Value {
 public:
  Value() = default;
  explicit Value(OrValue handle) : handle_(handle) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(std::string_view text);
  template <class T>
    requires requires { sizeof(Convert<T>); }
  Value(const T& value) : Value(Convert<T>::to_value(value)) {}

  static Value list(std::initializer_list<Value> items);
  /// A member whose value is null is left out.
  static Value map(std::initializer_list<std::pair<std::string_view, Value>> members);

  [[nodiscard]] OrKind kind() const;
  [[nodiscard]] bool is_null() const { return handle_.handle == 0; }
  /// Throws for another kind of value.
  template <class T>
  [[nodiscard]] T as() const {
    if constexpr (std::is_same_v<T, Value>) {
      return *this;
    } else {
      return Convert<T>::from_value(*this);
    }
  }
  /// A map's member, or null.
  Value operator[](const char* key) const;
  /// A map's keys and values.
  [[nodiscard]] std::vector<std::pair<Value, Value>> entries() const;

  [[nodiscard]] OrValue handle() const { return handle_; }

 private:
  OrValue handle_{};
};

class Entity {
 public:
  /// None.
  Entity() = default;
  explicit Entity(OrEntity handle) : handle_(handle) {}

  explicit operator bool() const { return handle_.generation != 0; }
  bool operator==(const Entity& other) const {
    return handle_.index == other.handle_.index && handle_.generation == other.handle_.generation;
  }

  [[nodiscard]] bool alive() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Entity parent() const;
  [[nodiscard]] std::vector<Entity> children() const;
  [[nodiscard]] Vec3 world_position() const;
  /// With its children, when this callback returns.
  void despawn() const;
  /// Moves it with no movement drawn in between.
  void teleport(Vec3 position) const;

  /// It refers to the component, and holds no copy. Using it throws if the entity has none.
  template <class Component>
  [[nodiscard]] Component get() const {
    return Component(*this);
  }
  template <class Component>
  [[nodiscard]] bool has() const {
    return has(Component::type_name);
  }
  /// Adds it, or merges a map of fields into it.
  template <class Component>
  Component add(Value fields = {}) const {
    add(Component::type_name, fields);
    return Component(*this);
  }
  template <class Component>
  void remove() const {
    remove(Component::type_name);
  }

  [[nodiscard]] OrEntity handle() const { return handle_; }

 private:
  [[nodiscard]] bool has(const char* component) const;
  void add(const char* component, Value fields) const;
  void remove(const char* component) const;

  OrEntity handle_{};
};

namespace detail {

Value make(OrKind kind, const void* data, size_t size);
const void* take(Value value, OrKind kind, size_t* size = nullptr);
Value call(const char* function, std::initializer_list<Value> arguments);
void read(Entity entity, const char* field, void* bytes, size_t size);
void write(Entity entity, const char* field, const void* bytes, size_t size);
int enumerator(Value name, std::initializer_list<std::string_view> names);
Value enumerator_name(int number, std::initializer_list<std::string_view> names);

template <class T>
T read(Entity entity, const char* field) {
  T value{};
  read(entity, field, &value, sizeof value);
  return value;
}

/// For a T whose bytes, as a `Stored`, are the kind's.
template <class T, OrKind Kind, class Stored = T>
struct Direct {
  static Value to_value(const T& value) {
    const auto stored = static_cast<Stored>(value);
    return make(Kind, &stored, sizeof stored);
  }
  static T from_value(Value value) {
    const Stored stored = *static_cast<const Stored*>(take(value, Kind));
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      if (!std::in_range<T>(stored)) {
        fail(std::to_string(stored) + " does not fit in its type");
      }
    }
    return static_cast<T>(stored);
  }
};

}  // namespace detail

template <class T>
  requires std::is_integral_v<T>
struct Convert<T> : detail::Direct<T, std::is_signed_v<T> ? OR_INT : OR_UINT,
                                   std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>> {};
template <>
struct Convert<bool> : detail::Direct<bool, OR_BOOL> {};
template <>
struct Convert<float> : detail::Direct<float, OR_NUMBER, double> {};
template <>
struct Convert<double> : detail::Direct<double, OR_NUMBER> {};
template <>
struct Convert<Vec2> : detail::Direct<Vec2, OR_VEC2> {};
template <>
struct Convert<Vec3> : detail::Direct<Vec3, OR_VEC3> {};
template <>
struct Convert<Vec4> : detail::Direct<Vec4, OR_VEC4> {};
template <>
struct Convert<Quat> : detail::Direct<Quat, OR_QUAT> {};
template <>
struct Convert<Color> : detail::Direct<Color, OR_COLOR> {};
template <>
struct Convert<Matrix> : detail::Direct<Matrix, OR_MATRIX> {};
template <>
struct Convert<Entity> : detail::Direct<Entity, OR_ENTITY> {};

template <>
struct Convert<std::string> {
  static Value to_value(const std::string& text) { return std::string_view(text); }
  static std::string from_value(Value value);
};

template <>
struct Convert<Asset> {
  static Value to_value(const Asset& asset);
  static Asset from_value(Value value);
};

template <>
struct Convert<Bytes> {
  static Value to_value(const Bytes& bytes);
  static Bytes from_value(Value value);
};

template <class T>
struct Convert<std::optional<T>> {
  static Value to_value(const std::optional<T>& item) { return item ? Value(*item) : Value(); }
  static std::optional<T> from_value(Value value) {
    return value.is_null() ? std::nullopt : std::optional<T>(value.as<T>());
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static Value to_value(const std::vector<T>& items) {
    const std::vector<Value> values(items.begin(), items.end());
    return detail::make(OR_LIST, values.data(), values.size());
  }
  static std::vector<T> from_value(Value value) {
    size_t count = 0;
    const auto* values = static_cast<const OrValue*>(detail::take(value, OR_LIST, &count));
    std::vector<T> items;
    for (size_t i = 0; i < count; ++i) {
      items.push_back(Value(values[i]).as<T>());
    }
    return items;
  }
};

}  // namespace orrery::sdk
