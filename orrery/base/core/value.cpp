#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <memory>

namespace orrery {
namespace {

double shortest_decimal(float number) {
  if (std::abs(number) < 0x1p24F && number == std::trunc(number)) {
    return number;
  }
  char digits[32];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), number).ptr;
  double decimal = 0;
  std::from_chars(digits, end, decimal);
  // Rounding twice, to double and then to float, can land on a neighbour.
  return static_cast<float>(decimal) == number ? decimal : number;
}

}  // namespace

Value::Value(double number) : kind_(Kind::number), bits_(std::bit_cast<std::uint64_t>(number)) {}

Value::Value(float number) : Value(shortest_decimal(number)) {}

Value Value::array(std::vector<Value> items) {
  Value value;
  value.kind_ = Kind::array;
  std::construct_at(&value.items_, std::move(items));
  return value;
}

Value Value::array(std::initializer_list<Value> items) {
  return array(std::vector(items));
}

Value Value::object(std::vector<Member> members) {
  Value value;
  value.kind_ = Kind::object;
  std::construct_at(&value.members_, std::move(members));
  return value;
}

Value Value::object(std::initializer_list<Member> members) {
  return object(std::vector(members));
}

Value::Value(const Value& other) : kind_(other.kind_), line_(other.line_) {
  if (is_string()) {
    std::construct_at(&string_, other.string_);
  } else if (is_array()) {
    std::construct_at(&items_, other.items_);
  } else if (is_object()) {
    std::construct_at(&members_, other.members_);
  } else {
    bits_ = other.bits_;
  }
}

Value::Value(Value&& other) noexcept {
  take(other);
}

Value& Value::operator=(Value other) noexcept {
  const Value old(std::move(*this));
  take(other);
  return *this;
}

/// This value must own nothing.
void Value::take(Value& other) {
  kind_ = other.kind_;
  line_ = other.line_;
  if (is_string()) {
    std::construct_at(&string_, std::move(other.string_));
  } else if (is_array()) {
    std::construct_at(&items_, std::move(other.items_));
  } else if (is_object()) {
    std::construct_at(&members_, std::move(other.members_));
  } else {
    bits_ = other.bits_;
  }
}

Value::~Value() {
  if (is_string()) {
    std::destroy_at(&string_);
  } else if (is_array()) {
    std::destroy_at(&items_);
  } else if (is_object()) {
    std::destroy_at(&members_);
  }
}

double Value::as_number() const {
  switch (kind_) {
    case Kind::integer:
      return static_cast<double>(static_cast<std::int64_t>(bits_));
    case Kind::big_integer:
      return static_cast<double>(bits_);
    case Kind::number:
      return std::bit_cast<double>(bits_);
    default:
      return 0;
  }
}

std::optional<std::int64_t> Value::to_integer() const {
  if (kind_ == Kind::integer) {
    return static_cast<std::int64_t>(bits_);
  }
  // Past 2^53 a double has lost digits, and would name some other integer.
  const double number = as_number();
  if (kind_ == Kind::number && std::abs(number) <= 0x1p53 && number == std::trunc(number)) {
    return static_cast<std::int64_t>(number);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Value::to_unsigned() const {
  if (kind_ == Kind::big_integer) {
    return bits_;
  }
  const auto integer = to_integer();
  return integer && *integer >= 0 ? std::optional<std::uint64_t>(*integer) : std::nullopt;
}

std::span<const Value> Value::items() const {
  return is_array() ? items_.view() : std::span<const Value>();
}

std::span<const Member> Value::members() const {
  return is_object() ? members_.view() : std::span<const Member>();
}

const Value* Value::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key.view() == key) {
      return &member.value;
    }
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  const Value* found = find(key);
  return found != nullptr ? *found : null;
}

void Value::push(Value item) {
  ORRERY_ASSERT(is_array(), "only an array can be pushed to");
  items_.edit().push_back(std::move(item));
}

void Value::set(std::string_view key, Value value) {
  ORRERY_ASSERT(is_object(), "only an object has members");
  std::vector<Member>& members = members_.edit();
  for (Member& member : members) {
    if (member.key.view() == key) {
      member.value = std::move(value);
      return;
    }
  }
  members.push_back({key, std::move(value)});
}

void Value::erase(std::string_view key) {
  if (find(key) != nullptr) {
    std::erase_if(members_.edit(), [name = std::string(key)](const Member& member) {
      return member.key.view() == name;
    });
  }
}

std::string Value::describe() const {
  constexpr std::size_t longest_quoted = 40;
  switch (kind_) {
    case Kind::null:
      return "null";
    case Kind::boolean:
      return as_boolean() ? "true" : "false";
    case Kind::integer:
      return format_text("{}", static_cast<std::int64_t>(bits_));
    case Kind::big_integer:
      return format_text("{}", bits_);
    case Kind::number:
      return format_text("{}", as_number());
    case Kind::entity:
      return "entity " + to_string(as_entity());
    case Kind::string:
      return as_string().size() <= longest_quoted ? format_text("\"{}\"", as_string()) : "a string";
    case Kind::array:
      return format_text("an array of {}", items().size());
    case Kind::object:
      return "an object";
  }
  ORRERY_UNREACHABLE("every kind is handled");
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_) {
    return false;
  }
  switch (kind_) {
    case Kind::null:
      return true;
    case Kind::string:
      return string_ == other.string_;
    case Kind::array:
      return items_.begin() == other.items_.begin() || std::ranges::equal(items_, other.items_);
    case Kind::object:
      return members_.begin() == other.members_.begin() ||
             std::ranges::equal(members_, other.members_);
    default:
      return bits_ == other.bits_;
  }
}

std::uint64_t Value::hash() const {
  auto hash = static_cast<std::uint64_t>(kind_);
  switch (kind_) {
    case Kind::null:
      return mix_bits(hash + 1);
    case Kind::string:
      return hash_combine(hash, hash_text(as_string()));
    case Kind::array:
      for (const Value& item : items_) {
        hash = hash_combine(hash, item.hash());
      }
      return hash;
    case Kind::object:
      for (const Member& member : members_) {
        hash = hash_combine(hash_combine(hash, hash_text(member.key.view())), member.value.hash());
      }
      return hash;
    default:
      return hash_combine(hash, bits_);
  }
}

}  // namespace orrery
