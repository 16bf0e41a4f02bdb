#include <orrery/sim/rules/detail/rule_book.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

using namespace rules;

Result<> check_rules(World& world, Entity entity) {
  const SharedString path = world.get<Rules>(entity)->source.path;
  if (path.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto rules, load_rules(world, path.view()));
  return rules->book.variables.adopt(world, entity);
}

Result<> set_rules(World& world, Entity entity, const void* old) {
  const auto* before = static_cast<const Rules*>(old);
  const bool another = before != nullptr && before->source != world.get<Rules>(entity)->source;
  if (another && before->variables == world.get<Rules>(entity)->variables) {
    world.edit<Rules>(entity)->variables = Value::object();
  }
  ORRERY_TRY((logic::undoing<Rules, check_rules>(world, entity, old)));
  if (another || before == nullptr) {
    *world.edit<RulesProgress>(entity) = {};
  }
  return {};
}

struct InspectRules {
  Entity entity;
};

void describe(Describer<InspectRules>& type) {
  type.name("rules.inspect", "");
  type.field("entity", &InspectRules::entity, "It has Rules.").required();
}

}  // namespace

void describe(Describer<Rules>& type) {
  type.name("Rules", "When an event, if a condition, do these actions.");
  type.field("source", &Rules::source, "A .rules file.").asset(AssetKind::text);
  type.field("variables", &Rules::variables, "Values for the variables that the file declares.");
}

void rules::describe(Describer<RuleRecord>& type) {
  type.name("RuleRecord", "What one rule has done.");
  type.field("rule", &RuleRecord::rule, "Its name.");
  type.field("fired", &RuleRecord::fired, "How often.");
  type.field("last", &RuleRecord::last, "When it last did, in game time.").unit("s");
  type.field("held", &RuleRecord::held, "For 'change': whether its condition held.");
}

void rules::describe(Describer<RulesProgress>& type) {
  type.name("RulesProgress", "How far an entity's Rules have got.");
  type.field("started", &RulesProgress::started, "Whether 'start' has been.");
  type.field("records", &RulesProgress::records, "Of the rules that have done anything.");
}

void rules::describe(Describer<HeardEvents>& type) {
  type.name("HeardEvents", "The events that rules have had before they are readable.");
  type.field("counts", &HeardEvents::counts, "By type.");
}

Result<Value> inspect_rules(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const Rules* own, logic::need<Rules>(world, entity));
  ORRERY_TRY_ASSIGN(const auto loaded, load_rules(world, own->source.path.view()));
  const auto& records = world.get<RulesProgress>(entity)->records;
  Value rows = Value::array();
  for (const Rule& rule : loaded->rules) {
    const auto* found = std::ranges::find(records, rule.entry.name, &RuleRecord::rule);
    const RuleRecord record = found != records.end() ? *found : RuleRecord();
    rows.push(Value::object({{"name", rule.entry.name},
                             {"line", rule.entry.when.value.line()},
                             {"when", rule.entry.when.value},
                             {"if", rule.condition.text()},
                             {"fired", record.fired},
                             {"last", record.fired > 0 ? Value(record.last) : Value()}}));
  }
  return Value::object({{"source", own->source.path},
                        {"variables", loaded->book.variables.values(world, entity)},
                        {"rules", rows}});
}

void register_rules(Registry& registry) {
  registry.add_component<RulesProgress>().sent_to(Audience::predictor).is_derived();
  registry.add_component<Rules>()
      .sent_to(Audience::predictor)
      .needs<RulesProgress>()
      .on_set(set_rules);
  registry.add_resource<HeardEvents>();
  registry.add_file_kind(rules_file_kind());
  registry.shared<logic::Language>().book_kinds.push_back({".rules", logic::load_book<load_rules>});
  registry
      .add_system("rules.fire", Stage::events,
                  [](World& world, Query<With<Rules>>& owners) {
                    return run_rules(world, owners.entities());
                  })
      .before("script.events");
  registry.add_command<InspectRules>(
      {"rules.inspect", Effect::reads,
       "Returns an entity's variables, and how often each of its rules has fired.",
       R"({"entity": "Referee"})"},
      [](World& world, const InspectRules& asked) { return inspect_rules(world, asked.entity); });
}

}  // namespace orrery
