// The child's side. The main thread plays, a second answers the parent, and a third runs the
// parent's commands, so that neither a long tick nor a long command keeps an answer waiting.

#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/replay/journal.hpp>
#include <orrery/host/runtime/detail/frame_ring.hpp>
#include <orrery/host/runtime/detail/game_description.hpp>
#include <orrery/host/runtime/detail/messages.hpp>
#include <orrery/host/runtime/runtime.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/view/window/embedding.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <condition_variable>
#include <cstdio>
#include <thread>

namespace orrery {
namespace {

using namespace std::chrono_literals;
using detail::GameMessage;

/// A world that takes longer than this to encode is sent only while the game is paused.
constexpr double seconds_for_a_light_world = 0.02;
constexpr double seconds_between_worlds = 0.1;

rhi::Size read_size(const Value& value) {
  const auto side = [&](std::size_t at) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(
        value.items()[at].to_unsigned().value_or(0), detail::FrameRing::longest_side));
  };
  return value.items().size() == 2 ? rhi::Size{side(0), side(1)} : rhi::Size();
}

class Runtime {
 public:
  explicit Runtime(const Game* game) : game_(game) {}

  Result<std::string> answer(std::string_view payload) {
    ORRERY_TRY_ASSIGN(GameMessage request, detail::decode_message(payload));
    if (request.fields["describe"].as_boolean() || request.fields["call"].is_object()) {
      return detail::answer_question(game_, std::move(request)).transform(detail::encode_message);
    }
    embedding_->resize(read_size(request.fields["size"]));
    embedding_->add(detail::read_events(request.fields["events"]));
    Value log = Value::array();
    const std::scoped_lock lock(mutex_);
    for (const Feed::Entry& entry : feed_->read(std::array{Feed::Channel::log}, logged_).entries) {
      log.push(entry.data);
      logged_ = entry.number;
    }
    commands_.append_range(request.fields["commands"].items());
    stop_ = stop_ || request.fields["stop"].as_boolean();
    if (request.fields["start"].is_object()) {
      order_ = std::move(request);
    }
    changed_.notify_all();
    Value fields = status_;
    fields.set("frames", frames_.load());
    fields.set("building", scripts_ != nullptr && scripts_->building());
    fields.set("mouse_captured", embedding_->mouse_captured.load());
    fields.set("copied", embedding_->take_clipboard());
    fields.set("replies", Value::array(std::exchange(replies_, {})));
    fields.set("log", std::move(log));
    return detail::encode_message({std::move(fields), std::exchange(world_, {})});
  }

  void hang_up() {
    const std::scoped_lock lock(mutex_);
    stop_ = true;
    changed_.notify_all();
  }

  void run() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return order_ || stop_; });
    GameMessage order = std::move(order_).value_or(GameMessage());
    lock.unlock();
    const Result<> played =
        stop_ ? Result<>() : play_order(order.fields["start"], std::move(order.bytes));
    watch_builds(nullptr);
    lock.lock();
    status_.set("ended", true);
    if (!played) {
      status_.set("error", error_to_value(played.error()));
    }
  }

 private:
  Result<> play_order(const Value& order, std::string start) {
    const bool safe_mode = order["safe_mode"].as_boolean();
    ORRERY_TRY_ASSIGN(Project project,
                      open_project(std::string(order["project"].as_string()), Locking::never));
    project.uses_cache = !safe_mode;
    ORRERY_TRY_ASSIGN(const NetOptions net, from_value<NetOptions>(order["net"]));
    role_ = net.role;
    LoaderOptions options{.game = game_,
                          .plays = true,
                          .session = {.scene = std::string(order["scene"].as_string()),
                                      .feed = feed_,
                                      .watch = order["watch"].as_boolean(),
                                      .start = std::move(start),
                                      .staged_from = std::string(order["staged_from"].as_string())},
                          .modules = [](const auto& screen) { return toolkit_modules(screen); }};
    options.session.script_limits.enabled = !safe_mode;
    if (role_ != NetRole::guest) {
      options.session.watcher =
          Journal::start(std::string(order["journal"].as_string())).value_or(nullptr);
    }
    if (const auto quality = parse_quality(order["quality"].as_string())) {
      options.screen.quality = *quality;
    }
    if (order["ring"].is_string()) {
      ORRERY_TRY_ASSIGN(ring_, detail::FrameRing::open(std::string(order["ring"].as_string())));
    }
    Loader loader(std::move(project), std::move(options));
    ORRERY_TRY(loader.open());
    Session& session = loader.session();
    watch_builds(session.document().world.services().get<ScriptHost>().for_other_files());
    ORRERY_TRY(loader.open_window(
        {}, ring_ ? embedding_ : nullptr,
        role_ == NetRole::none ? "" : format_text("Player {}", std::max(net.seat, 1U))));
    ORRERY_TRY(loader.start());
    session.playback().available = true;
    session.playback().playing = !order["paused"].as_boolean();
    const std::jthread servant([&](const std::stop_token& stop) { serve(session, stop); });
    PlayOptions playing{.stop = &stop_, .frames = &frames_, .net = net};
    if (ring_ || role_ == NetRole::guest) {
      playing.frames_per_second = std::max(order["frames_per_second"].as_number(), 1.0);
    }
    ORRERY_TRY_ASSIGN(const PlayOutcome outcome, loader.play(playing));
    return outcome.net_failure ? fail(*outcome.net_failure) : Result<>();
  }

  void watch_builds(std::shared_ptr<ScriptHost> scripts) {
    // The old one may take a moment to end, which it does once the lock is free.
    const std::scoped_lock lock(mutex_);
    scripts_.swap(scripts);
  }

  void serve(Session& session, const std::stop_token& stop) {
    const Caller caller{.cancelled = [&] { return stop.stop_requested(); }};
    std::vector<Value> replies;
    // A command that came sooner would change a world that is about to be shared.
    while (role_ != NetRole::none && Netplay::of(session) == nullptr && !stop.stop_requested()) {
      sleep_seconds(0.005);
    }
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stop, 30ms, [&] { return !commands_.empty(); });
      const std::vector<Value> commands = std::exchange(commands_, {});
      lock.unlock();
      for (const Value& request : commands) {
        const auto command = session.registry().command(request["method"].as_string());
        owes_world_ |= command && (*command)->info.role != Role::observer &&
                       !(*command)->info.name.starts_with("profile.");
        replies.push_back(session.reply_to(request, caller));
      }
      publish(session, replies);
    }
  }

  /// A reply reaches the parent no sooner than the world that it speaks of.
  void publish(Session& session, std::vector<Value>& replies) {
    const bool playing = session.playback().playing;
    const bool due = owes_world_ || !playing ||
                     (encoding_ < seconds_for_a_light_world &&
                      wall_seconds() > sent_at_ + seconds_between_worlds);
    Value status;
    Snapshot world;
    const Result<> looked = session.with_world(main_world, 200ms, [&](SessionCall& call) {
      Timeline& timeline = call.timeline();
      const std::pair moment(timeline.world().tick(), session.changes());
      status = Value::object({{"tick", moment.first},
                              {"first_tick", timeline.start().tick()},
                              {"last_tick", timeline.last_tick()},
                              {"playing", playing}});
      if (const Netplay* netplay = Netplay::of(session)) {
        const Value net = netplay->status();
        status.set("address", net["address"]);
        status.set("waiting", net["state"] == "waiting" ? net["why"] : Value());
      }
      if (due && role_ != NetRole::guest && std::exchange(sent_moment_, moment) != moment) {
        world = timeline.world().snapshot();
      }
      return Result<>();
    });
    if (!looked) {
      return;
    }
    owes_world_ = false;
    std::string bytes;
    if (world) {
      const double start = wall_seconds();
      bytes = encode_save_game(world).value_or("");
      sent_at_ = wall_seconds();
      encoding_ = sent_at_ - start;
    }
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
    replies_.append_range(std::exchange(replies, {}));
    if (world) {
      world_ = std::move(bytes);
    }
  }

  const Game* game_;
  const std::shared_ptr<Feed> feed_ = std::make_shared<Feed>();
  std::optional<detail::FrameRing> ring_;
  const std::shared_ptr<Embedding> embedding_ =
      std::make_shared<Embedding>([this](const Image& frame) { ring_->write(frame); });
  NetRole role_ = NetRole::none;
  std::atomic<bool> stop_ = false;
  std::atomic<std::uint64_t> frames_ = 0;

  // The third thread's own.
  bool owes_world_ = false;
  std::pair<std::uint64_t, std::uint64_t> sent_moment_;
  double sent_at_ = 0;
  double encoding_ = 0;

  std::mutex mutex_;  ///< Over all below.
  std::condition_variable_any changed_;
  std::optional<GameMessage> order_;
  std::shared_ptr<ScriptHost> scripts_;  ///< It shares the session's builds.
  std::vector<Value> commands_;
  std::vector<Value> replies_;
  Value status_ = Value::object();
  std::string world_;
  std::uint64_t logged_ = 0;
};

}  // namespace

int run_runtime(const Game* game) {
  survive_file_size_limit();
  Runtime runtime(game);
  Result<> served;
  std::jthread answerer([&] {
    served = ipc::serve_parent(ipc::Role::runtime, [&](std::string_view request, ipc::Progress) {
      return runtime.answer(request);
    });
    runtime.hang_up();
  });
  runtime.run();
  answerer.join();
  if (!served) {
    std::fprintf(stderr, "orrery-runtime: %s\n%s\n", served.error().located_message().c_str(),
                 served.error().hint.c_str());
  }
  return served ? 0 : 1;
}

}  // namespace orrery
