// {"formula": "as in a rule's 'if'"}

#include <orrery/host/condition/detail/clause.hpp>
#include <orrery/sim/logic/formula.hpp>

namespace orrery::detail {
namespace {

/// It is compiled on first use, since the names in it are the project's.
struct LazyFormula {
  std::string text;
  logic::Book book;
  logic::Formula formula;
};

Result<Finding> judge_formula(LazyFormula& lazy, World& world, Names& names) {
  if (!lazy.formula) {
    const logic::Scope scope{registry_of(world), world.services().get<Assets>(), lazy.book};
    ORRERY_TRY_ASSIGN(lazy.formula, logic::Formula::compile(lazy.text, scope, logic::Sort::flag));
  }
  for (const logic::Book::Mention& mention : lazy.book.entities) {
    names.entities(world, std::string(mention.name.view()));
  }
  logic::Context context{.world = world, .live_world = &world};
  const logic::Datum value = lazy.formula(context);
  return Finding{truth_of(logic::is_true(context, value)),
                 format_text("`{}` is {}", lazy.text, logic::to_text(world, value))};
}

}  // namespace

Result<Clause> parse_formula_clause(const Value& json, const Registry& /*registry*/) {
  ORRERY_TRY(check_keys(json, "a formula's condition", {"formula"}));
  const auto lazy = std::make_shared<LazyFormula>();
  ORRERY_TRY_ASSIGN(lazy->text, text_member(json, "formula"));
  return [lazy](World& world, Names& names) { return judge_formula(*lazy, world, names); };
}

}  // namespace orrery::detail
