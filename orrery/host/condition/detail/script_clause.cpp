// {"script": "Lua that gives a boolean"}

#include <orrery/host/condition/detail/clause.hpp>
#include <orrery/sim/script/snippet.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::string_view snippet_name = "condition";

/// The place that matters is the condition's own, in the file that holds it.
Failure in_condition(Error error, std::string_view code) {
  if (error.file == snippet_name) {
    error.file.clear();
    error.line = 0;
  }
  return fail(std::move(error)).within(format_text("`{}`", code));
}

Result<Finding> evaluate(const std::string& code, World& world, Names& names) {
  const SnippetOutcome outcome =
      run_snippet(world, code, {.name = snippet_name, .read_only = true});
  const NameLookup* missing = nullptr;
  for (const NameLookup& lookup : outcome.lookups) {
    names.note(lookup.name, lookup.found.has_value(), [&] { return lookup.found.error(); });
    missing = lookup.found ? missing : &lookup;
  }
  if (outcome.value && outcome.value->is_boolean()) {
    const bool holds = outcome.value->as_boolean();
    return Finding{truth_of(holds), format_text("`{}` is {}", code, holds)};
  }
  // It tripped over the nil of something that is not there, or not yet.
  if (missing != nullptr &&
      (outcome.value ? outcome.value->is_null() : outcome.value.error().message.contains("nil"))) {
    return Finding{Truth::unknown,
                   format_text("`{}` has no answer: {}", code, missing->found.error().message)};
  }
  if (!outcome.value) {
    return in_condition(outcome.value.error(), code);
  }
  return fail("wrong_type", "`{}` must give true or false, not {}", code, outcome.value->describe())
      .hint("Compare it with something, as in `x > 0` or `x ~= nil`; statements need a `return`.");
}

}  // namespace

Result<Clause> parse_script_clause(const Value& json, const Registry& /*registry*/) {
  ORRERY_TRY(check_keys(json, "a condition in Lua", {"script"}));
  ORRERY_TRY_ASSIGN(std::string code, text_member(json, "script"));
  if (const Result<> compiled = check_snippet(code, snippet_name); !compiled) {
    return in_condition(compiled.error(), code);
  }
  return
      [code = std::move(code)](World& world, Names& names) { return evaluate(code, world, names); };
}

}  // namespace orrery::detail
