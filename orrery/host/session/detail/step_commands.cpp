#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/condition/condition.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/detail/fog_access.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/game_events.hpp>
#include <orrery/world/reflect/verbatim.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::uint32_t default_bound = 3600;

struct Step {
  std::optional<std::uint32_t> ticks;
  Verbatim until;
  bool keep = false;
  bool events = false;
  SharedArray<SharedString> worlds;
};

void describe(Describer<Step>& type) {
  type.name("sim.step", "");
  type.field("ticks", &Step::ticks,
             "How many to run; by default 1. With until, the most; by default 3600.");
  type.field(
      "until", &Step::until,
      R"(A condition to stop at, such as {"entity": "Ball", "field": "world_position.y", "below": 0}. )"
      "If it is not met in time, the step fails.");
  type.field("keep", &Step::keep,
             "If until is not met in time, keep the ticks, and return 'met': false.");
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
  std::optional<Verdict> verdict;
  Result<> outcome;
  std::optional<std::vector<Value>> seen;  ///< Of the events, for a player under fog.
};

/// A name that was never found explains both a condition that holds and one that does not.
Result<> judge(Condition& condition, const Verdict& verdict, const World& world,
               const Step& parameters) {
  ORRERY_TRY(condition.check_names_were_seen(world));
  if (!verdict.holds && !parameters.keep) {
    return fail("not_reached", "the condition was not met in {} ticks, so none was kept: {}",
                parameters.ticks.value_or(default_bound), verdict.seen)
        .hint(R"(Allow more ticks, or add "keep": true to stay at the last one and look.)");
  }
  return {};
}

Result<> advance(Run& run, const SessionCall& call, const Step& parameters) {
  std::optional<Condition> until;
  if (is_fogged(call.caller, run.timeline->world())) {
    run.seen.emplace();
  }
  if (!parameters.until.value.is_null()) {
    if (run.seen) {
      return fail("forbidden", "under the fog of war, a player may not step 'until' something")
          .hint("Step by ticks, and observe.");
    }
    ORRERY_TRY_ASSIGN(until, Condition::parse(parameters.until.value, call.session.registry()));
    // An entity of the scene's that is already gone is no misspelling.
    World start(run.timeline->start());
    until->notice_names(start);
    until->notice_names(run.timeline->world());
  }
  const bool gathers = parameters.events || call.session.feed().game_listeners > 0;
  std::uint32_t left = parameters.ticks.value_or(until ? default_bound : 1);
  const auto is_over = [&](World& world) -> Result<bool> {
    ORRERY_TRY_ASSIGN(const Verdict verdict, until->check(world));
    run.verdict = verdict;
    ORRERY_TRY(verdict.holds || left == 0 ? judge(*until, verdict, world, parameters) : Result<>());
    return verdict.holds;
  };
  if (until && left == 0) {
    ORRERY_TRY(is_over(run.timeline->world()));
  }
  return run.timeline->step(left, [&](World& world) -> Result<bool> {
    ORRERY_TRY(call.check_cancelled());
    // One more than the feed holds, so that its readers are told that they missed some.
    const std::size_t before = run.events.size();
    run.event_count += gathers ? gather_events(world, run.events, Feed::capacity + 1) : 0;
    if (run.seen) {
      run.seen->append_range(
          events_seen(call.caller, world, std::span(run.events).subspan(before)));
    }
    --left;
    return until ? is_over(world) : false;
  });
}

Value conclude(Run& run, const SessionCall& call, const Step& parameters) {
  Value reply = moment_of(run.timeline->world());
  if (run.start.tick == 0 && run.name == main_world && has_unread(run.timeline->world()) &&
      std::ranges::contains(call.request().document().faults, true, &SceneFault::grave)) {
    reply.set("warning",
              "Part of the scene did not load, and is not being played. project.check says why.");
  }
  if (const Value stop = run.timeline->debugger_stop(); !stop.is_null()) {
    reply.set("stopped", stop);
  }
  if (run.verdict) {
    reply.set("met", run.verdict->holds);
    reply.set("seen", run.verdict->seen);
  }
  if (parameters.events) {
    reply.set("events", Value::array(run.seen.value_or(run.events)));
    reply.set("event_count", run.seen ? run.seen->size() : run.event_count);
  }
  announce(call, run.name, std::move(run.events));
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
    Run run{call.world_name, &call.timeline(), call.timeline().position()};
    ORRERY_TRY(call.unlocked([&] { return advance(run, call, parameters); }));
    return conclude(run, call, parameters);
  }
  const auto has_failed = [](const Run& run) { return !run.outcome; };
  call.unlocked([&] {
    call.session.options().scheduler->parallel_for(
        "worlds", runs.size(), 1,
        [&](std::size_t i, std::size_t) { runs[i].outcome = advance(runs[i], call, parameters); });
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
