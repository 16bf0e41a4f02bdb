#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/replay/sync_test.hpp>
#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/sim/script/script.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr double seconds_between_warnings = 10;

class Player {
 public:
  Player(Session& session, Screen& screen, const PlayOptions& options, Recorder* recorder)
      : session_(session),
        world_(session.main().world()),
        screen_(screen),
        options_(options),
        recorder_(recorder),
        mapper_(world_.services().get<InputMap>()),
        step_(world_.resource<Clock>().rate) {
    if (options.sync_test) {
      sync_test_.emplace(session);
    }
  }

  Result<PlayOutcome> run() {
    if (screen_.window() != nullptr || options_.frames_per_second || options_.draw_unseen ||
        !options_.ticks) {
      ORRERY_TRY(run_frames());
    }
    while (!finished()) {
      ORRERY_TRY(tick());
    }
    if (sync_test_ && !outcome_.divergence) {
      outcome_.divergence = sync_test_->check();
    }
    return outcome_;
  }

 private:
  [[nodiscard]] bool finished() const {
    return closed_ || ticks_ == options_.ticks || outcome_.divergence ||
           (options_.stop != nullptr && *options_.stop);
  }

  Result<> run_frames() {
    const bool windowed = screen_.window() != nullptr;
    const bool real_time = windowed || !options_.ticks;
    const double period =
        1 / options_.frames_per_second.value_or(windowed ? 1000 : world_.resource<Clock>().rate);
    extract_.reset(world_);
    // The first picture compiles the shaders, which is no time that the game should catch up on.
    ORRERY_TRY(draw(0));
    for (double last = wall_seconds(); !finished();) {
      if (real_time) {
        sleep_seconds(last + period - wall_seconds());
      }
      const double now = wall_seconds();
      ORRERY_TRY(frame(real_time ? now - std::exchange(last, now) : period, real_time));
    }
    return {};
  }

  Result<> frame(double seconds, bool real_time) {
    if (screen_.window() != nullptr) {
      poll(*screen_.window());
    }
    // Frames that only pretend to take time cannot fall behind, so they are not capped.
    const FixedStep::Advance advance = step_.advance(seconds);
    const double owed = real_time ? 0 : std::round(advance.dropped * world_.resource<Clock>().rate);
    for (std::uint32_t i = 0; i < advance.ticks + owed && !finished(); ++i) {
      ORRERY_TRY(tick());
      extract_.advance(world_);
    }
    if (real_time && advance.dropped > 0) {
      report_dropped(advance.dropped);
    }
    session_.options().scheduler->run_main_thread_jobs();
    extract_.fraction = advance.fraction;
    ++outcome_.frames;
    return draw(seconds);
  }

  void poll(Window& window) {
    const WindowEvents events = window.poll();
    closed_ = events.close_requested;
    const bool captures = world_.services().get<InputMap>().capture_mouse;
    for (const DeviceEvent& event : events.devices) {
      const bool from_mouse = event.control.starts_with("mouse:");
      if (captures && event.value == 1 &&
          (event.control == "mouse:left" || event.control == "key:escape") &&
          window.mouse_captured() != from_mouse) {
        window.capture_mouse(from_mouse);
      } else if (!captures || !from_mouse || window.mouse_captured() || event.value == 0) {
        mapper_.add(event);
      }
    }
    if (events.focus_lost) {
      mapper_.release_all();
    }
  }

  Result<> tick() {
    for (const Value& change : mapper_.next_tick()) {
      ORRERY_TRY(session_.call("input.set", change));
    }
    if (sync_test_) {
      ORRERY_TRY_ASSIGN(outcome_.divergence, sync_test_->step());
    } else {
      ORRERY_TRY(session_.main().step());
    }
    ++ticks_;
    return recorder_ != nullptr ? recorder_->record_tick() : Result<>();
  }

  Result<> draw(double seconds) {
    extract_.overlay.clear();
    ORRERY_TRY(update_scripts(world_, session_.registry(), seconds, extract_.overlay));
    if (screen_.window() != nullptr || options_.draw_unseen) {
      ORRERY_TRY_ASSIGN(const bool shown, screen_.draw(extract_, options_.size));
      // A minimised window does not wait for the display, so the loop would spin.
      sleep_seconds(shown ? 0 : 0.01);
    }
    return {};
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
  World& world_;
  Screen& screen_;
  const PlayOptions& options_;
  Recorder* recorder_;
  std::optional<SyncTest> sync_test_;
  ActionMapper mapper_;
  FixedStep step_;
  Extract extract_;
  PlayOutcome outcome_;
  std::uint64_t ticks_ = 0;
  double next_warning_ = 0;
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
