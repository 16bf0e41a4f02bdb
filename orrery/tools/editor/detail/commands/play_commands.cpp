#include <orrery/base/core/value.hpp>
#include <orrery/host/runtime/game_process.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/play/apply_dialog.hpp>
#include <orrery/tools/editor/detail/play/players_dialog.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <algorithm>
#include <cstdint>

namespace orrery::editor::detail {
namespace {

void start_game(Desk& desk, PlayMode mode) {
  desk.bench.play(mode);
  if (desk.bench.playing() && mode == PlayMode::viewport) {
    desk.show_panel("Game");
  }
}

void step_forward(Workbench& bench) {
  bench.call_shown("sim.pause", {});
  bench.call_shown("sim.step", Value::object({{"ticks", 1}}));
}

void ask_to_save_replay(Desk& desk) {
  ask_for_new_file(desk, "Save the run as a replay", "replays/run.replay",
                   std::bind_front(&Workbench::save_replay, &desk.bench));
}

void ask_to_save_scenario(Desk& desk) {
  ask_for_new_file(desk, "Save the run as a scenario",
                   desk.bench.project().tests_folder + "/run.json",
                   std::bind_front(&Workbench::save_scenario, &desk.bench));
}

void add_network_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  desk.actions.add({"play.players", "Several Players…", "gamepad-2"},
                   [&desk] { ask_for_players(desk); });
  const auto toggle_figures = [&bench] {
    Preferences preferences = bench.preferences();
    preferences.several_players.figures = !preferences.several_players.figures;
    bench.set_preferences(preferences);
  };
  desk.actions.add_switch({"play.figures", "Show Network Figures"}, toggle_figures,
                          [&bench] { return bench.preferences().several_players.figures; });
}

}  // namespace

Result<> show_replay(Desk& desk, const std::string& path) {
  ORRERY_TRY_ASSIGN(const std::string file, path.starts_with('/')
                                                ? Result<std::string>(path)
                                                : desk.bench.project().folder.locate(path));
  return desk.bench.open_replay(file).transform([&] { desk.show_panel("Game"); });
}

void add_play_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  Actions& actions = desk.actions;
  const auto stopped = [&bench] { return !bench.playing() && !bench.broken(); };
  const auto running = [&bench] { return bench.playing() && bench.run()->status().loaded; };
  const auto alone = [&bench, running] { return running() && !bench.run()->networked(); };
  const auto paused = [&bench, running] { return running() && !bench.run()->status().playing; };

  actions.add(
      {"play.start", "Play", "play", "F5"},
      [&desk] { start_game(desk, desk.bench.preferences().play_mode); }, stopped);
  actions["play.start"]->setIcon(icon_named("play", Shade::good));
  const auto add_mode = [&](const ActionInfo& info, PlayMode mode) {
    const auto choose = [&bench, mode] {
      Preferences preferences = bench.preferences();
      preferences.play_mode = mode;
      bench.set_preferences(preferences);
    };
    actions.add_switch(info, choose,
                       [&bench, mode] { return bench.preferences().play_mode == mode; });
  };
  add_mode({"play.in_viewport", "Play in the Viewport"}, PlayMode::viewport);
  add_mode({"play.in_window", "Play in a New Window"}, PlayMode::window);
  add_mode({"play.standalone", "Play Standalone"}, PlayMode::standalone);
  add_network_actions(desk);

  actions.add(
      {"play.stop", "Stop", "square", "F8"}, [&bench] { bench.stop(); },
      [&bench] { return bench.playing(); });
  actions["play.stop"]->setIcon(icon_named("square", Shade::danger));
  actions.add_switch(
      {"play.pause", "Pause or Resume", "pause", "F7"},
      [&bench, paused] { bench.call_shown(paused() ? "sim.play" : "sim.pause", {}); }, paused,
      alone);
  actions.add(
      {"play.step", "Advance One Tick", "step-forward", "F10"}, [&bench] { step_forward(bench); },
      alone);
  actions.add(
      {"play.back", "Go Back One Tick", "step-back", "F9"},
      [&bench] { bench.run()->scrub_to(std::max<std::uint64_t>(bench.run()->tick(), 1) - 1); },
      alone);
  actions.add(
      {"play.apply", "Apply Runtime Changes", "git-pull-request-arrow", "Ctrl+Shift+R"},
      [&desk] { offer_runtime_changes(desk); }, [&bench] { return bench.run() != nullptr; });
  actions.add({"play.open_replay", "Open Replay…", "film"}, [&desk] {
    ask_for_text(desk.window, "Open a replay", "Path", "replays/run.replay",
                 [&desk](const std::string& path) { return show_replay(desk, path); });
  });
  actions.add(
      {"play.save_replay", "Save as Replay", "film"}, [&desk] { ask_to_save_replay(desk); },
      running);
  actions.add(
      {"play.save_scenario", "Save as Scenario", "flask-conical"},
      [&desk] { ask_to_save_scenario(desk); }, alone);
}

}  // namespace orrery::editor::detail
