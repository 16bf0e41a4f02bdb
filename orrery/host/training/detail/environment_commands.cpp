// An environment in a session's world: for trying its file out, and for a policy that plays.

#include <orrery/base/core/base64.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/training/detail/episode.hpp>
#include <orrery/host/training/module.hpp>

#include <cfloat>
#include <numeric>

namespace orrery {
namespace training {
namespace {

constexpr std::string_view environment_doc =
    "A file, or a name in environments/. By default the world's, or the project's only one.";
constexpr std::string_view agent_doc = "By default, the file's first.";

struct DescribeEnvironment {
  SharedString environment;
};

void describe(Describer<DescribeEnvironment>& type) {
  type.name("env.describe", "");
  type.field("environment", &DescribeEnvironment::environment, environment_doc);
}

struct ResetEnvironment {
  SharedString environment;
  std::uint64_t seed = 0;
  Verbatim options;
};

void describe(Describer<ResetEnvironment>& type) {
  type.name("env.reset", "");
  type.field("environment", &ResetEnvironment::environment, environment_doc);
  type.field("seed", &ResetEnvironment::seed, "The episode's.");
  type.field("options", &ResetEnvironment::options, "Values for the file's options, by name.");
}

struct StepEnvironment {
  Verbatim actions;
};

void describe(Describer<StepEnvironment>& type) {
  type.name("env.step", "");
  type.field("actions", &StepEnvironment::actions,
             "For each agent that plays, by name: as in env.act.")
      .required();
}

struct ObserveEnvironment {
  SharedString environment;
  SharedString agent;
};

void describe(Describer<ObserveEnvironment>& type) {
  type.name("env.observe", "");
  type.field("environment", &ObserveEnvironment::environment, environment_doc);
  type.field("agent", &ObserveEnvironment::agent, agent_doc);
}

struct ActInEnvironment {
  SharedString environment;
  SharedString agent;
  Verbatim action;
};

void describe(Describer<ActInEnvironment>& type) {
  type.name("env.act", "");
  type.field("environment", &ActInEnvironment::environment, environment_doc);
  type.field("agent", &ActInEnvironment::agent, agent_doc);
  type.field("action", &ActInEnvironment::action,
             "For each of the agent's actions, by name: a choice's number, or numbers. Without it, "
             "the agent lets go of all.");
}

std::string_view chosen_environment(const SessionCall& call, const SharedString& given) {
  return (given.empty() ? call.timeline().world().resource<Episode>().environment : given).view();
}

Result<std::shared_ptr<const Task>> task_for(const SessionCall& call, const SharedString& given) {
  return load_task(call.session, call.timeline().world(), chosen_environment(call, given));
}

std::vector<std::size_t> every_agent(const Task& task) {
  std::vector<std::size_t> agents(task.agents.size());
  std::ranges::iota(agents, 0);
  return agents;
}

Result<std::vector<float>> read_action(const Task& task, std::size_t agent, const Value& given) {
  std::vector<float> row(task.action_width);
  std::vector<std::string_view> known;
  for (const Control& control : task.controls) {
    if (control.agents[agent]) {
      known.push_back(control.entry.name.view());
    }
  }
  for (const Member& member : given.members()) {
    if (!std::ranges::contains(known, member.key.view())) {
      return fail("invalid_action", "there is no action '{}'", member.key.view())
          .hint(suggest(member.key.view(), known));
    }
  }
  for (const Control& control : task.controls) {
    const Value& value = given[control.entry.name.view()];
    const std::span<const Value> numbers = value.is_array() ? value.items() : std::span(&value, 1);
    if (control.agents[agent] &&
        (numbers.size() != control.width || !std::ranges::all_of(numbers, &Value::is_number))) {
      return fail("invalid_action", "the action '{}' takes {}, not {}", control.entry.name.view(),
                  control.width == 1 ? "a number" : "two numbers", value.describe())
          .hint("Give an object with each action by its name. env.describe lists them.");
    }
    for (std::size_t part = 0; control.agents[agent] && part < control.width; ++part) {
      row[control.offset + part] =
          static_cast<float>(std::clamp<double>(numbers[part].as_number(), -FLT_MAX, FLT_MAX));
    }
  }
  return check_action(task, agent, row).transform([&] { return row; });
}

/// Numbers in a flat list, or an image's bytes in base64.
Value observation_value(const Sensor& sensor, std::span<const std::byte> bytes) {
  if (sensor.entry.image) {
    return to_base64({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  const std::span numbers(reinterpret_cast<const float*>(bytes.data()),
                          bytes.size() / sizeof(float));
  return Value::array(std::vector<Value>(std::from_range, numbers));
}

Result<Value> observe_as(Screen& screen, const Task& task, World& world, std::size_t agent) {
  Outlook outlook;
  World& seen = outlook.of(task, world, agent);
  Standpoint standpoint(task, seen, agent);
  Readings readings = task.make_readings(1);
  ORRERY_TRY(sense(standpoint, readings, 0));
  ORRERY_TRY(draw_images(task, std::array{Sitter{&seen, agent, 0}}, screen, nullptr, readings));
  Value observations = Value::object();
  for (std::size_t number = 0; number < task.sensors.size(); ++number) {
    if (const Sensor& sensor = task.sensors[number]; sensor.agents[agent]) {
      observations.set(sensor.entry.name.view(),
                       observation_value(sensor, readings.observations[number]));
    }
  }
  Value info = Value::object();
  for (const auto& [name, measure] : task.info) {
    info.set(name.view(), standpoint.value(measure).to_value());
  }
  Value masks = Value::object();
  for (std::span left(readings.masks); const Control& control : task.controls) {
    if (const std::size_t count = control.choices.size(); count > 0 && control.agents[agent]) {
      masks.set(control.entry.name.view(),
                Value::array(std::vector<Value>(std::from_range, left.first(count))));
    }
    left = left.subspan(control.choices.size());
  }
  return Value::object(
      {{"observations", observations},
       {"info", info},
       {"masks", masks},
       {"terminated", task.terminated.formula && standpoint.holds(task.terminated)}});
}

Result<Value> describe_environment(SessionCall& call, const DescribeEnvironment& asked) {
  ORRERY_TRY_ASSIGN(const auto task, task_for(call, asked.environment));
  Value spaces = task->spaces(every_agent(*task));
  spaces.set("tick_rate", call.timeline().world().resource<Clock>().rate);
  return spaces;
}

Result<Value> reset_environment(Screen& screen, SessionCall& call, const ResetEnvironment& asked) {
  const std::string environment(chosen_environment(call, asked.environment));
  ORRERY_TRY_ASSIGN(const Course course,
                    call.unlocked([&] { return Course::open(call.session, environment, false); }));
  const Task& task = *course.task;
  ORRERY_TRY_ASSIGN(Value options, task.with_options(Value::object(), task.default_options));
  ORRERY_TRY_ASSIGN(options, task.with_options(options, asked.options.value));
  World world(course.start);
  ORRERY_TRY(call.unlocked([&] { return course.begin(world, asked.seed, options); }));
  Value agents = Value::object();
  for (const std::size_t agent : every_agent(task)) {
    Standpoint standpoint(task, world, agent);
    ORRERY_TRY(check_formulas(standpoint));
    ORRERY_TRY_ASSIGN(const Value seen, observe_as(screen, task, world, agent));
    agents.set(task.agents[agent].name.view(), seen);
  }
  call.restart(world.snapshot());
  return Value::object({{"tick", world.tick()}, {"agents", agents}});
}

Result<Value> step_environment(Screen& screen, SessionCall& call, const StepEnvironment& asked) {
  Timeline& timeline = call.timeline();
  if (timeline.world().resource<Episode>().environment.empty()) {
    return fail("reset_needed", "this world is in no episode").hint("Call env.reset first.");
  }
  ORRERY_TRY_ASSIGN(const auto task, task_for(call, {}));
  std::vector<std::size_t> played;
  std::vector<float> actions;
  for (const auto& [name, action] : asked.actions.value.members()) {
    ORRERY_TRY_ASSIGN(played.emplace_back(), task->agent(name.view()));
    ORRERY_TRY_ASSIGN(const std::vector<float> row, read_action(*task, played.back(), action));
    actions.append_range(row);
  }
  if (played.empty()) {
    return fail("invalid_action", "no agent is given an action")
        .hint(format_text(R"(Write it like {{"{}": {{"{}": 0}}}}.)", task->agents[0].name.view(),
                          task->controls[0].entry.name.view()));
  }
  Readings readings = task->make_readings(played.size());
  // A copy goes first, since a timeline cannot take input back.
  ORRERY_TRY(call.unlocked([&] -> Result<> {
    Readings unread = readings;
    ORRERY_TRY(take_step({*task, played, actions, unread}, *timeline.fork()));
    return take_step({*task, played, actions, readings}, timeline);
  }));
  Value agents = Value::object();
  for (std::size_t row = 0; row < played.size(); ++row) {
    ORRERY_TRY_ASSIGN(Value seen, observe_as(screen, *task, timeline.world(), played[row]));
    seen.set("reward", readings.rewards[row]);
    seen.set("terminated", readings.terminated[row] != 0);
    seen.set("truncated", readings.truncated[row] != 0);
    agents.set(task->agents[played[row]].name.view(), seen);
  }
  return Value::object({{"tick", timeline.world().tick()}, {"agents", agents}});
}

Result<Value> observe_environment(Screen& screen, SessionCall& call,
                                  const ObserveEnvironment& asked) {
  ORRERY_TRY_ASSIGN(const auto task, task_for(call, asked.environment));
  ORRERY_TRY_ASSIGN(const std::size_t agent,
                    asked.agent.empty() ? Result<std::size_t>() : task->agent(asked.agent.view()));
  ORRERY_TRY_ASSIGN(Value seen, observe_as(screen, *task, call.world_seen(), agent));
  seen.set("tick", call.timeline().world().tick());
  return seen;
}

Result<Value> act_in_environment(SessionCall& call, const ActInEnvironment& asked) {
  ORRERY_TRY_ASSIGN(const auto task, task_for(call, asked.environment));
  ORRERY_TRY_ASSIGN(const std::size_t agent,
                    asked.agent.empty() ? Result<std::size_t>() : task->agent(asked.agent.view()));
  ORRERY_TRY_ASSIGN(const std::vector<float> row,
                    asked.action.value.is_null() ? Result<std::vector<float>>()
                                                 : read_action(*task, agent, asked.action.value));
  Value given = Value::array();
  const auto note = [&](const Action& input, Vec2 value, std::uint32_t player) {
    given.push(input_parameters(input, value, player));
    return Result<>();
  };
  const auto never = [] { return Result<>(); };
  Standpoint standpoint(*task, call.world_seen(), agent);
  ORRERY_TRY(give_action(standpoint, row, {note, never}));
  for (const Value& parameters : given.items()) {
    ORRERY_TRY(call.call("input.set", parameters));
  }
  return Value::object({{"input", given}});
}

}  // namespace
}  // namespace training

Module training_commands(std::shared_ptr<Screen> screen) {
  return [screen = std::move(screen)](Registry& registry) {
    using namespace training;
    registry.add_resource<Episode>();
    registry.add_file_kind(environment_file_kind());
    add_session_command<DescribeEnvironment>(
        registry,
        {"env.describe", Effect::hosts,
         "Lists an environment's agents, observations, actions and options.", "{}", Role::observer},
        describe_environment);
    add_session_command<ResetEnvironment>(registry,
                                          {"env.reset", Effect::hosts,
                                           "Starts the world again as an episode of an "
                                           "environment, and returns what its agents observe.",
                                           R"({"seed": 7})"},
                                          std::bind_front(reset_environment, std::ref(*screen)));
    add_session_command<StepEnvironment>(
        registry,
        {"env.step", Effect::hosts,
         "Plays one step of the episode, and returns observations and rewards.",
         R"({"actions": {"agent": {"move": [0, 1]}}})"},
        std::bind_front(step_environment, std::ref(*screen)));
    add_session_command<ObserveEnvironment>(
        registry,
        {"env.observe", Effect::hosts,
         "Returns what an agent observes of the world as it is, in an episode or not. An array is "
         "flat, and an image is its bytes in base64.",
         "{}", Role::observer},
        std::bind_front(observe_environment, std::ref(*screen)));
    add_session_command<ActInEnvironment>(
        registry,
        {"env.act", Effect::hosts, "Gives an agent's action as input.set, and does not step.",
         R"({"action": {"move": [0, 1]}})", Role::player},
        act_in_environment);
  };
}

}  // namespace orrery
