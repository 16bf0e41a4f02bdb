#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {
namespace {

struct Step {
  std::uint32_t ticks = 1;
  SharedArray<SharedString> worlds;
};

void describe(Describer<Step>& type) {
  type.name("sim.step", "");
  type.field("ticks", &Step::ticks, "How many to run.");
  type.field(
      "worlds", &Step::worlds,
      "Several worlds to step at once, on different threads. The reply has each under 'worlds'.");
}

Result<Value> step_together(Session& session, const Step& parameters) {
  std::vector<Timeline*> timelines;
  for (const SharedString& name : parameters.worlds) {
    ORRERY_TRY_ASSIGN(Timeline* const timeline, session.timeline(name.view()));
    if (std::ranges::contains(timelines, timeline)) {
      return fail("duplicate_name", "world '{}' is listed twice", name.view())
          .hint("List it once.");
    }
    timelines.push_back(timeline);
  }
  std::vector<Timeline::Position> starts(timelines.size());
  std::vector<Result<>> outcomes(timelines.size());
  session.options().scheduler->parallel_for("worlds", timelines.size(), 1,
                                            [&](std::size_t i, std::size_t) {
                                              starts[i] = timelines[i]->position();
                                              outcomes[i] = timelines[i]->step(parameters.ticks);
                                            });
  const auto failed = std::ranges::find(outcomes, false, &Result<>::has_value);
  Value moments = Value::object();
  for (std::size_t i = 0; i < timelines.size(); ++i) {
    if (failed == outcomes.end()) {
      moments.set(parameters.worlds[i].view(), moment_of(timelines[i]->world()));
    } else if (outcomes[i]) {
      timelines[i]->take_back(starts[i]);
    }
  }
  if (failed != outcomes.end()) {
    return fail(failed->error())
        .within(format_text("world '{}'", parameters.worlds[failed - outcomes.begin()].view()));
  }
  return Value::object({{"worlds", moments}});
}

Result<Value> step(const SessionCall& call, const Step& parameters) {
  if (!parameters.worlds.empty()) {
    return step_together(call.session, parameters);
  }
  ORRERY_TRY(call.timeline.step(parameters.ticks));
  return moment_of(call.timeline.world());
}

struct Rewind {
  std::uint64_t tick = 0;
};

void describe(Describer<Rewind>& type) {
  type.name("sim.rewind", "");
  type.field("tick", &Rewind::tick, "Any tick that this world has played.").required();
}

Result<Value> rewind(const SessionCall& call, const Rewind& parameters) {
  ORRERY_TRY(call.timeline.rewind(parameters.tick));
  World& world = call.timeline.world();
  Value reply = moment_of(world);
  if (const auto hidden = world.services().get<ScriptHost>().hidden_state(); !hidden.empty()) {
    reply.set("warning", format_text("This may not be the world that was played: {} has changed, "
                                     "and no rewind takes it back.",
                                     hidden.front()));
  }
  return reply;
}

Result<Value> hash(const SessionCall& call, NoParameters /*none*/) {
  return moment_of(call.timeline.world());
}

Result<Value> stop(const SessionCall& call, NoParameters /*none*/) {
  ORRERY_TRY_ASSIGN(Document document, call.session.refresh(call.session.document()));
  call.session.start(call.world_name, std::move(document));
  return moment_of((*call.session.timeline(call.world_name))->world());
}

Result<Value> history(const SessionCall& call, NoParameters /*none*/) {
  const TimelineUsage usage = call.timeline.usage();
  return Value::object({{"tick", call.timeline.world().tick()},
                        {"first_tick", call.timeline.start().tick()},
                        {"last_tick", call.timeline.last_tick()},
                        {"keyframes", usage.keyframes},
                        {"keyframe_bytes", usage.keyframe_bytes},
                        {"log_bytes_in_memory", usage.log_bytes_in_memory},
                        {"log_bytes_on_disk", usage.log_bytes_on_disk}});
}

}  // namespace

void describe(Describer<NoParameters>& type) {
  type.name("this command", "");
}

Value moment_of(World& world) {
  return Value::object({{"tick", world.tick()}, {"hash", to_hex(world.hash())}});
}

void register_time_commands(Registry& registry) {
  add_session_command<Step>(
      registry, "sim.step",
      "Runs ticks, and returns the tick and hash that it came to. If one fails, none has run.",
      R"({"ticks": 60})", step);
  add_session_command<Rewind>(
      registry, "sim.rewind",
      "Goes to a tick that was played. The future stays until an edit or input replaces it.",
      R"({"tick": 0})", rewind);
  add_session_command<NoParameters>(
      registry, "sim.hash", "Returns the tick, and a hash of all the world's state.", "{}", hash);
  add_session_command<NoParameters>(
      registry, "sim.stop",
      "Starts again from the scene and its edits, with scripts and models read afresh.", "{}",
      stop);
  add_session_command<NoParameters>(
      registry, "sim.history",
      "Returns the ticks that a rewind can reach, and what keeping them costs.", "{}", history);
}

}  // namespace orrery::detail
