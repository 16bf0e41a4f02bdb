// The part of Workbench that starts, follows and ends games.

#include <orrery/base/files/files.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/tools/workbench/workbench.hpp>

namespace orrery::editor {

void Workbench::play(PlayMode mode, bool paused) {
  start_game(mode, paused, preferences_.several_players);
}

Result<> Workbench::open_replay(const std::string& file) {
  constexpr std::string_view copy = "temp/opened.replay";
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file));
  if (bytes.empty() || !looks_like_replay(bytes)) {
    return fail("wrong_kind", "this file is not a replay")
        .hint(
            "Make one with 'orrery run --record', Save as Replay, or an environment's save_replay.")
        .in_file(file);
  }
  // The game reads nothing outside the project.
  ORRERY_TRY(project().folder.write(copy, bytes, Content::output));
  start_game(PlayMode::viewport, true, {});
  if (playing()) {
    call_shown("replay.open", Value::object({{"path", copy}}), [this](const Result<Value>& opened) {
      if (opened && (*opened)["note"].is_string()) {
        say((*opened)["note"].as_string());
      }
    });
  }
  return {};
}

void Workbench::start_game(PlayMode mode, bool paused, const SeveralPlayers& several) {
  stop();
  // It takes up the files that have changed, and fails if the scene does not load.
  if (!call(stepped() ? "sim.stop" : "sim.hash")) {
    return;
  }
  if (const std::uint32_t seats = document().world.services().get<InputMap>().players;
      several.players > seats) {
    report(
        {"unknown_player",
         format_text("Play is set to start {} players, in a game for {}", several.players, seats),
         R"(Choose fewer in Play > Several Players, or raise "players" in config/input.json.)"});
    return;
  }
  const bool shared = several.players > 1;
  // It starts paused if it has breakpoints, so that they are there before its first tick.
  const bool held = !paused && !shared && !debugging_.breakpoints().empty();
  const GameOptions options{mode,
                            (paused || held) && !shared,
                            options_.safe_mode,
                            screen_options().quality,
                            static_cast<double>(preferences_.game_frame_rate),
                            preferences_.hang_time,
                            options_.program_folder,
                            host_options(several),
                            shared && several.figures};
  run_ = std::make_unique<Run>(project(), document(), options);
  guests_ = shared ? std::make_unique<Guests>(project(), options, several) : nullptr;
  debugging_.attach(shared ? nullptr : run_.get());
  if (shared && !debugging_.breakpoints().empty()) {
    say("A game with several players cannot pause, so it passes its breakpoints.");
  }
  if (held) {
    call_shown("sim.play", {});
  }
  announce({.world = true, .play = true});
}

std::vector<std::function<void()>> Workbench::end_games() {
  // The guests go first, so that none of them misses its host.
  auto replies = guests_ != nullptr ? guests_->stop(reaper_) : std::vector<std::function<void()>>();
  run_->stop(reaper_);
  debugging_.attach(nullptr);
  replies.append_range(run_->follow().replies);
  return replies;
}

void Workbench::stop() {
  if (playing()) {
    for (const std::function<void()>& reply : end_games()) {
      reply();
    }
    announce({.world = true, .play = true});
  }
}

void Workbench::follow_game(Changes& changes, std::vector<std::function<void()>>& replies) {
  if (!playing()) {
    return;
  }
  Run::News news = run_->follow();
  changes.world |= news.world;
  changes.play |= news.status;
  replies = std::move(news.replies);
  for (Value& line : news.log) {
    if (line["code"] == "untrusted_project") {
      run_->distrust = line["message"].as_string();
      changes.play = true;
    }
    line.set("process", "game");
    changes.log.push_back(std::move(line));
  }
  if (const std::optional<GameEnding>& ending = run_->ending()) {
    if (ending->cause != GameEnding::Cause::closed) {
      report(ending->error);
    }
    if (ending->error.code == "untrusted_project") {
      run_->distrust = ending->error.message;
    }
    replies.append_range(end_games());
    changes.world = true;
  }
}

void Workbench::follow_guests(Changes& changes, std::vector<std::function<void()>>& replies) {
  if (!playing() || guests_ == nullptr) {
    return;
  }
  const Guests::News news = guests_->follow(*run_, reaper_);
  changes.play |= news.status;
  changes.log.append_range(news.log);
  replies.append_range(news.replies);
  for (const Error& failure : news.failures) {
    report(failure);
  }
  if (news.in_vain) {
    say("A player's game ended before all had joined, so the others were stopped.");
    replies.append_range(end_games());
    changes.world = changes.play = true;
  }
}

}  // namespace orrery::editor
