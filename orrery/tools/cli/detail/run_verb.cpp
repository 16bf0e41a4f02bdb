#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/tools/cli/detail/net_options.hpp>
#include <orrery/tools/cli/detail/report.hpp>
#include <orrery/tools/cli/detail/run_verb.hpp>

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

Result<PlayOutcome> play_as_asked(const Arguments& arguments, Loader& loader) {
  Session& session = loader.session();
  const bool pictures = !arguments.screenshot.empty();
  ORRERY_TRY(check_outputs(arguments));
  ORRERY_TRY_ASSIGN(const NetOptions net, net_options_of(arguments));
  if (arguments.serve && !arguments.is_networked() &&
      (arguments.sync_test || !arguments.record.empty())) {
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
      pictures && !arguments.serve && !arguments.is_networked() ? arguments.ticks.value_or(0)
                                                                : arguments.ticks;
  if (!arguments.headless && ticks != 0U) {
    const Result<> opened = loader.open_window(arguments.window);
    ORRERY_TRY(pictures ? Result<>() : opened);
  }
  ORRERY_TRY(arguments.profile ? session.call("profile.start") : Value());
  const std::atomic<bool>& stop = catch_stop_requests();
  ORRERY_TRY(loader.start());
  std::unique_ptr<ControlServer> server;
  if (arguments.serve) {
    session.playback().playing = true;
    ORRERY_TRY_ASSIGN(server, start_server(arguments, session));
    session.options().log.write(Severity::info, "control", "listening",
                                Value::object({{"url", server->url()}}));
  }
  return loader.play({.ticks = ticks,
                      .frames_per_second = arguments.frames_per_second,
                      .draw_unseen = arguments.draw,
                      .size = arguments.size,
                      .sync_test = arguments.sync_test,
                      .record_path = arguments.record,
                      .audio_path = arguments.audio_out,
                      .stop = &stop,
                      .net = net,
                      .shows_link = arguments.stats});
}

Result<Value> finish_run(const Arguments& arguments, Session& session, Screen& screen,
                         const PlayOutcome& outcome) {
  World& world = session.main().world();
  ORRERY_TRY_ASSIGN(Value result, session.call("sim.hash"));
  if (outcome.frames > 0) {
    result.set("frames", outcome.frames);
    result.set("dropped_seconds", static_cast<float>(outcome.dropped_seconds));
  }
  if (outcome.net.is_object()) {
    result.set("net", outcome.net);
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
    World shown(outcome.shown ? outcome.shown : world.snapshot());
    const auto player = outcome.net["player"].to_unsigned();
    ORRERY_TRY_ASSIGN(const Extract extract, still_extract(outcome.shown ? shown : world, player));
    ORRERY_TRY_ASSIGN(const std::string png, screen.capture(extract, arguments.size));
    ORRERY_TRY(write_file(arguments.screenshot, png));
    result.set("screenshot", absolute_path(arguments.screenshot));
  }
  return result;
}

}  // namespace

int report_divergence(const Arguments& arguments, const Divergence& divergence) {
  return report_failure(arguments, divergence.to_error(),
                        Value::object({{"divergence", divergence.to_value()}}));
}

int run_opened(const Arguments& arguments, const Result<Opened>& opened) {
  const Result<PlayOutcome> outcome =
      opened.and_then([&](const Opened& it) { return play_as_asked(arguments, *it); });
  if (opened && !outcome) {
    (*opened)->log_files().write(Severity::error, "play", outcome.error());
  }
  if (const std::optional<Error> failure = outcome ? outcome->net_failure : std::nullopt) {
    (*opened)->log_files().write(Severity::error, "net", *failure);
    return report_failure(arguments, *failure, Value::object({{"net", outcome->net}}));
  }
  if (outcome && outcome->divergence) {
    return report_divergence(arguments, *outcome->divergence);
  }
  return report(arguments, outcome.and_then([&](const PlayOutcome& played) {
    return finish_run(arguments, (*opened)->session(), (*opened)->screen(), played);
  }));
}

std::vector<Option> run_options() {
  return server_options(with_net_options(session_options(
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
            "Add the time of ticks, systems and jobs to the result")})));
}

}  // namespace orrery::detail
