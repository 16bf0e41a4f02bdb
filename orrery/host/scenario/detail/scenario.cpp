// The scenario's file format.

#include <orrery/base/json/resource.hpp>
#include <orrery/host/scenario/detail/scenario.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <map>

namespace orrery::detail {
namespace {

constexpr std::string_view scenario_kind = "scenario";
constexpr int scenario_version = 1;
constexpr double most_ticks = 10'000'000;
constexpr std::string_view assertion_forms =
    R"(An assertion is {"at": TICK, "that": CONDITION}, {"always": CONDITION, "from": TICK, "to": TICK} )"
    R"(or {"eventually": CONDITION, "from": TICK, "by": TICK}. Only "at" needs its tick.)";

using Tick = std::optional<std::uint32_t>;

struct InputEntry {
  std::uint32_t at = 0;
  SharedString action;
  Value value;
  Tick hold;
  std::uint32_t player = 1;
};

void describe(Describer<InputEntry>& type) {
  type.name("input", "What a player does.");
  type.field("at", &InputEntry::at, "The tick after which it is given.").required();
  type.field("action", &InputEntry::action, "A name from config/input.json.").required();
  type.field("value", &InputEntry::value, "As input.set takes it; by default 1.");
  type.field("hold", &InputEntry::hold, "Let go after this many ticks.").at_least(1);
  type.field("player", &InputEntry::player, "Which local player, from 1.").at_least(1);
}

struct CommandEntry {
  std::uint32_t at = 0;
  SharedString method;
  Value params;
};

void describe(Describer<CommandEntry>& type) {
  type.name("command", "An edit to the running world.");
  type.field("at", &CommandEntry::at, "The tick after which it is given.").required();
  type.field("method", &CommandEntry::method, "A command that needs no session.").required();
  type.field("params", &CommandEntry::params, "Its parameters.");
}

struct AssertionEntry {
  SharedString name;
  Tick at;
  Value that;
  Value always;
  Value eventually;
  Tick from;
  Tick to;
  Tick by;
};

void describe(Describer<AssertionEntry>& type) {
  type.name("assertion", "Something that must be so.");
  type.field("name", &AssertionEntry::name, "For the report.");
  type.field("at", &AssertionEntry::at, "The tick at which 'that' must hold.");
  type.field("that", &AssertionEntry::that, "A condition.");
  type.field("always", &AssertionEntry::always, "A condition that must hold at every tick.");
  type.field("eventually", &AssertionEntry::eventually, "One that must hold at some tick.");
  type.field("from", &AssertionEntry::from, "The first tick that counts; by default 1.");
  type.field("to", &AssertionEntry::to, "The last, for 'always'.");
  type.field("by", &AssertionEntry::by, "The last, for 'eventually'.");
}

struct ScenarioFile {
  SharedString name;
  SharedString scene;
  std::uint64_t seed = 0;
  std::uint32_t ticks = 0;
  SharedArray<InputEntry> input;
  SharedArray<CommandEntry> commands;
  SharedArray<AssertionEntry> assertions;
};

void describe(Describer<ScenarioFile>& type) {
  type.name("scenario", "A test of a game.");
  type.field("name", &ScenarioFile::name, "What it shows.");
  type.field("scene", &ScenarioFile::scene, "By default, the start scene.");
  type.field("seed", &ScenarioFile::seed, "What random numbers start from.");
  type.field("ticks", &ScenarioFile::ticks, "How many to run.").range(1, most_ticks).required();
  type.field("input", &ScenarioFile::input, "What the player does, and when.");
  type.field("commands", &ScenarioFile::commands, "Edits that set up a situation.");
  type.field("assertions", &ScenarioFile::assertions, "What must be so.");
}

/// Checks a form alone: the entities in it are looked up when they are used.
constexpr auto any_entity = [](const Value&) { return Result<Entity>(Entity()); };

Order input_order(std::uint64_t tick, const InputEntry& entry, const Value& value, int line) {
  return {tick, "input.set",
          Value::object({{"action", entry.action}, {"value", value}, {"player", entry.player}}),
          line};
}

/// A later entry for an action takes over from a hold that has not yet ended.
void add_input(const ScenarioFile& file, std::span<const Value> written,
               std::vector<Order>& orders) {
  using Whose = std::pair<std::string_view, std::uint32_t>;
  std::multimap<std::pair<Whose, std::uint32_t>, std::size_t> by_action;
  for (std::size_t i = 0; i < written.size(); ++i) {
    by_action.emplace(
        std::pair(Whose(file.input[i].action.view(), file.input[i].player), file.input[i].at), i);
  }
  for (auto next = by_action.begin(); next != by_action.end();) {
    const std::size_t index = (next++)->second;
    const InputEntry& entry = file.input[index];
    const int line = written[index].line();
    orders.push_back(
        input_order(entry.at, entry, entry.value.is_null() ? Value(1) : entry.value, line));
    const std::uint64_t end = std::uint64_t{entry.at} + entry.hold.value_or(file.ticks);
    if (end < file.ticks &&
        (next == by_action.end() || next->first.first != Whose(entry.action.view(), entry.player) ||
         next->first.second > end)) {
      orders.push_back(input_order(end, entry, 0, line));
    }
  }
}

// Conditions and parameters are taken as they were written, since reading drops their nulls.
Result<Assertion> make_assertion(const AssertionEntry& entry, const Value& written,
                                 std::uint32_t ticks) {
  const bool at = entry.at || !entry.that.is_null();
  const bool always = !entry.always.is_null();
  const bool eventually = !entry.eventually.is_null();
  if (std::ranges::count(std::array{at, always, eventually}, true) != 1 ||
      (at && (!entry.at || entry.that.is_null() || entry.from)) || (entry.to && !always) ||
      (entry.by && !eventually)) {
    return fail("invalid_assertion", "this assertion has none of the three forms")
        .hint(std::string(assertion_forms));
  }
  Assertion assertion{.name = std::string(entry.name.view()),
                      .once_is_enough = eventually,
                      .from = entry.at.value_or(entry.from.value_or(1)),
                      .to = entry.at.value_or(entry.to.value_or(entry.by.value_or(ticks))),
                      .condition = written[at       ? "that"
                                           : always ? "always"
                                                    : "eventually"],
                      .line = written.line()};
  if (std::max(assertion.from, assertion.to) > ticks) {
    return fail("out_of_range", "this assertion needs tick {}, and the scenario ends at {}",
                std::max(assertion.from, assertion.to), ticks)
        .hint("Give an earlier tick, or raise 'ticks'.");
  }
  if (assertion.from > assertion.to) {
    return fail("out_of_range", "this assertion starts at tick {}, after its end at {}",
                assertion.from, assertion.to)
        .hint("Give a 'from' that is no later than its end; it is 1 by default.");
  }
  return assertion;
}

Result<std::vector<Order>> make_orders(const ScenarioFile& file, const Value& body) {
  std::vector<Order> orders;
  for (std::size_t i = 0; i < file.commands.size(); ++i) {
    const Value& written = body["commands"].items()[i];
    orders.push_back({file.commands[i].at, std::string(file.commands[i].method.view()),
                      written["params"], written.line()});
  }
  add_input(file, body["input"].items(), orders);
  std::ranges::stable_sort(orders, {}, &Order::tick);
  if (!orders.empty() && orders.back().tick >= file.ticks) {
    return fail("out_of_range",
                "this is given at tick {}, and no step follows: the scenario ends at {}",
                orders.back().tick, file.ticks)
        .hint("Give an earlier tick, or raise 'ticks'.")
        .at_line(orders.back().line);
  }
  return orders;
}

Result<> check_order(const Order& order, const Registry& registry, World& scratch) {
  ORRERY_TRY_ASSIGN(const Command* command, registry.command(order.method));
  if (command->info.effect != Effect::edits && command->info.effect != Effect::inputs) {
    return fail("needs_session", "a scenario cannot give {}", order.method)
        .hint("Use a command that changes the world and nothing else, such as entity.set.");
  }
  if (order.method == "input.set") {
    return command->call(scratch, order.params).transform([](const Value&) {});
  }
  Object parameters(*command->parameters);
  return from_value(parameters.type(), parameters.data(),
                    order.params.is_null() ? Value::object() : order.params, any_entity);
}

}  // namespace

Result<Scenario> parse_scenario(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource resource, parse_resource(text, scenario_kind, scenario_version));
  const Value& body = resource.body;
  ScenarioFile file;
  ORRERY_TRY(from_value(type_of<ScenarioFile>(), &file, body, any_entity));
  if (file.assertions.empty()) {
    return fail("no_assertions", "this scenario asserts nothing, so it could never fail")
        .hint(format_text("Add \"assertions\": [...]. {}", assertion_forms))
        .at_line(std::max(body["assertions"].line(), body.line()));
  }
  Scenario scenario{.name = std::string(file.name.view()),
                    .scene = std::string(file.scene.view()),
                    .scene_line = body["scene"].line(),
                    .seed = file.seed,
                    .ticks = file.ticks};
  ORRERY_TRY_ASSIGN(scenario.orders, make_orders(file, body));
  for (std::size_t i = 0; i < file.assertions.size(); ++i) {
    const Value& written = body["assertions"].items()[i];
    Result<Assertion> assertion = make_assertion(file.assertions[i], written, file.ticks);
    if (!assertion) {
      return fail(assertion.error()).at_line(written.line());
    }
    scenario.assertions.push_back(*std::move(assertion));
  }
  return scenario;
}

Result<std::vector<Condition>> parse_conditions(const Scenario& scenario,
                                                const Registry& registry) {
  std::vector<Condition> conditions;
  for (const Assertion& assertion : scenario.assertions) {
    ORRERY_TRY_ASSIGN(Condition condition, Condition::parse(assertion.condition, registry));
    conditions.push_back(std::move(condition));
  }
  return conditions;
}

Result<> check_orders(const Scenario& scenario, const Registry& registry, const Snapshot& start) {
  World scratch(start);
  for (const Order& order : scenario.orders) {
    if (const Result<> checked = check_order(order, registry, scratch); !checked) {
      return fail(checked.error()).at_line(order.line);
    }
  }
  return {};
}

Failure scene_failure(const Scenario& scenario, Error error) {
  if (error.line > 0 || scenario.scene.empty()) {
    return fail(std::move(error));
  }
  error.message = error.located_message();
  error.file.clear();
  return fail(std::move(error)).at_line(scenario.scene_line);
}

}  // namespace orrery::detail
