#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/training/detail/episode.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/prefab.hpp>

#include <cmath>
#include <memory_resource>

namespace orrery::training {
namespace {

constexpr std::string_view environments_folder = "environments";
constexpr std::string_view environment_extension = ".environment";

Result<std::string> find_environment(const Folder& project, std::string_view wanted) {
  if (wanted.ends_with(environment_extension)) {
    return project.spell(wanted);
  }
  std::vector<std::string> names;
  for (const std::string& file : list_folder(project.resolve(environments_folder).value_or(""))) {
    if (file.ends_with(environment_extension)) {
      names.push_back(file.substr(0, file.size() - environment_extension.size()));
    }
  }
  if (std::ranges::contains(names, wanted) || (wanted.empty() && names.size() == 1)) {
    return format_text("{}/{}{}", environments_folder, wanted.empty() ? names[0] : wanted,
                       environment_extension);
  }
  if (names.empty()) {
    return fail("missing_file", "the project has no environment")
        .hint("Write one in environments/NAME.environment. 'orrery explain training' shows how.");
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  if (wanted.empty()) {
    return fail("missing_field", "the project has {} environments", names.size())
        .hint(format_text("Name one of those in environments/, such as '{}'.", names[0]));
  }
  return fail("missing_file", "the project has no environment '{}'", wanted)
      .hint(suggest(wanted, known));
}

Result<> run_ticks(World& world, std::uint32_t count) {
  for (; count > 0; --count) {
    if (const Result<> stepped = world.step(); !stepped) {
      return fail(stepped.error()).within(format_text("tick {}", world.tick() + 1));
    }
  }
  return {};
}

double event_reward(Standpoint& standpoint, const Term& term, Items events) {
  double sum = 0;
  for (std::size_t number = 0; number < events.count; ++number) {
    const void* event = events.data + number * term.event->size;
    double amount = 1;
    if (!term.text.empty()) {
      const auto& message = *static_cast<const Message*>(event);
      if (message.name != term.text || (message.to && message.to != standpoint.context.self)) {
        continue;
      }
      amount = logic::Datum::of(message.data).number_or(1);
    }
    if (!term.value.formula && !term.condition.formula) {
      sum += amount;
    } else if (const logic::Datum data = logic::Datum::of(*term.event, event);
               !term.condition.formula ||
               is_true(standpoint.context, standpoint.value(term.condition, data))) {
      sum += term.value.formula ? standpoint.value(term.value, data).number_or(0) : amount;
    }
  }
  return sum;
}

Result<double> script_reward(Standpoint& standpoint, const Term& term) {
  const Result<Value> given =
      run_snippet(standpoint.world, term.text.view(), {.name = "reward", .read_only = true}).value;
  const logic::Datum amount = logic::Datum::of(given.value_or(Value()));
  if (amount.sort == logic::Sort::number || amount.sort == logic::Sort::flag) {
    return amount.number;
  }
  return fail(given ? "wrong_type" : given.error().code, "the reward `{}`: {}", term.text.view(),
              given ? "it must give a number, not " + given->describe() : given.error().message)
      .hint("Mend the Lua. Statements need a `return`.")
      .at_line(term.value.line)
      .in_file(standpoint.task.book.path);
}

/// Keeps one agent's score through a step.
class Scorer {
 public:
  Scorer(const Turn& turn, World& world, std::size_t seat)
      : standpoint(turn.task, world, turn.played[seat]),
        row(turn.first_row + seat),
        reward_(turn.readings.rewards[row]) {
    for (const Term& term : turn.task.terms) {
      if (term.kind == Term::Kind::change) {
        levels_.push_back(standpoint.value(term.value).number_or(NAN));
      }
    }
  }

  /// Whether the agent is done.
  bool after_tick() {
    standpoint.refresh();
    auto level = levels_.begin();
    for (const Term& term : standpoint.task.terms) {
      double amount = 0;
      if (term.kind == Term::Kind::change) {
        // What comes or goes has not risen or fallen.
        const double now = standpoint.value(term.value).number_or(NAN);
        const double rise = now - std::exchange(*level++, now);
        amount = std::isnan(rise) || !standpoint.holds(term.condition) ? 0 : rise;
      } else if (term.kind == Term::Kind::event) {
        amount = event_reward(standpoint, term, standpoint.world.events(*term.event));
      } else if (term.kind == Term::Kind::value && standpoint.holds(term.condition)) {
        amount = standpoint.value(term.value).number_or(0);
      }
      reward_ += term.agents[standpoint.agent] ? amount * term.weight : 0;
    }
    return standpoint.task.terminated.formula && standpoint.holds(standpoint.task.terminated);
  }

  /// For the agent's last tick: what that sent too late for itself would never be paid.
  void pay_what_is_sent() {
    for (const Term& term : standpoint.task.terms) {
      if (term.kind == Term::Kind::event && term.agents[standpoint.agent]) {
        reward_ +=
            term.weight * event_reward(standpoint, term, standpoint.world.sent_events(*term.event));
      }
    }
  }

  Result<> after_step() {
    for (const Term& term : standpoint.task.terms) {
      if (term.kind == Term::Kind::script && term.agents[standpoint.agent] &&
          standpoint.holds(term.condition)) {
        ORRERY_TRY_ASSIGN(const double amount, script_reward(standpoint, term));
        reward_ += amount * term.weight;
      }
    }
    return {};
  }

  Standpoint standpoint;
  std::size_t row;

 private:
  double& reward_;
  std::vector<double> levels_;
};

}  // namespace

Result<std::shared_ptr<const Task>> load_task(const Session& session, const WorldView& world,
                                              std::string_view environment) {
  ORRERY_TRY_ASSIGN(const std::string path,
                    find_environment(session.project().folder, environment));
  return logic::load_program<Task, EnvironmentFile>(world, environment_file_kind(), path);
}

Result<Course> Course::open(const Session& session, std::string_view environment, bool alone) {
  // Any scene serves to read the file, which may then name another.
  const std::string& start_scene = session.project().start_scene;
  ORRERY_TRY_ASSIGN(Document document,
                    session.build_scene(
                        start_scene, R"({"kind": "scene", "version": 1, "entities": []})", false));
  Course course;
  ORRERY_TRY_ASSIGN(course.task, load_task(session, document.world, environment));
  const std::string_view scene = course.task->file.scene.path.view();
  ORRERY_TRY_ASSIGN(document, session.read_scene(scene.empty() ? start_scene : scene));
  ORRERY_TRY_ASSIGN(course.task, load_task(session, document.world, course.task->book.path));
  World world(document.world);
  if (alone) {
    const auto services = std::make_shared<Services>(world.services());
    services->provide(std::make_shared<Scheduler>(1));
    world.set_services(services);
  }
  world.edit_resource<RandomStreams>() = {};
  ORRERY_TRY(run_ticks(world, course.task->file.warm_up));
  // So that a reset can set one key of a state, and a formula read one, before the first tick.
  for (const Entity entity : Query<With<Script>>(world).entities()) {
    ORRERY_TRY_ASSIGN(Value state, script_state(world, entity));
    world.edit<Script>(entity)->state = std::move(state);
  }
  course.start = world.snapshot();
  return course;
}

Result<> Course::begin(World& world, std::uint64_t seed, const Value& options) const {
  world.restore(start);
  world.edit_resource<RandomStreams>() = {seed};
  world.edit_resource<Episode>() = {task->book.path, world.tick() + task->file.settle, options};
  if (!task->reset.empty()) {
    Standpoint first(*task, world, 0);
    ORRERY_TRY(task->reset.run(world, first.context));
  }
  return run_ticks(world, task->file.settle);
}

Value input_parameters(const Action& input, Vec2 value, std::uint32_t player) {
  return Value::object(
      {{"action", input.name},
       {"value", input.type == ActionType::vector ? to_value(value) : Value(value.x)},
       {"player", player}});
}

Result<> check_action(const Task& task, std::size_t agent, std::span<const float> row) {
  for (const Control& control : task.controls) {
    for (const float number :
         row.subspan(control.offset, control.agents[agent] ? control.width : 0)) {
      if (!std::isfinite(number)) {
        return fail("invalid_action", "the action '{}' is {}", control.entry.name.view(),
                    std::isnan(number) ? "NaN" : "infinite")
            .hint("Give a finite number. A policy that has diverged gives such actions.");
      }
      if (const auto count = static_cast<float>(control.choices.size());
          count > 0 && (number < 0 || number >= count || number != std::floor(number))) {
        return fail("invalid_action", "the action '{}' has no choice {}", control.entry.name.view(),
                    number)
            .hint(format_text("Give a whole number from 0 to {}.", count - 1));
      }
    }
  }
  return {};
}

Result<> give_action(Standpoint& standpoint, std::span<const float> row, const Driver& driver) {
  const std::uint32_t player = standpoint.task.agents[standpoint.agent].player;
  for (const Control& control : standpoint.task.controls) {
    if (!control.agents[standpoint.agent]) {
      continue;
    }
    Vec2 level;
    std::span<const Vec2> values;
    if (const auto part =
            [&](std::size_t axis) {
              return std::clamp(row[control.offset + axis], control.entry.low, control.entry.high);
            };
        !row.empty() && control.choices.empty()) {
      level = {part(0), control.width > 1 ? part(1) : 0};
      values = {&level, 1};
    } else if (!row.empty()) {
      const Choice& choice = control.choices[static_cast<std::size_t>(row[control.offset])];
      values = standpoint.holds(choice.allowed) ? choice.values : values;
    }
    for (std::size_t number = 0; number < control.inputs.size(); ++number) {
      const Vec2 value = values.empty() ? Vec2() : values[number];
      if (control.entry.tap && value != Vec2()) {
        ORRERY_TRY(driver.give(control.inputs[number], {}, player));
      }
      ORRERY_TRY(driver.give(control.inputs[number], value, player));
    }
  }
  return {};
}

Result<> take_step(const Turn& turn, World& world, const Driver& driver) {
  const Task& task = turn.task;
  Readings& readings = turn.readings;
  std::array<std::byte, 2 * sizeof(Scorer)> room;
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::vector<Scorer> scorers(&memory);
  scorers.reserve(turn.played.size());
  for (std::size_t seat = 0; seat < turn.played.size(); ++seat) {
    const std::size_t row = turn.first_row + seat;
    readings.rewards[row] = 0;
    if (readings.terminated[row] == 0 && readings.truncated[row] == 0) {
      ORRERY_TRY(give_action(scorers.emplace_back(turn, world, seat).standpoint,
                             turn.actions.subspan(seat * task.action_width, task.action_width),
                             driver));
    }
  }
  std::size_t left = scorers.size();
  for (std::uint32_t tick = 0; tick < task.file.repeat && left > 0; ++tick) {
    ORRERY_TRY(driver.tick());
    for (Scorer& scorer : scorers) {
      if (readings.terminated[scorer.row] == 0 && scorer.after_tick()) {
        readings.terminated[scorer.row] = 1;
        scorer.pay_what_is_sent();
        ORRERY_TRY(--left > 0 ? give_action(scorer.standpoint, {}, driver) : Result<>());
      }
    }
  }
  const std::uint64_t ticks = world.tick() - world.resource<Episode>().first_tick;
  const bool late =
      task.file.time_limit && ticks > std::uint64_t{*task.file.time_limit - 1} * task.file.repeat;
  for (Scorer& scorer : scorers) {
    ORRERY_TRY(scorer.after_step());
    readings.truncated[scorer.row] = late ? 1 : 0;
  }
  return {};
}

Result<> take_step(const Turn& turn, Timeline& timeline) {
  ORRERY_TRY_ASSIGN(const Command* set, registry_of(timeline.world()).command("input.set"));
  const auto give = [&](const Action& input, Vec2 value, std::uint32_t player) {
    return timeline.edit(*set, input_parameters(input, value, player)).transform([](const Value&) {
    });
  };
  const auto tick = [&] { return timeline.step(); };
  return take_step(turn, timeline.world(), {give, tick});
}

}  // namespace orrery::training
