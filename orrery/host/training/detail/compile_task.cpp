#include <orrery/host/training/detail/task.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>

#include <cmath>

namespace orrery::training {
namespace {

using logic::Sort;

/// The keys that the Python package puts in `info`.
constexpr std::string_view reserved_info[] = {"action_mask", "episode",   "error",
                                              "final_info",  "final_obs", "terminal_observation"};

template <class List, class Name>
Result<> check_distinct(const List& list, Name name, std::string_view what) {
  for (const auto& item : list) {
    if (std::ranges::count(list, std::invoke(name, item), name) > 1) {
      return fail("duplicate_name", "two {} have the name '{}'", what,
                  std::invoke(name, item).view())
          .hint("Give each its own.");
    }
  }
  return {};
}

Result<> check_option(const OptionEntry& option, const Value& value) {
  const Sort wanted = logic::Datum::of(option.initial.value).sort;
  if (logic::Datum::of(value).sort != wanted) {
    return fail("wrong_type", "the option '{}' must be {}, not {}", option.name.view(),
                in_words(wanted), value.describe())
        .hint(format_text("Its default is {}.", option.initial.value.describe()));
  }
  if (value.is_number() && (value.as_number() < option.minimum.value_or(-HUGE_VAL) ||
                            value.as_number() > option.maximum.value_or(HUGE_VAL))) {
    return fail("out_of_range", "the option '{}' must be from {} to {}, not {}", option.name.view(),
                option.minimum.value_or(-HUGE_VAL), option.maximum.value_or(HUGE_VAL),
                value.describe())
        .hint("Give a value in that range.");
  }
  return {};
}

Result<> declare_options(Task& task, logic::Scope& scope) {
  ORRERY_TRY(check_distinct(task.file.options, &OptionEntry::name, "options"));
  for (const OptionEntry& option : task.file.options) {
    const Value& initial = option.initial.value;
    const Sort sort = logic::Datum::of(initial).sort;
    Result<> checked = logic::check_identifier("an option", option.name.view());
    if (checked && (sort == Sort::nothing || sort == Sort::list || sort == Sort::map)) {
      checked =
          fail("wrong_type", "the option '{}' cannot be {}", option.name.view(), initial.describe())
              .hint("Its default is a number, true or false, text, or [x, y, z].");
    }
    if (checked = checked ? check_option(option, initial) : checked; !checked) {
      return fail(checked.error()).at_line(initial.line());
    }
    task.default_options.set(option.name.view(), initial);
    scope.locals.push_back({std::string(option.name.view()), {sort}});
  }
  return {};
}

Result<> compile_agents(Task& task, const logic::Scope& scope) {
  const SharedArray<AgentEntry> entries =
      task.file.agents.empty() ? SharedArray<AgentEntry>{{.name = "agent"}} : task.file.agents;
  ORRERY_TRY(check_distinct(entries, &AgentEntry::name, "agents"));
  for (const AgentEntry& entry : entries) {
    const auto player = entry.player.value_or(static_cast<std::uint32_t>(task.agents.size()) + 1);
    if (player > max_players || std::ranges::contains(task.agents, player, &Agent::player)) {
      return fail("unknown_player", "the agent '{}' cannot be player {}", entry.name.view(), player)
          .hint(format_text("Give each agent its own player, from 1 to {}.", max_players))
          .at_line(entry.entity.value.line());
    }
    ORRERY_TRY_ASSIGN(Measure entity, compile_measure(entry.entity, scope, Sort::entity));
    task.agents.push_back({entry.name, std::move(entity), player});
  }
  return {};
}

Result<> find_event(const Task& task, const Value& name, const Registry& registry, Term& term) {
  std::vector<std::string_view> known;
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      term.event =
          known.emplace_back(single.name) == name.as_string() ? single.type->element : term.event;
    }
  }
  for (const SharedString& message : task.file.messages) {
    if (known.emplace_back(message.view()) == name.as_string()) {
      term.event = &type_of<Message>();
      term.text = message;
    }
  }
  if (term.event == nullptr) {
    return fail("unknown_event", "there is no event {}", name.describe())
        .hint(suggest(name.as_string(), known) + " List a script's message under 'messages'.")
        .at_line(name.line());
  }
  return {};
}

Result<Term> compile_term(const Task& task, const RewardEntry& entry, const logic::Scope& outer) {
  const std::array sources{&entry.value, &entry.change, &entry.event, &entry.script};
  const auto given = [](const Verbatim* source) { return !source->value.is_null(); };
  Term term{.weight = entry.weight};
  int line = 0;
  for (std::size_t kind = 0; kind < sources.size(); ++kind) {
    term.kind = given(sources[kind]) ? static_cast<Term::Kind>(kind) : term.kind;
    line = std::max(line, sources[kind]->value.line());
  }
  if (std::ranges::count_if(sources, given) !=
      (given(&entry.value) && given(&entry.event) ? 2 : 1)) {
    return fail("conflicting_fields", "a reward has one of 'value', 'change', 'event' and 'script'")
        .hint("Only 'event' and 'value' go together. Give each other its own entry in 'rewards'.")
        .at_line(line);
  }
  ORRERY_TRY_ASSIGN(term.agents, agents_named(task, entry.agents));
  logic::Scope scope = outer;
  if (term.kind == Term::Kind::event) {
    ORRERY_TRY(find_event(task, entry.event.value, outer.registry, term));
    scope.locals.push_back({"event", logic::Shape::of(*term.event)});
  } else if (term.kind == Term::Kind::script) {
    term.text = entry.script.value.as_shared_string();
    if (Result<> parsed = check_snippet(term.text.view(), ""); !parsed) {
      parsed.error().line = line;
      return fail(parsed.error());
    }
  }
  ORRERY_TRY_ASSIGN(
      term.value, compile_numbers(given(&entry.change) ? entry.change : entry.value, scope, false));
  term.value.line = line;
  ORRERY_TRY_ASSIGN(term.condition, compile_measure(entry.condition, scope, Sort::flag));
  return term;
}

Result<> compile_info(Task& task, const logic::Scope& scope) {
  const Value& written = task.file.info.value;
  if (!written.is_null() && !written.is_object()) {
    return fail("wrong_type", "'info' must be an object, not {}", written.describe())
        .hint(R"(Write it like {"is_success": "self.position.y > 3"}.)")
        .at_line(written.line());
  }
  for (const auto& [name, source] : written.members()) {
    if (std::ranges::contains(reserved_info, name.view()) || name.view().starts_with('_')) {
      return fail("duplicate_name", "'{}' is a key of info that Gymnasium has a use for",
                  name.view())
          .hint("Give it another name, which does not begin with '_'.")
          .at_line(source.line());
    }
    ORRERY_TRY_ASSIGN(Measure measure, compile_numbers({source}, scope, false));
    task.info.emplace_back(name, std::move(measure));
  }
  return {};
}

Result<> check_each_agent_has_both(const Task& task) {
  for (std::size_t agent = 0; agent < task.agents.size(); ++agent) {
    const auto is_its = [&](const auto& part) { return part.agents[agent]; };
    if (const bool observes = std::ranges::any_of(task.sensors, is_its);
        !observes || std::ranges::none_of(task.controls, is_its)) {
      return fail("missing_field", "the agent '{}' has no {}", task.agents[agent].name.view(),
                  observes ? "action" : "observation")
          .hint("Give it at least one.");
    }
  }
  return {};
}

}  // namespace

Result<Measure> compile_measure(const Verbatim& source, const logic::Scope& scope, Sort wanted) {
  ORRERY_TRY_ASSIGN(logic::Formula formula, logic::Formula::compile(source.value, scope, wanted));
  return Measure{std::move(formula), source.value.line()};
}

Result<Measure> compile_numbers(const Verbatim& source, const logic::Scope& scope, bool several) {
  ORRERY_TRY_ASSIGN(Measure measure, compile_measure(source, scope, Sort::any));
  const auto [sort, type, vocabulary] = measure.formula.shape();
  if (sort == Sort::vector) {
    measure.width = 3;
  } else if (sort == Sort::list && type != nullptr && type->kind != TypeKind::array) {
    measure.width = type->size / sizeof(float);
  } else if (measure.formula && sort != Sort::number && sort != Sort::flag && sort != Sort::any) {
    measure.width = 0;
  }
  if (measure.width == 0 || (measure.width > 1 && !several)) {
    return fail("wrong_type", "`{}` must be a number or a flag{}, not {}", measure.formula.text(),
                several ? " or a vector" : "", in_words(sort))
        .hint("Take a part of it, count it, or compare it with something.")
        .at_line(measure.line);
  }
  return measure;
}

Result<AgentSet> agents_named(const Task& task, const Names& names) {
  AgentSet agents;
  for (const SharedString& name : names) {
    ORRERY_TRY_ASSIGN(const std::size_t agent, task.agent(name.view()));
    agents.set(agent);
  }
  return names.empty() ? agents.set() : agents;
}

Result<std::shared_ptr<const Task>> Task::compile(const Registry& registry, const Assets& assets,
                                                  std::string_view path,
                                                  const EnvironmentFile& file) {
  auto made = std::make_shared<Task>();
  Task& task = *made;
  task.book.path = path;
  task.file = file;
  logic::Scope scope{registry, assets, task.book, task.book.path};
  ORRERY_TRY(declare_options(task, scope));
  ORRERY_TRY(compile_agents(task, scope));
  ORRERY_TRY_ASSIGN(task.reset, logic::Actions::compile(file.reset.value, scope));
  if (!task.book.delayed.empty()) {
    return fail("conflicting_fields", "a reset's actions cannot wait under 'after'")
        .hint("Send a message, and let a rule or a script wait.")
        .at_line(file.reset.value.line());
  }
  ORRERY_TRY(check_distinct(file.observations, &ObservationEntry::name, "observations"));
  for (const ObservationEntry& entry : file.observations) {
    Result<Sensor> sensor = compile_sensor(task, entry, scope);
    if (!sensor) {
      return fail(sensor.error()).within(format_text("the observation '{}'", entry.name.view()));
    }
    task.sensors.push_back(*std::move(sensor));
  }
  ORRERY_TRY(compile_controls(task, scope));
  for (const RewardEntry& entry : file.rewards) {
    ORRERY_TRY_ASSIGN(Term term, compile_term(task, entry, scope));
    task.terms.push_back(std::move(term));
  }
  ORRERY_TRY(compile_info(task, scope));
  ORRERY_TRY_ASSIGN(task.terminated, compile_measure(file.terminated, scope, Sort::flag));
  ORRERY_TRY(check_each_agent_has_both(task));
  return made;
}

Result<Value> Task::with_options(Value base, const Value& given) const {
  if (!given.is_null() && !given.is_object()) {
    return fail("wrong_type", "options must be an object, not {}", given.describe())
        .hint("Give a value for each name.");
  }
  for (const auto& [name, value] : given.members()) {
    const auto* option = std::ranges::find(file.options, name, &OptionEntry::name);
    if (option == file.options.end()) {
      std::vector<std::string_view> known;
      for (const OptionEntry& other : file.options) {
        known.push_back(other.name.view());
      }
      return fail("unknown_field", "{} has no option '{}'", book.path, name.view())
          .hint(known.empty() ? "Declare it under 'options'." : suggest(name.view(), known));
    }
    ORRERY_TRY(check_option(*option, value));
    // 2 and 2.0 must give one hash.
    base.set(name.view(),
             value.is_number() ? Value(value.as_number()) : logic::Datum::of(value).to_value());
  }
  return base;
}

Result<std::size_t> Task::agent(std::string_view name) const {
  std::vector<std::string_view> known;
  for (const Agent& other : agents) {
    if (known.emplace_back(other.name.view()) == name) {
      return known.size() - 1;
    }
  }
  return fail("unknown_agent", "there is no agent '{}'", name).hint(suggest(name, known));
}

}  // namespace orrery::training
