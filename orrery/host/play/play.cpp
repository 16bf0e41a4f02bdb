#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/detail/render_thread.hpp>
#include <orrery/host/play/detail/run_audio.hpp>
#include <orrery/host/play/detail/window_input.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/replay/sync_test.hpp>
#include <orrery/host/session/game_events.hpp>
#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/sim/script/script.hpp>

#include <cmath>
#include <thread>

namespace orrery {
namespace {

constexpr double seconds_between_warnings = 10;
/// How long a frame waits for a command that has the world, before it shows the last picture again.
constexpr std::chrono::milliseconds patience(20);

/// In a served session, commands come between any two frames, and may leave the world at any tick
/// of any scene. So nothing of the world is kept from one frame to the next but what follow()
/// checks.
class Player {
 public:
  Player(Session& session, Screen& screen, const PlayOptions& options, Recorder* recorder)
      : session_(session),
        screen_(screen),
        options_(options),
        recorder_(recorder),
        served_(session.playback().available),
        rate_(served_ ? session.project().tick_rate
                      : session.main().world().resource<Clock>().rate),
        step_(rate_) {
    if (options.sync_test) {
      sync_test_.emplace(session);
    }
    if (screen.window() != nullptr) {
      input_.emplace(session, screen);
    }
    if (seen()) {
      drawer_.emplace(screen);
    }
  }

  Result<PlayOutcome> run() {
    ORRERY_TRY(audio_.open(screen_.window() != nullptr, options_.audio_path));
    Result<PlayOutcome> outcome = run_to_the_end();
    const Result<> written = audio_.finish();
    return outcome && !written ? fail(written.error()) : outcome;
  }

 private:
  Result<PlayOutcome> run_to_the_end() {
    if (served_ || screen_.window() != nullptr || options_.frames_per_second ||
        options_.draw_unseen || !options_.ticks) {
      ORRERY_TRY(run_frames());
    } else {
      ORRERY_TRY(session_.with_world(main_world, patience, [&](SessionCall& call) {
        follow(call.timeline().world());
        return run_ticks(call, UINT64_MAX, false);
      }));
    }
    if (sync_test_ && !outcome_.divergence) {
      outcome_.divergence = sync_test_->check();
    }
    return outcome_;
  }

  [[nodiscard]] bool finished() const {
    return closed_ || ticks_ == options_.ticks || outcome_.divergence ||
           (options_.stop != nullptr && *options_.stop) ||
           (options_.guest != nullptr && options_.guest->quitting());
  }
  [[nodiscard]] bool paused() const { return served_ && !session_.playback().playing; }
  [[nodiscard]] bool seen() const { return screen_.window() != nullptr || options_.draw_unseen; }

  Result<> run_frames() {
    const bool windowed = screen_.window() != nullptr;
    const bool real_time = windowed || served_ || !options_.ticks;
    const double period = 1 / options_.frames_per_second.value_or(windowed ? 1000 : rate_);
    const std::jthread reloader([this](const std::stop_token& stop) {
      for (; !stop.stop_requested() && session_.options().watch; sleep_seconds(0.015)) {
        session_.follow_changes();
      }
    });
    // The first picture compiles the shaders, which is no time that the game should catch up on.
    ORRERY_TRY(frame(0, real_time));
    ORRERY_TRY(drawer_ ? drawer_->wait() : true);
    for (double last = wall_seconds(); !finished(); ++outcome_.frames) {
      if (real_time) {
        sleep_seconds(last + period - wall_seconds());
      }
      const double now = wall_seconds();
      ORRERY_TRY(frame(real_time ? now - std::exchange(last, now) : period, real_time));
      if (options_.frames != nullptr) {
        ++*options_.frames;
      }
    }
    ORRERY_TRY(drawer_ ? drawer_->wait() : true);
    return {};
  }

  Result<> frame(double seconds, bool real_time) {
    if (input_) {
      const WindowEvents events = screen_.window()->poll();
      polled_at_ = wall_seconds();
      closed_ = events.close_requested || input_->asked_to_quit();
      input_->take(events, paused());
      if (options_.guest != nullptr) {
        guest_events_.append_range(events.devices);
      }
    }
    if (seen()) {
      session_.options().scheduler->run_main_thread_jobs();
    } else if (paused()) {
      return {};
    }
    const Result<> advanced = session_.with_world(main_world, patience, [&](SessionCall& call) {
      return advance(call, paused() ? 0 : seconds, real_time);
    });
    // A command or a reload may have the world for longer than a frame.
    if (!advanced && advanced.error().code != "world_busy") {
      ORRERY_TRY(served_ ? Result<>() : advanced);
      pause_on(advanced.error());
    }
    audio_.after_frame(seconds, paused());
    if (seen() && services_ != nullptr) {
      const rhi::Size size = input_ ? screen_.window()->size() : options_.size;
      const RenderOptions options{.interface =
                                      input_ ? input_->show(extract_, size, seconds) : nullptr};
      if (stands_still(size, options)) {
        return {};
      }
      ORRERY_TRY_ASSIGN(const bool shown, drawer_->draw(extract_, size, options));
      // A minimised window does not wait for the display, so the loop would spin.
      sleep_seconds(shown ? 0 : 0.01);
    }
    return {};
  }

  /// An embedding keeps the last frame, so one that would be the same need not be drawn.
  bool stands_still(rhi::Size size, const RenderOptions& options) {
    constexpr int frames_to_settle = 8;
    const std::tuple now(tick_, session_.changes(), size, options.interface);
    const bool same = std::exchange(drawn_, now) == now && paused();
    still_frames_ = same ? std::min(still_frames_ + 1, frames_to_settle) : 0;
    return still_frames_ == frames_to_settle && input_ && screen_.window()->embedding() != nullptr;
  }

  Result<> advance(SessionCall& call, double seconds, bool real_time) {
    follow(call.timeline().world());
    // Frames that only pretend to take time cannot fall behind, so they are not capped.
    const FixedStep::Advance advance = step_.advance(seconds);
    const auto owed = real_time ? 0 : std::llround(advance.dropped * rate_);
    ORRERY_TRY(run_ticks(call, advance.ticks + owed, true));
    if (real_time && advance.dropped > 0) {
      report_dropped(advance.dropped);
    }
    extract_.fraction = advance.fraction;
    extract_.overlay.clear();
    return call.unlocked([&] -> Result<> {
      World& world = call.timeline().world();
      ORRERY_TRY(update_scripts(world, seconds, extract_.overlay));
      ORRERY_TRY(draw_physics(world, extract_.overlay));
      return options_.guest != nullptr
                 ? options_.guest->frame(world, seconds, std::exchange(guest_events_, {}),
                                         extract_.overlay)
                 : Result<>();
    });
  }

  void follow(World& world) {
    const bool elsewhere = &world.services() != services_ || world.tick() != tick_;
    if (elsewhere && input_) {
      input_->follow(world);
    }
    if (elsewhere || paused()) {
      extract_.reset(world);
    }
    services_ = &world.services();
    tick_ = world.tick();
  }

  Result<> run_ticks(SessionCall& call, std::uint64_t count, bool shown) {
    audio_.follow(call.timeline());
    for (; count > 0 && !finished(); --count) {
      if (input_) {
        // The frame's last tick takes all that has happened, and each before it a tick's less.
        ORRERY_TRY(input_->before_tick(call, polled_at_ - static_cast<double>(count - 1) / rate_));
      }
      ORRERY_TRY(call.unlocked([&] { return tick(call.timeline()); }));
      if (const Value stop = call.timeline().debugger_stop(); !stop.is_null()) {
        session_.playback().playing = false;
        session_.options().log.write(
            Severity::info, "play", "paused at a breakpoint",
            Value::object(
                {{"script", stop["file"]}, {"line", stop["line"]}, {"entity", stop["entity"]}}));
        break;
      }
      announce_events(call);
      ORRERY_TRY(call.unlocked([&] { return audio_.after_tick(call.timeline().world()); }));
      if (input_) {
        input_->after_tick(call.timeline().world());
      }
      if (shown) {
        extract_.advance(call.timeline().world());
      }
    }
    return {};
  }

  Result<> tick(Timeline& timeline) {
    if (options_.guest != nullptr) {
      options_.guest->before_tick(timeline);
    }
    if (sync_test_) {
      ORRERY_TRY_ASSIGN(outcome_.divergence, sync_test_->step());
    } else {
      ORRERY_TRY(timeline.step());
    }
    ticks_ += timeline.debugger_stop().is_null() ? 1 : 0;
    tick_ = timeline.world().tick();
    return recorder_ != nullptr ? recorder_->record_tick() : Result<>();
  }

  /// Whoever is connected can mend the game, so it stays open.
  void pause_on(const Error& error) {
    if (session_.playback().playing.exchange(false) || error.message != last_error_) {
      session_.options().log.write(Severity::error, "play", fail(error).within("paused").error());
    }
    last_error_ = error.message;
    sleep_seconds(0.1);
  }

  void report_dropped(double seconds) {
    outcome_.dropped_seconds += seconds;
    if (wall_seconds() >= next_warning_) {
      next_warning_ = wall_seconds() + seconds_between_warnings;
      session_.options().log.write(
          Severity::warning, "play", "frames are too slow to keep up, so the game is running slow",
          Value::object({{"dropped_seconds", static_cast<float>(outcome_.dropped_seconds)}}));
    }
  }

  Session& session_;
  Screen& screen_;
  const PlayOptions& options_;
  Recorder* recorder_;
  bool served_;
  std::uint32_t rate_;
  FixedStep step_;
  std::optional<SyncTest> sync_test_;
  std::optional<detail::WindowInput> input_;
  std::optional<detail::RenderThread> drawer_;
  detail::RunAudio audio_{session_};
  double polled_at_ = 0;
  std::vector<DeviceEvent> guest_events_;

  // Of the world that the last frame left. The extract keeps those services alive.
  const Services* services_ = nullptr;
  std::uint64_t tick_ = 0;
  Extract extract_;
  std::tuple<std::uint64_t, std::uint64_t, rhi::Size, std::shared_ptr<const ui::Drawing>> drawn_;
  int still_frames_ = 0;

  PlayOutcome outcome_;
  std::uint64_t ticks_ = 0;
  double next_warning_ = 0;
  std::string last_error_;
  bool closed_ = false;
};

}  // namespace

Result<PlayOutcome> play(Session& session, Screen& screen, const PlayOptions& options) {
  if (options.record_path.empty()) {
    return Player(session, screen, options, nullptr).run();
  }
  ORRERY_TRY_ASSIGN(Recorder recorder, Recorder::start(session));
  const auto write = [&] {
    return recorder.finish().and_then(
        [&](const std::string& bytes) { return write_file(options.record_path, bytes); });
  };
  // A path that cannot be written should fail now, not after an hour of play.
  ORRERY_TRY(write());
  Result<PlayOutcome> outcome = Player(session, screen, options, &recorder).run();
  const Result<> written = (outcome ? Result<>() : recorder.record_failure()).and_then(write);
  return outcome && !written ? fail(written.error()) : outcome;
}

}  // namespace orrery
