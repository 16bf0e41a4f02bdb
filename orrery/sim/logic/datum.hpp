#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::logic {

/// What a formula gives. Only a formula that has not run yet can be of the sort `any`.
enum class Sort : std::uint8_t { nothing, flag, number, vector, entity, text, list, map, any };

/// "a number"
std::string_view in_words(Sort sort);

/// A name as a number, which is the same in every file and every run. It is 0 for no name.
using Word = std::uint32_t;
Word word_of(std::string_view name);

/// A formula's value. Unlike a Value, it holds a vector without allocating.
struct Datum {
  Datum() = default;
  template <std::same_as<bool> Bool>
  Datum(Bool flag) : sort(Sort::flag), number(flag ? 1 : 0) {}
  /// A number or a vector that is not finite gives nothing, so none ever reaches the world.
  Datum(double value)
      : sort(__builtin_isfinite(value) != 0 ? Sort::number : Sort::nothing), number(value) {}
  Datum(Vec3 value) : sort(is_finite(value) ? Sort::vector : Sort::nothing), vector(value) {}
  Datum(Entity value) : sort(value ? Sort::entity : Sort::nothing), entity(value) {}
  template <class T>
  Datum(const std::optional<T>& value) : Datum(value ? Datum(*value) : Datum()) {}

  static Datum text(SharedString text);
  static Datum list(std::span<const Entity> entities);
  /// Three numbers in a list are a vector.
  static Datum of(const Value& value);
  static Datum of(const Type& type, const void* object);

  [[nodiscard]] bool is_nothing() const { return sort == Sort::nothing; }
  /// Each gives what stands for none if it is of another sort.
  [[nodiscard]] Entity as_entity() const { return sort == Sort::entity ? entity : Entity(); }
  [[nodiscard]] std::string_view as_text() const { return data ? data->as_string() : ""; }
  [[nodiscard]] Word as_word() const;
  /// A vector is a list of its three numbers.
  [[nodiscard]] Datum as_list() const;
  [[nodiscard]] std::span<const Value> items() const {
    return data ? data->items() : std::span<const Value>();
  }
  [[nodiscard]] double number_or(double fallback) const {
    return sort == Sort::number || sort == Sort::flag ? number : fallback;
  }

  [[nodiscard]] Value to_value() const;
  /// Numbers that are the same as floats are equal, so a field that was set to 0.1 equals 0.1.
  bool operator==(const Datum& other) const;

  Sort sort = Sort::nothing;
  union {
    double number = 0;
    Vec3 vector;
    Entity entity;
    Word word;  ///< Of text, or 0 if it has not been worked out.
  };
  std::optional<Value> data;  ///< Of text, a list or a map.
};

/// What is known of a value before there is one.
struct Shape {
  Sort sort = Sort::any;
  const Type* type = nullptr;   ///< Of a map that is a struct, an enumeration's text, or a list.
  std::string_view vocabulary;  ///< Of text that is one of the game's names.

  static Shape of(const Type& type, std::string_view vocabulary = {});
};

}  // namespace orrery::logic
