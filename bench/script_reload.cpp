// From saving a Lua file to the first tick that runs it, in a game that plays in real time with ten
// thousand entities running that file.

#include <bench/bench.hpp>
#include <bench/script_peers.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/session/session_call.hpp>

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

Result<double> frames_until_live(Session& session, int edit) {
  std::uint64_t saved_at = 0;
  ORRERY_TRY(session.with_world(main_world, std::chrono::seconds(10), [&](SessionCall& call) {
    saved_at = call.timeline().world().tick();
    return session.project().folder.write("scripts/mover.lua", edited_script(edit));
  }));
  // Out of step with the frames, and with the watcher. No command comes meanwhile, to hurry it.
  sleep_seconds(0.6 + 0.007 * edit);
  ORRERY_TRY_ASSIGN(const Value mover,
                    session.call("entity.get", Value::object({{"entity", "0"}})));
  const Value& state = mover["components"]["Script"]["state"];
  if (state["edit"] != edit) {
    return fail("timed_out", "edit {} never became live", edit);
  }
  return state["since"].as_number() - static_cast<double>(saved_at) + 1;
}

}  // namespace

Result<> script_reloading(Report report) {
  ORRERY_TRY_ASSIGN(const auto session, open_movers(ORRERY_BENCH_OUTPUT "/reloading"));
  Screen screen{Log()};
  std::atomic<bool> stop = false;
  Result<PlayOutcome> played;
  std::jthread player([&] { played = play(*session, screen, {.stop = &stop}); });
  sleep_seconds(1);
  Result<double> worst = 0;
  for (int edit = 1; edit <= edit_count && worst; ++edit) {
    worst = frames_until_live(*session, edit).transform([&](double frames) {
      return std::max(frames, *worst);
    });
  }
  stop = true;
  player.join();
  ORRERY_TRY(played.and_then([&](const PlayOutcome&) { return worst; }));
  report({"script/lua edit is live", *worst, std::nullopt, "frames", 10});
  return {};
}

}  // namespace orrery::bench
