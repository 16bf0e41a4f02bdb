#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/game_events.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

struct Step {
  std::optional<std::uint32_t> ticks;
  bool events = false;
  SharedArray<SharedString> worlds;
};

void describe(Describer<Step>& type) {
  type.name("sim.step", "");
  type.field("ticks", &Step::ticks, "How many to run; by default 1.");
  type.field("events", &Step::events, "Return the game's events from these ticks.");
  type.field(
      "worlds", &Step::worlds,
      "Several worlds to step at once, on different threads. The reply has each under 'worlds'.");
}

/// One world's part in a step.
struct Run {
  std::string_view name;
  Timeline* timeline;
  Timeline::Position start;
  std::vector<Value> events;
  std::size_t event_count = 0;
  Result<> outcome;
};

void advance(Run& run, const SessionCall& call, const Step& parameters) {
  const bool gathers = parameters.events || call.session.feed().game_listeners > 0;
  run.outcome = run.timeline->step(parameters.ticks.value_or(1), [&](World& world) -> Result<bool> {
    ORRERY_TRY(call.check_cancelled());
    // One more than the feed holds, so that its readers are told that they missed some.
    run.event_count += gathers ? gather_events(world, run.events, Feed::capacity + 1) : 0;
    return false;
  });
}

Value conclude(Run& run, const SessionCall& call, const Step& parameters) {
  Value reply = moment_of(run.timeline->world());
  if (parameters.events) {
    reply.set("events", Value::array(run.events));
    reply.set("event_count", run.event_count);
  }
  for (Value& event : run.events) {
    event.set("world", run.name);
    call.request().events.push_back(std::move(event));
  }
  return reply;
}

Result<Value> step(SessionCall& call, const Step& parameters) {
  std::vector<Run> runs;
  for (const SharedString& name : parameters.worlds) {
    if (std::ranges::contains(runs, name.view(), &Run::name)) {
      return fail("duplicate_name", "world '{}' is listed twice", name.view())
          .hint("List it once.");
    }
    Timeline& timeline = call.timeline(name.view());
    runs.push_back({name.view(), &timeline, timeline.position()});
  }
  if (runs.empty()) {
    Run run{call.world_name, &call.timeline()};
    call.unlocked([&] { advance(run, call, parameters); });
    return run.outcome.transform([&] { return conclude(run, call, parameters); });
  }
  const auto has_failed = [](const Run& run) { return !run.outcome; };
  call.unlocked([&] {
    call.session.options().scheduler->parallel_for(
        "worlds", runs.size(), 1,
        [&](std::size_t i, std::size_t) { advance(runs[i], call, parameters); });
    if (std::ranges::any_of(runs, has_failed)) {
      for (const Run& run : runs | std::views::filter(std::not_fn(has_failed))) {
        run.timeline->take_back(run.start);
      }
    }
  });
  if (const auto failed = std::ranges::find_if(runs, has_failed); failed != runs.end()) {
    return fail(failed->outcome.error()).within(format_text("world '{}'", failed->name));
  }
  Value moments = Value::object();
  for (Run& run : runs) {
    moments.set(run.name, conclude(run, call, parameters));
  }
  return Value::object({{"worlds", moments}});
}

struct Cancel {
  bool all = false;
};

void describe(Describer<Cancel>& type) {
  type.name("sim.cancel", "");
  type.field("all", &Cancel::all,
             "Those in every world, and those in none, such as a run of scenarios.");
}

Result<Value> cancel(const SessionCall& call, const Cancel& parameters) {
  ORRERY_TRY(call.state().slot(call.world_name));
  Value asked = Value::array();
  for (Request* other : call.state().requests) {
    const bool may = call.caller.role == Role::admin || other->caller.name == call.caller.name;
    if (other != &call.request() && !other->method.empty() && may &&
        (parameters.all || other->held(call.world_name) != nullptr)) {
      other->cancelled = true;
      asked.push(other->method);
    }
  }
  return Value::object({{"asked", asked}});
}

}  // namespace

void register_step_commands(Registry& registry) {
  add_session_command<Step>(
      registry,
      {"sim.step", Effect::steers,
       "Runs ticks, and returns the tick and hash that it came to. If one fails, none has run.",
       R"({"ticks": 60})", Role::player},
      step);
  add_session_command<Cancel>(
      registry,
      {"sim.cancel", Effect::serves,
       "Asks the long command that is running in a world to fail, and so change nothing. A player "
       "can cancel only its own.",
       "{}", Role::player},
      cancel);
}

}  // namespace orrery::detail
