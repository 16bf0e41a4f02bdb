#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {
namespace {

struct Rewind {
  std::uint64_t tick = 0;
};

void describe(Describer<Rewind>& type) {
  type.name("sim.rewind", "");
  type.field("tick", &Rewind::tick, "Any tick that this world has played.").required();
}

Result<Value> rewind(SessionCall& call, const Rewind& parameters) {
  ORRERY_TRY(call.unlocked([&] { return call.timeline().rewind(parameters.tick); }));
  World& world = call.timeline().world();
  Value reply = moment_of(world);
  if (const auto hidden = world.services().get<ScriptHost>().hidden_state(); !hidden.empty()) {
    reply.set("warning", format_text("This may not be the world that was played: {} has changed, "
                                     "and no rewind takes it back.",
                                     hidden.front()));
  }
  return reply;
}

Result<Value> hash(const SessionCall& call, NoParameters /*none*/) {
  return moment_of(call.timeline().world());
}

struct Stop {
  std::optional<std::uint64_t> seed;
};

void describe(Describer<Stop>& type) {
  type.name("sim.stop", "");
  type.field("seed", &Stop::seed, "What random numbers are to start from; by default, as before.");
}

Result<Value> stop(const SessionCall& call, const Stop& parameters) {
  const std::uint64_t seed = call.timeline().start().resource<RandomStreams>().seed;
  ORRERY_TRY_ASSIGN(Document document, fresh_document(call, parameters.seed.value_or(seed)));
  call.request().start(call.world_name, std::move(document));
  if (call.world_name == main_world) {
    call.session.playback().playing = false;
  }
  return moment_of(call.timeline().world());
}

Result<Value> history(const SessionCall& call, NoParameters /*none*/) {
  Timeline& timeline = call.timeline();
  const TimelineUsage usage = timeline.usage();
  return Value::object({{"tick", timeline.world().tick()},
                        {"first_tick", timeline.start().tick()},
                        {"last_tick", timeline.last_tick()},
                        {"keyframes", usage.keyframes},
                        {"keyframe_bytes", usage.keyframe_bytes},
                        {"log_bytes_in_memory", usage.log_bytes_in_memory},
                        {"log_bytes_on_disk", usage.log_bytes_on_disk}});
}

Result<Value> set_playing(const SessionCall& call, bool playing) {
  if (call.world_name != main_world) {
    return fail("wrong_world", "only the main world plays in real time")
        .hint("A fork moves with sim.step.");
  }
  if (playing && !call.session.playback().available) {
    return fail("no_clock", "this session moves only when it is stepped")
        .hint("Use sim.step, or start the session with 'orrery serve' or 'orrery run --serve'.");
  }
  call.session.playback().playing = playing;
  Value reply = moment_of(call.timeline().world());
  reply.set("playing", playing);
  return reply;
}

}  // namespace

Value moment_of(World& world) {
  return Value::object({{"tick", world.tick()}, {"hash", to_hex(world.hash())}});
}

Result<Document> fresh_document(const SessionCall& call, std::optional<std::uint64_t> seed) {
  if (call.state().broken && !call.request().edited) {
    return fail(*call.state().broken);
  }
  ORRERY_TRY_ASSIGN(Document document, call.session.refresh(call.request().document()));
  if (seed && *seed != document.world.resource<RandomStreams>().seed) {
    World world(document.world);
    world.edit_resource<RandomStreams>().seed = *seed;
    document.world = world.snapshot();
  }
  return document;
}

void register_time_commands(Registry& registry) {
  add_session_command<Rewind>(
      registry,
      {"sim.rewind", Effect::steers,
       "Goes to a tick that was played. The future stays until an edit or input replaces it.",
       R"({"tick": 0})"},
      rewind);
  add_session_command<NoParameters>(
      registry,
      {"sim.hash", Effect::steers, "Returns the tick, and a hash of all the world's state.", "{}",
       Role::observer},
      hash);
  add_session_command<Stop>(
      registry,
      {"sim.stop", Effect::steers,
       "Ends play: back to tick 0 of the scene and its edits, with scripts and models read afresh.",
       "{}"},
      stop);
  add_session_command<NoParameters>(
      registry,
      {"sim.history", Effect::steers,
       "Returns the ticks that a rewind can reach, and what keeping them costs.", "{}",
       Role::observer},
      history);
  add_session_command<NoParameters>(
      registry,
      {"sim.play", Effect::hosts, "Lets the main world run in real time, in a served session.",
       "{}"},
      [](const SessionCall& call, NoParameters) { return set_playing(call, true); });
  add_session_command<NoParameters>(
      registry,
      {"sim.pause", Effect::hosts, "Holds the main world still, so that only sim.step moves it.",
       "{}"},
      [](const SessionCall& call, NoParameters) { return set_playing(call, false); });
}

}  // namespace orrery::detail
