// From saving a Lua file to the first tick that runs it, in a game that plays in real time with ten
// thousand entities running that file.

#include <bench/bench.hpp>
#include <bench/script_peers.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <filesystem>
#include <thread>

namespace orrery::bench {
namespace {

constexpr int edit_count = 12;

/// The first mover notes the tick at which it first ran each edit.
std::string edited_script(int edit) {
  return format_text(R"(local Mover = {{ state = {{ first = false, edit = 0, since = 0 }} }}
function Mover:fixed_update(dt)
  local transform = self.entity.Transform
  transform.position = transform.position + vec3(dt, 0, 0)
  if self.state.first and self.state.edit ~= {0} then
    self.state.edit, self.state.since = {0}, world.tick()
  end
end
return Mover)",
                     edit);
}

Result<std::unique_ptr<Session>> open_movers(const std::string& folder) {
  std::filesystem::remove_all(folder);
  ORRERY_TRY_ASSIGN(const Project project, create_project(folder, "empty-3d"));
  ORRERY_TRY(project.folder.write("scripts/mover.lua", edited_script(0)));
  std::string scene = R"({"kind": "scene", "version": 1, "entities": [)";
  for (int i = 0; i < mover_count; ++i) {
    scene += format_text(R"({}{{"name": "{}", "components": {{"Transform": {{}},
        "Script": {{"source": "scripts/mover.lua", "state": {{"first": {}}}}}}}}})",
                         i > 0 ? "," : "", i, i == 0);
  }
  ORRERY_TRY(project.folder.write(project.start_scene, scene + "]}"));
  return Session::open(project, {.watch = true});
}

/// A frame that has fallen behind plays several ticks.
struct Delay {
  std::uint64_t frames = 0;
  std::uint64_t ticks = 0;
};

Result<Delay> time_edit(Session& session, const std::atomic<std::uint64_t>& frames, int edit) {
  constexpr std::chrono::seconds patience(10);
  constexpr std::uint64_t most_frames = 600;
  Delay saved;
  ORRERY_TRY(session.with_world(main_world, patience, [&](SessionCall& call) {
    saved = {frames, call.timeline().world().tick()};
    return session.project().folder.write("scripts/mover.lua", edited_script(edit));
  }));
  // It only looks, since a command would load the file by itself.
  std::optional<Delay> delay;
  while (!delay && frames < saved.frames + most_frames) {
    sleep_seconds(0.004);
    ORRERY_TRY(session.with_world(main_world, patience, [&](SessionCall& call) -> Result<> {
      const World& world = call.timeline().world();
      ORRERY_TRY_ASSIGN(const Entity first, find_entity(world, "0"));
      if (const Value& state = world.get<Script>(first)->state; state["edit"] == edit) {
        // The frame that played it may not have been counted yet.
        delay = {frames - saved.frames + 1,
                 static_cast<std::uint64_t>(state["since"].as_number()) - saved.ticks + 1};
      }
      return {};
    }));
  }
  return delay ? Result<Delay>(*delay) : fail("timed_out", "edit {} never became live", edit);
}

}  // namespace

Result<> script_reloading(Report report) {
  ORRERY_TRY_ASSIGN(const auto session, open_movers(ORRERY_BENCH_OUTPUT "/reloading"));
  Screen screen{Log()};
  std::atomic<bool> stop = false;
  std::atomic<std::uint64_t> frames = 0;
  Result<PlayOutcome> played;
  std::jthread player([&] { played = play(*session, screen, {.stop = &stop, .frames = &frames}); });
  Result<Delay> worst;
  for (int edit = 1; edit <= edit_count && worst; ++edit) {
    sleep_seconds(0.6 + 0.007 * edit);  // Out of step with the frames, and with the watcher.
    worst = time_edit(*session, frames, edit).transform([&](const Delay& delay) {
      return Delay{std::max(delay.frames, worst->frames), std::max(delay.ticks, worst->ticks)};
    });
  }
  stop = true;
  player.join();
  ORRERY_TRY(played.and_then([&](const PlayOutcome&) { return worst; }));
  report({"script/lua edit is live", static_cast<double>(worst->frames), std::nullopt, "frames", 10,
          true, Value::object({{"ticks", worst->ticks}})});
  return {};
}

}  // namespace orrery::bench
