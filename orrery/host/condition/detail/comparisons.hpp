#pragma once

#include <orrery/host/condition/detail/clause.hpp>
#include <orrery/world/reflect/type.hpp>

#include <array>

namespace orrery::detail {

inline constexpr std::array<std::string_view, 9> comparison_keys = {
    "equals",  "not_equals", "above",    "below",    "at_least",
    "at_most", "near",       "contains", "tolerance"};

/// The members of a condition that say what a value must be. All of them must hold.
class Comparisons {
 public:
  /// There must be at least one. `type` is that of the value, or null if only a run can tell.
  static Result<Comparisons> parse(const Value& json, std::string_view label, const Type* type);

  static bool any_in(const Value& json);

  /// A value of a kind that cannot be compared gives `unknown`. If it never has another, `names`
  /// has the error.
  Finding apply(const Value& actual, const std::string& label, const WorldView& world,
                Names& names) const;

  /// In the order of comparison_keys.
  enum class Operator : std::uint8_t {
    equals,
    not_equals,
    above,
    below,
    at_least,
    at_most,
    near,
    contains
  };

  struct One {
    Operator how;
    Value expected;
    double tolerance = 0;
  };

 private:
  std::vector<One> all_;
};

}  // namespace orrery::detail
