#pragma once

#include <orrery/host/condition/detail/names.hpp>

#include <functional>

namespace orrery {
class Registry;
class World;
}  // namespace orrery

namespace orrery::detail {

/// `unknown` is for a question about something that is not there. In this order, `all` is the least
/// of its parts and `any` the greatest.
enum class Truth : std::uint8_t { no, unknown, yes };

struct Finding {
  Truth truth = Truth::unknown;
  std::string seen;  ///< A plain fact, so that it reads as well under `not`.
};

inline Truth truth_of(bool holds) {
  return holds ? Truth::yes : Truth::no;
}

using Clause = std::function<Result<Finding>(World&, Names&)>;

Result<Clause> parse_clause(const Value& json, const Registry& registry);

// One for each key that can lead a condition.
Result<Clause> parse_entity_clause(const Value& json, const Registry& registry);
Result<Clause> parse_count_clause(const Value& json, const Registry& registry);
Result<Clause> parse_event_clause(const Value& json, const Registry& registry);
Result<Clause> parse_tick_clause(const Value& json, const Registry& registry);
Result<Clause> parse_formula_clause(const Value& json, const Registry& registry);
Result<Clause> parse_script_clause(const Value& json, const Registry& registry);

/// Refuses a member that is in neither list. `what` is for the message: "a count".
Result<> check_keys(const Value& json, std::string_view what,
                    std::initializer_list<std::string_view> keys,
                    std::span<const std::string_view> more = {});
/// A member that must be a string with something in it.
Result<std::string> text_member(const Value& json, std::string_view key);

}  // namespace orrery::detail
