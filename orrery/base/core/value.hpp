#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/shared.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace orrery {

struct Member;

/// Data whose shape is known only at run time: a parsed file, a command's parameters, a script's
/// state. Copies share their contents until one is changed, so a Value can be a component's field.
/// Objects keep their members in the order they were set.
class Value {
 public:
  /// `big_integer` is for whole numbers from 2^63 to 2^64 - 1 only.
  enum class Kind : std::uint8_t {
    null,
    boolean,
    integer,
    big_integer,
    number,
    entity,
    string,
    array,
    object
  };

  Value() {}
  template <std::same_as<bool> Bool>
  Value(Bool boolean) : kind_(Kind::boolean), bits_(boolean) {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Value(Integer integer)
      : kind_(std::in_range<std::int64_t>(integer) ? Kind::integer : Kind::big_integer),
        bits_(static_cast<std::uint64_t>(integer)) {}
  Value(double number);
  /// Stores the shortest decimal that reads back as `number`: 0.1f is written 0.1.
  Value(float number);
  /// The null entity gives null.
  Value(Entity entity) : kind_(entity ? Kind::entity : Kind::null), bits_(entity.bits()) {}
  Value(SharedString text) : kind_(Kind::string), string_(std::move(text)) {}
  Value(std::string text) : Value(SharedString(std::move(text))) {}
  Value(std::string_view text) : Value(SharedString(text)) {}
  Value(const char* text) : Value(SharedString(text)) {}

  static Value array(std::vector<Value> items = {});
  static Value array(std::initializer_list<Value> items);
  /// The keys must differ from each other.
  static Value object(std::vector<Member> members);
  static Value object(std::initializer_list<Member> members = {});

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_boolean() const { return kind_ == Kind::boolean; }
  [[nodiscard]] bool is_number() const { return kind_ >= Kind::integer && kind_ <= Kind::number; }
  [[nodiscard]] bool is_entity() const { return kind_ == Kind::entity; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
  [[nodiscard]] bool is_array() const { return kind_ == Kind::array; }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }

  // Asked for another kind, these give false, zero or nothing, so that a chain such as
  // value["a"]["b"].items() needs one check at its end.
  [[nodiscard]] bool as_boolean() const { return is_boolean() && bits_ != 0; }
  [[nodiscard]] double as_number() const;
  /// A number that is whole and fits, whether it was written 3 or 3.0.
  [[nodiscard]] std::optional<std::int64_t> to_integer() const;
  [[nodiscard]] std::optional<std::uint64_t> to_unsigned() const;
  [[nodiscard]] Entity as_entity() const {
    return is_entity() ? Entity::from_bits(bits_) : Entity();
  }
  [[nodiscard]] std::string_view as_string() const { return is_string() ? string_.view() : ""; }
  [[nodiscard]] SharedString as_shared_string() const {
    return is_string() ? string_ : SharedString();
  }
  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] std::span<const Member> members() const;
  [[nodiscard]] const Value* find(std::string_view key) const;
  /// The member, or null.
  const Value& operator[](std::string_view key) const;

  /// Appends to an array.
  void push(Value item);
  /// Adds or replaces a member of an object.
  void set(std::string_view key, Value value);
  void erase(std::string_view key);

  /// The line of the text that this was parsed from, or 0. It is no part of the value.
  [[nodiscard]] int line() const { return line_; }
  void set_line(int line) { line_ = line; }

  /// For messages: "a string", "an array of 2", "3.5".
  [[nodiscard]] std::string describe() const;

  /// Exact: 1 and 1.0 differ, and so do objects whose members are in another order.
  bool operator==(const Value& other) const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  void take(Value& other);

  Kind kind_ = Kind::null;
  int line_ = 0;
  // NOLINTBEGIN(readability-identifier-naming): they are private, though a union's members are not.
  union {
    std::uint64_t bits_ = 0;
    SharedString string_;
    SharedArray<Value> items_;
    SharedArray<Member> members_;
  };
  // NOLINTEND(readability-identifier-naming)
};

struct Member {
  SharedString key;
  Value value;

  bool operator==(const Member&) const = default;
};

static_assert(sizeof(Value) == 16);

}  // namespace orrery
