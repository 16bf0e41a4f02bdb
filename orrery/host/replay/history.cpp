// Recording a run after it has happened.

#include <orrery/host/replay/recording.hpp>

namespace orrery {

Result<std::string> Recorder::record_history(Session& session, Timeline& timeline,
                                             const HistoryOptions& options) {
  Recorder recorder(session, default_detail_bytes);
  ORRERY_TRY(recorder.begin(timeline.start(), options.scene));
  // New script machines, as a replay will have.
  const auto services = std::make_shared<Services>(timeline.start().services());
  services->provide(services->get<ScriptHost>().restarted());
  World world(timeline.start());
  world.set_services(services);
  world.set_replaying(true);
  const auto apply_logged = [&] {
    return timeline.commands_at(world.tick()).and_then([&](const auto& commands) {
      return apply_commands(session.registry(), world, commands);
    });
  };
  const Timeline::Position present = timeline.position();
  while (world.tick() < present.tick) {
    ORRERY_TRY(options.check_cancelled());
    ORRERY_TRY(apply_logged());
    ORRERY_TRY(world.step());
    ORRERY_TRY(recorder.add_tick(timeline, world.snapshot()));
  }
  ORRERY_TRY(present.commands_applied ? apply_logged() : Result<>());
  if (world.hash() != timeline.world().hash()) {
    return fail("hidden_state", "played again, this world's past ends in another state")
        .hint("A script remembers something outside its state. 'orrery run --sync-test' names it.");
  }
  ORRERY_TRY(options.next_tick_failed ? recorder.add_failure(timeline) : Result<>());
  return recorder.finish();
}

}  // namespace orrery
