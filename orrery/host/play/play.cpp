#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/play/detail/remote_calls.hpp>
#include <orrery/host/play/detail/render_thread.hpp>
#include <orrery/host/play/detail/run_audio.hpp>
#include <orrery/host/play/detail/window_input.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/replay/sync_test.hpp>
#include <orrery/host/session/game_events.hpp>
#include <orrery/sim/net/calls.hpp>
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
  Player(Session& session, Screen& screen, const PlayOptions& options, Recorder* recorder,
         Netplay* netplay = nullptr)
      : session_(session),
        screen_(screen),
        options_(options),
        recorder_(recorder),
        net_(netplay),
        served_(session.playback().available),
        rate_(served_ ? session.project().tick_rate
                      : session.main().world().resource<Clock>().rate),
        step_(rate_) {
    if (options.sync_test) {
      sync_test_.emplace(session);
    }
    if (screen.window() != nullptr) {
      input_.emplace(session, screen);
      if (net_ != nullptr) {
        input_->sit_at(0);
      }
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
    if (is_real_time() || options_.frames_per_second || options_.draw_unseen) {
      ORRERY_TRY(run_frames());
    } else {
      ORRERY_TRY(session_.with_world(main_world, patience, [&](SessionCall& call) {
        follow(call);
        return run_ticks(call, UINT64_MAX, false);
      }));
    }
    if (sync_test_ && !outcome_.divergence) {
      outcome_.divergence = sync_test_->check();
    }
    return outcome_;
  }

  [[nodiscard]] bool finished() const {
    return closed_ || (net_ != nullptr ? net_over_ : ticks_ == options_.ticks) ||
           outcome_.divergence || (options_.stop != nullptr && *options_.stop) ||
           (options_.guest != nullptr && options_.guest->quitting());
  }
  [[nodiscard]] bool is_real_time() const {
    return screen_.window() != nullptr || served_ || net_ != nullptr || !options_.ticks;
  }
  [[nodiscard]] bool paused() const {
    return served_ && net_ == nullptr && !session_.playback().playing;
  }
  [[nodiscard]] bool seen() const { return screen_.window() != nullptr || options_.draw_unseen; }

  Result<> run_frames() {
    const bool windowed = screen_.window() != nullptr;
    const bool real_time = is_real_time();
    // With a frame for each tick, a clock that is being nudged would give some two and some none.
    const std::uint32_t unseen_rate = net_ != nullptr ? 4 * rate_ : rate_;
    const double period = 1 / options_.frames_per_second.value_or(windowed ? 1000 : unseen_rate);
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
      ORRERY_TRY(served_ && net_ == nullptr ? Result<>() : advanced);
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
    follow(call);
    // Frames that only pretend to take time cannot fall behind, so they are not capped.
    const FixedStep::Advance advance =
        step_.advance(seconds * (net_ != nullptr ? net_->pace() : 1));
    const auto owed = real_time ? 0 : std::llround(advance.dropped * rate_);
    ORRERY_TRY(run_ticks(call, advance.ticks + owed, true));
    if (real_time && advance.dropped > 0) {
      report_dropped(advance.dropped);
    }
    extract_.fraction = advance.fraction;
    return net_ == nullptr || seen() || advance.ticks > 0 ? paint(call, seconds) : Result<>();
  }

  /// What this machine's player sees.
  World& shown(SessionCall& call) {
    return net_ != nullptr ? net_->shown(call) : view_.alone(call.timeline().world());
  }

  Result<> paint(SessionCall& call, double seconds) {
    Overlay& overlay = extract_.overlay;
    overlay.clear();
    overlay.player = net_ != nullptr ? net_->player() : 1;
    if (net_ != nullptr && !seen()) {
      seconds = 1.0 / rate_;
    }
    for (Value& made : net_ != nullptr ? net_->take_received() : std::vector<Value>()) {
      calls_.receive(std::move(made));
    }
    calls_.before_frame(overlay, seconds);
    ORRERY_TRY(call.unlocked([&] -> Result<> {
      World& world = shown(call);
      ORRERY_TRY(update_scripts(world, seconds, overlay));
      ORRERY_TRY(registry_of(world).paint(world, overlay));
      return options_.guest != nullptr
                 ? options_.guest->frame(world, seconds, std::exchange(guest_events_, {}), overlay)
                 : Result<>();
    }));
    if (!paused()) {
      calls_.after_frame(overlay);
    }
    if (const std::string caption =
            net_ != nullptr && seen() ? net_->caption(options_.shows_link) : "";
        !caption.empty()) {
      overlay.texts.push_back({caption, {0.015F, 0.74F}, 20, {1, 1, 1}});
    }
    return {};
  }

  void follow(SessionCall& call) {
    World& world = call.timeline().world();
    const bool elsewhere = &world.services() != services_ || world.tick() != tick_;
    if (elsewhere && input_) {
      input_->follow(world);
    }
    if (elsewhere || paused()) {
      extract_.reset(shown(call));
    }
    services_ = &world.services();
    tick_ = world.tick();
  }

  Result<> run_ticks(SessionCall& call, std::uint64_t count, bool is_shown) {
    audio_.follow(call.timeline());
    for (; count > 0 && !finished(); --count) {
      if (input_) {
        // The frame's last tick takes all that has happened, and each before it a tick's less.
        ORRERY_TRY(input_->before_tick(call,
                                       net_ != nullptr ? shown(call) : call.timeline().world(),
                                       polled_at_ - static_cast<double>(count - 1) / rate_));
      }
      give_requests(call);
      ORRERY_TRY(net_ != nullptr ? tick_shared(call)
                                 : call.unlocked([&] { return tick(call.timeline()); }));
      if (const Value stop = call.timeline().debugger_stop(); !stop.is_null()) {
        session_.playback().playing = false;
        session_.options().log.write(
            Severity::info, "play", "paused at a breakpoint",
            Value::object(
                {{"script", stop["file"]}, {"line", stop["line"]}, {"entity", stop["entity"]}}));
        break;
      }
      if (net_ == nullptr) {
        announce_events(call);
      }
      World& played = net_ != nullptr ? shown(call) : call.timeline().world();
      ORRERY_TRY(call.unlocked([&] { return audio_.after_tick(played); }));
      if (input_) {
        input_->after_tick(played);
      }
      if (is_shown) {
        extract_.advance(shown(call));
        for (const RemoteCall& made :
             net_ == nullptr ? net::calls_to(played, 1) : std::vector<RemoteCall>()) {
          calls_.receive(net::received_value(played, made));
        }
      }
    }
    return {};
  }

  /// What `update` and the game's own program have asked for. It goes straight to the timeline,
  /// since at tick 0 a session would take an edit for one of the scene.
  void give_requests(SessionCall& call) {
    const auto give = [&](const Command& command, const Value& arguments) {
      return net_ != nullptr ? net_->route(call, command, arguments)
                             : call.timeline().edit(command, arguments);
    };
    for (auto& [method, params] : calls_.take_requests()) {
      params.set("player", net_ != nullptr ? net_->player() : 1);
      const Result<Value> done = net_ != nullptr && (!net_->running() || net_->player() == 0)
                                     ? Value()
                                     : give(**session_.registry().command(method), params);
      // A script that is wrong is so in every frame.
      if (!done && std::exchange(last_refusal_, done.error().message) != done.error().message) {
        session_.options().log.write(Severity::warning, "play",
                                     fail(done.error()).within(method).error());
      }
    }
    if (options_.guest != nullptr) {
      options_.guest->before_tick(give);
    }
  }

  Result<> tick(Timeline& timeline) {
    if (sync_test_) {
      ORRERY_TRY_ASSIGN(outcome_.divergence, sync_test_->step());
    } else {
      ORRERY_TRY(timeline.step());
    }
    ticks_ += timeline.debugger_stop().is_null() ? 1 : 0;
    tick_ = timeline.world().tick();
    return recorder_ != nullptr ? recorder_->record_tick() : Result<>();
  }

  Result<> tick_shared(SessionCall& call) {
    const bool was_running = net_->running();
    ORRERY_TRY(net_->tick(call));
    net_over_ = net_->over();
    tick_ = call.timeline().world().tick();
    if (input_ && net_->running() && !was_running) {
      input_->sit_at(net_->player());
      input_->follow(call.timeline().world());
    }
    return {};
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
  Netplay* net_;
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
  net::PlayerView view_;
  detail::FrameCalls calls_;
  Extract extract_;
  std::tuple<std::uint64_t, std::uint64_t, rhi::Size, std::shared_ptr<const ui::Drawing>> drawn_;
  int still_frames_ = 0;

  PlayOutcome outcome_;
  std::uint64_t ticks_ = 0;
  double next_warning_ = 0;
  std::string last_error_;
  std::string last_refusal_;
  bool closed_ = false;
  bool net_over_ = false;
};

/// A failure of the game is part of the outcome, so that its figures can be reported with it.
Result<PlayOutcome> play_shared(Session& session, Screen& screen, const PlayOptions& options) {
  constexpr std::chrono::minutes long_patience(10);
  std::unique_ptr<Netplay> netplay;
  ORRERY_TRY(session.with_world(main_world, long_patience, [&](SessionCall& call) -> Result<> {
    ORRERY_TRY_ASSIGN(
        netplay, Netplay::open(call, options.net, {options.ticks, !options.record_path.empty()}));
    return {};
  }));
  const Result<PlayOutcome> played = Player(session, screen, options, nullptr, netplay.get()).run();
  PlayOutcome outcome = played.value_or(PlayOutcome());
  outcome.net_failure = played ? std::nullopt : std::optional(played.error());
  ORRERY_TRY(session.with_world(main_world, long_patience, [&](SessionCall& call) -> Result<> {
    const std::unique_ptr<Netplay> ending = std::move(netplay);
    outcome.net = ending->status();
    outcome.shown = ending->shown(call).snapshot();
    const Result<> written = options.record_path.empty()
                                 ? Result<>()
                                 : ending->recording().and_then([&](const std::string& bytes) {
                                     return write_file(options.record_path, bytes);
                                   });
    return played ? written : Result<>();
  }));
  return outcome;
}

}  // namespace

Result<PlayOutcome> play(Session& session, Screen& screen, const PlayOptions& options) {
  if (options.net.role != NetRole::none) {
    return play_shared(session, screen, options);
  }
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
