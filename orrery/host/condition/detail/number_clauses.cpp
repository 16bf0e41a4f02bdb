// {"count": {...}, COMPARISONS} and {"tick": ...}

#include <orrery/host/condition/detail/comparisons.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

struct Filter {
  SharedArray<SharedString> with;
  SharedArray<SharedString> without;
  std::optional<SharedString> name;
};

void describe(Describer<Filter>& type) {
  type.name("count", "Which entities to count.");
  type.field("with", &Filter::with, "Components that an entity must have.");
  type.field("without", &Filter::without, "Components that it must not have.");
  type.field("name", &Filter::name, "Its name, in which * stands for any text.");
}

struct CountClause {
  std::vector<Term> terms;
  std::optional<std::string> pattern;
  std::string label = "the number of entities";
  Comparisons comparisons;

  Result<Finding> operator()(const WorldView& world, Names& names) const {
    ORRERY_TRY_ASSIGN(const QueryBase query, QueryBase::make(world, terms));
    if (!pattern) {
      return comparisons.apply(query.count(), label, world, names);
    }
    names.note_pattern(world, *pattern);
    const auto count = std::ranges::count_if(query.entities(), [&](Entity entity) {
      const auto* identity = world.get<Identity>(entity);
      return identity != nullptr && matches_pattern(*pattern, identity->name.view());
    });
    return comparisons.apply(count, label, world, names);
  }
};

}  // namespace

Result<Clause> parse_count_clause(const Value& json, const Registry& registry) {
  ORRERY_TRY(check_keys(json, "a condition on a count", {"count"}, comparison_keys));
  ORRERY_TRY_ASSIGN(const Filter filter, from_value<Filter>(json["count"]));
  CountClause clause;
  if (filter.name) {
    clause.pattern = filter.name->view();
    clause.label += format_text(" named '{}'", filter.name->view());
  }
  for (const auto& [list, kind] : {std::pair(&filter.with, Term::Kind::with),
                                   std::pair(&filter.without, Term::Kind::without)}) {
    for (const SharedString& name : *list) {
      ORRERY_TRY_ASSIGN(const ComponentInfo* component, registry.component(name.view()));
      clause.terms.push_back({component->type, kind});
      clause.label +=
          format_text(" {} {}", kind == Term::Kind::with ? "with" : "without", name.view());
    }
  }
  ORRERY_TRY_ASSIGN(clause.comparisons,
                    Comparisons::parse(json, clause.label, &type_of<std::uint32_t>()));
  return clause;
}

Result<Clause> parse_tick_clause(const Value& json, const Registry& /*registry*/) {
  ORRERY_TRY(check_keys(json, "a condition on the tick", {"tick"}));
  const Value& tick = json["tick"];
  ORRERY_TRY(check_keys(tick, "'tick'", {}, comparison_keys));
  Value wanted = tick;
  if (!tick.is_object()) {
    wanted = Value::object({{"equals", tick}});
  }
  ORRERY_TRY_ASSIGN(Comparisons comparisons,
                    Comparisons::parse(wanted, "the tick", &type_of<std::uint64_t>()));
  return [comparisons = std::move(comparisons)](World& world, Names& names) -> Result<Finding> {
    return comparisons.apply(world.tick(), "the tick", world, names);
  };
}

}  // namespace orrery::detail
