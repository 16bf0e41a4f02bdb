#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <iostream>

namespace orrery::detail {
namespace {

/// A slip in a name must not turn a scene or a script into one of these.
Result<> check_outputs(const Arguments& arguments) {
  for (const auto& [path, is_same_kind] : {std::pair(arguments.record, &looks_like_replay),
                                           std::pair(arguments.save, &looks_like_save_game)}) {
    const Result<std::string> old = read_file(path);
    if (!path.empty() && ((old && !is_same_kind(*old)) || arguments.record == arguments.save)) {
      return fail("wrong_kind", "this file is another kind of thing, and would be replaced")
          .hint("Give another name, or delete the file.")
          .in_file(path);
    }
  }
  return arguments.screenshot.empty() ? Result<>() : check_picture_path(arguments.screenshot);
}

Result<PlayOutcome> play_as_asked(const Arguments& arguments, Session& session, Screen& screen) {
  const bool pictures = !arguments.screenshot.empty();
  ORRERY_TRY(check_outputs(arguments));
  if (arguments.serve && (arguments.sync_test || !arguments.record.empty())) {
    return fail("invalid_request",
                "--record and --sync-test follow one run from start to end, "
                "and with --serve a command can rewind it")
        .hint("Leave them out. The command replay.save writes a replay at any time.");
  }
  if (!arguments.load.empty()) {
    const Result<> loaded = read_file(arguments.load).and_then([&](const std::string& bytes) {
      return session.load_game(main_world, bytes);
    });
    ORRERY_TRY(loaded ? loaded : fail(loaded.error()).in_file(arguments.load));
  }
  // A screenshot needs no display, and with no --ticks it is of the start.
  const std::optional<std::uint64_t> ticks =
      pictures && !arguments.serve ? arguments.ticks.value_or(0) : arguments.ticks;
  if (!arguments.headless && ticks != 0U) {
    const Result<> opened =
        screen.open_window({.title = session.project().name, .size = arguments.size});
    ORRERY_TRY(pictures ? Result<>() : opened);
  }
  ORRERY_TRY(arguments.profile ? session.call("profile.start") : Value());
  const std::atomic<bool>& stop = catch_stop_requests();
  std::unique_ptr<ControlServer> server;
  if (arguments.serve) {
    session.playback().playing = true;
    ORRERY_TRY_ASSIGN(server, start_server(arguments, session));
    session.options().log.write(Severity::info, "control", "listening",
                                Value::object({{"url", server->url()}}));
  }
  return play(session, screen,
              {.ticks = ticks,
               .frames_per_second = arguments.frames_per_second,
               .draw_unseen = arguments.draw,
               .size = arguments.size,
               .sync_test = arguments.sync_test,
               .record_path = arguments.record,
               .audio_path = arguments.audio_out,
               .stop = &stop});
}

Result<Value> finish_run(const Arguments& arguments, Session& session, Screen& screen,
                         const PlayOutcome& outcome) {
  World& world = session.main().world();
  ORRERY_TRY_ASSIGN(Value result, session.call("sim.hash"));
  if (outcome.frames > 0) {
    result.set("frames", outcome.frames);
    result.set("dropped_seconds", static_cast<float>(outcome.dropped_seconds));
  }
  if (arguments.sync_test) {
    result.set("sync_test", "passed");
  }
  if (arguments.profile) {
    ORRERY_TRY_ASSIGN(const Value profile, session.call("profile.stop"));
    result.set("profile", profile);
  }
  if (!arguments.save.empty()) {
    ORRERY_TRY_ASSIGN(const std::string bytes, encode_save_game(world.snapshot()));
    ORRERY_TRY(write_file(arguments.save, bytes));
  }
  if (!arguments.audio_out.empty()) {
    result.set("audio", absolute_path(arguments.audio_out));
  }
  if (!arguments.screenshot.empty()) {
    ORRERY_TRY_ASSIGN(const Extract extract, still_extract(world));
    ORRERY_TRY_ASSIGN(const std::string png, screen.capture(extract, arguments.size));
    ORRERY_TRY(write_file(arguments.screenshot, png));
    result.set("screenshot", absolute_path(arguments.screenshot));
  }
  return result;
}

int report_divergence(const Arguments& arguments, const Divergence& divergence) {
  return report_failure(arguments, divergence.to_error(),
                        Value::object({{"divergence", divergence.to_value()}}));
}

int new_project(const Arguments& arguments) {
  const Result<Project> project = create_project(arguments.folder, arguments.template_name);
  if (!project) {
    return report_failure(arguments, project.error());
  }
  if (const auto written = write_sdk(*project, all_modules()); !written) {
    return report_failure(arguments, written.error());
  }
  const Result<> trusted = grant_trust(*project);
  if (!trusted) {
    standard_error_log().write(Severity::warning, "project",
                               fail(trusted.error()).within("it is not trusted yet").error());
  }
  return report(arguments, Value::object({{"path", project->folder.path()},
                                          {"scene", project->start_scene},
                                          {"trusted", trusted.has_value()}}));
}

int run_project(const Arguments& arguments) {
  const Result<Opened> opened =
      open_session(arguments, arguments.serve ? Door::served : Door::direct);
  const Result<PlayOutcome> outcome = opened.and_then(
      [&](const Opened& it) { return play_as_asked(arguments, *it.session, *it.screen); });
  if (opened && !outcome) {
    opened->files.write(Severity::error, "play", outcome.error());
  }
  if (outcome && outcome->divergence) {
    return report_divergence(arguments, *outcome->divergence);
  }
  return report(arguments, outcome.and_then([&](const PlayOutcome& played) {
    return finish_run(arguments, *opened->session, *opened->screen, played);
  }));
}

int serve_batch(const Arguments& arguments) {
  const Result<Opened> opened = open_session(arguments, Door::piped);
  if (!opened) {
    return report_failure({.json = true}, opened.error());
  }
  bool failed = false;
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) {
      continue;
    }
    Result<Value> request = parse_json(line);
    if (!request) {
      request.error().file = "standard input";
      request.error().line = number;
    }
    Value reply = Value::object({{"ok", false}});
    if (request) {
      reply = opened->session->reply_to(*request);
    } else {
      reply.set("error", error_to_value(request.error()));
    }
    failed |= !reply["ok"].as_boolean();
    std::cout << write_json(reply) << '\n' << std::flush;
  }
  return failed || !std::cout ? 1 : 0;
}

int check_replay(const Arguments& arguments) {
  const Result<ReplayOutcome> outcome =
      open_project(arguments.folder).and_then([&](const Project& project) -> Result<ReplayOutcome> {
        ORRERY_TRY_ASSIGN(const std::string bytes, read_file(arguments.file));
        return replay(project, Setup(arguments, project).options, bytes, arguments.file);
      });
  if (!outcome) {
    return report_failure(arguments, outcome.error());
  }
  if (outcome->divergence) {
    return report_divergence(arguments, *outcome->divergence);
  }
  const std::vector<Value> changed(outcome->changed_files.begin(), outcome->changed_files.end());
  return report(arguments, Value::object({{"tick", outcome->tick},
                                          {"hash", to_hex(outcome->hash)},
                                          {"changed_files", Value::array(changed)}}));
}

std::vector<Option> run_options() {
  return session_options(
      {screenshot_option(), size_option(),
       flag("--headless", &Arguments::headless,
            "Open no window; with --ticks, go as fast as possible"),
       whole("--ticks", &Arguments::ticks, 0, UINT64_MAX, "Stop after this many ticks"),
       whole("--fps", &Arguments::frames_per_second, 1, 10'000,
             "The most frames a second; when headless, the rate to act out"),
       flag("--draw", &Arguments::draw, "When headless, draw each frame anyway"),
       flag("--stats", &Arguments::stats, "Show what each frame costs"),
       text("--record", "FILE", &Arguments::record, "Write a replay"),
       text("--audio-out", "FILE", &Arguments::audio_out, "Write the run's sound as a .wav"),
       text("--load", "FILE", &Arguments::load, "Go on from a saved game"),
       text("--save", "FILE", &Arguments::save, "Write a saved game at the end"),
       flag("--sync-test", &Arguments::sync_test,
            "Roll back and play again as it goes, and name any hidden state"),
       flag("--serve", &Arguments::serve, "Also answer requests over HTTP, as 'orrery serve' does"),
       flag("--profile", &Arguments::profile,
            "Add the time of ticks, systems and jobs to the result")});
}

}  // namespace

std::vector<Verb> project_verbs() {
  return {
      {"new",
       "Make a project",
       new_project,
       {required(
            text("DIR", "DIR", &Arguments::folder, "A folder that is empty, or does not exist")),
        text("--template", "NAME", &Arguments::template_name, "empty-3d, empty-2d or platformer")}},
      {"run", "Play a project", run_project, server_options(run_options())},
      {"batch", "Answer requests in a paused session: a line of JSON in, a line out", serve_batch,
       session_options()},
      {"replay", "Play a recording, and check each tick's hash", check_replay,
       project_options(
           {required(text("FILE", "FILE", &Arguments::file, "From 'orrery run --record'"))})}};
}

}  // namespace orrery::detail
