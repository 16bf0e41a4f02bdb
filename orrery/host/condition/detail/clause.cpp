// Telling which kind a condition is, and the kinds that join others.

#include <orrery/host/condition/detail/clause.hpp>
#include <orrery/host/condition/detail/comparisons.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::string_view example =
    R"(Write it like {"entity": "Game", "field": "Script.state.score", "at_least": 10}.)";

/// Every part is asked, even when the answer is known, so that all their names are looked for.
Result<Finding> join(std::span<const Clause> parts, bool needs_all, World& world, Names& names) {
  std::vector<Finding> findings;
  for (const Clause& part : parts) {
    ORRERY_TRY_ASSIGN(findings.emplace_back(), part(world, names));
  }
  const auto [least, greatest] = std::ranges::minmax_element(findings, {}, &Finding::truth);
  Finding joined{(needs_all ? least : greatest)->truth};
  for (const Finding& finding : findings) {
    if ((finding.truth == Truth::yes) == (joined.truth == Truth::yes)) {
      joined.seen += (joined.seen.empty() ? "" : "; ") + finding.seen;
    }
  }
  return joined;
}

Result<Clause> parse_list(const Value& json, const Registry& registry) {
  const bool needs_all = json.find("all") != nullptr;
  const std::string_view key = needs_all ? "all" : "any";
  ORRERY_TRY(check_keys(json, format_text("a condition with '{}'", key), {key}));
  if (json[key].items().empty()) {
    return fail("wrong_type", "'{}' must be a list of conditions, not {}", key,
                json[key].describe())
        .hint("Put at least one condition between [ and ].");
  }
  std::vector<Clause> parts;
  for (const Value& item : json[key].items()) {
    ORRERY_TRY_ASSIGN(parts.emplace_back(), parse_clause(item, registry));
  }
  return [parts = std::move(parts), needs_all](World& world, Names& names) {
    return join(parts, needs_all, world, names);
  };
}

Result<Clause> parse_not(const Value& json, const Registry& registry) {
  ORRERY_TRY(check_keys(json, "a condition with 'not'", {"not"}));
  ORRERY_TRY_ASSIGN(Clause inner, parse_clause(json["not"], registry));
  return [inner = std::move(inner)](World& world, Names& names) {
    return inner(world, names).transform([](Finding finding) {
      finding.truth =
          finding.truth == Truth::unknown ? Truth::unknown : truth_of(finding.truth == Truth::no);
      return finding;
    });
  };
}

struct Kind {
  std::string_view key;
  Result<Clause> (*parse)(const Value&, const Registry&);
};

/// An event may have an "entity" too, so it comes first.
constexpr Kind kinds[] = {{"event", parse_event_clause},
                          {"entity", parse_entity_clause},
                          {"count", parse_count_clause},
                          {"tick", parse_tick_clause},
                          {"formula", parse_formula_clause},
                          {"script", parse_script_clause},
                          {"all", parse_list},
                          {"any", parse_list},
                          {"not", parse_not}};

Result<Clause> parse_any_kind(const Value& json, const Registry& registry) {
  if (json.is_string()) {
    Value script = Value::object({{"script", json}});
    script.set_line(json.line());
    return parse_script_clause(script, registry);
  }
  if (!json.is_object()) {
    return fail("wrong_type", "a condition must be an object or a string of Lua, not {}",
                json.describe())
        .hint(std::string(example));
  }
  std::vector<std::string_view> keys;
  for (const Kind& kind : kinds) {
    if (json.find(kind.key) != nullptr) {
      return kind.parse(json, registry);
    }
    keys.push_back(kind.key);
  }
  keys.append_range(comparison_keys);
  ORRERY_TRY(check_keys(json, "a condition", {"field", "exists"}, keys));
  return fail("missing_field",
              "a condition needs one of entity, count, event, tick, formula, script, all, any and "
              "not")
      .hint(std::string(example));
}

}  // namespace

Result<Clause> parse_clause(const Value& json, const Registry& registry) {
  const int line = json.line();
  Result<Clause> parsed = parse_any_kind(json, registry);
  if (!parsed) {
    return fail(parsed.error()).at_line(line);
  }
  return [clause = *std::move(parsed), line](World& world, Names& names) -> Result<Finding> {
    names.set_line(line);
    Result<Finding> finding = clause(world, names);
    return finding ? std::move(finding) : fail(finding.error()).at_line(line);
  };
}

Result<> check_keys(const Value& json, std::string_view what,
                    std::initializer_list<std::string_view> keys,
                    std::span<const std::string_view> more) {
  std::vector<std::string_view> known(keys);
  known.append_range(more);
  for (const auto& [key, value] : json.members()) {
    if (!std::ranges::contains(known, key.view())) {
      return fail("unknown_field", "{} has no field '{}'", what, key.view())
          .hint(suggest(key.view(), known))
          .at_line(value.line());
    }
  }
  return {};
}

Result<std::string> text_member(const Value& json, std::string_view key) {
  const Value& member = json[key];
  if (member.as_string().empty()) {
    return fail("wrong_type", "'{}' must be a string with something in it, not {}", key,
                member.describe())
        .hint("Put it in quotes.")
        .at_line(member.line());
  }
  return std::string(member.as_string());
}

}  // namespace orrery::detail
