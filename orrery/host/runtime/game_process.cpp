#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <orrery/host/gpu/survey.hpp>
#include <orrery/host/replay/journal.hpp>
#include <orrery/host/runtime/detail/frame_ring.hpp>
#include <orrery/host/runtime/detail/messages.hpp>
#include <orrery/host/runtime/detail/stage.hpp>
#include <orrery/host/runtime/detail/start_runtime.hpp>
#include <orrery/host/runtime/game_mirror.hpp>
#include <orrery/host/runtime/game_process.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace orrery {
namespace {

/// The first frames compile shaders, which may take any time.
constexpr std::uint64_t frames_of_grace = 3;

}  // namespace

/// Has the thread that talks to the child.
class GameProcess::Link {
 public:
  Link(Project project, Document start, GameOptions options)
      : project_(std::move(project)),
        start_(std::move(start)),
        options_(std::move(options)),
        ring_(detail::FrameRing::create()),
        thread_([this] { follow(); }) {}

  ~Link() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
    changed_.wait_for(lock, std::chrono::seconds(running_ ? 3 : 0), [&] { return ended_; });
    give_up_.request_stop();
  }

 private:
  friend class GameProcess;

  void follow() {
    const detail::PlayFolder folder(project_);
    GameEnding ending;
    if (const Result<> played = play_in_child(folder); !played) {
      ending = diagnose(played.error(), folder);
    }
    const std::scoped_lock lock(mutex_);
    news_.ending = std::move(ending);
    ended_ = true;
    changed_.notify_all();
  }

  Result<detail::GameMessage> first_request(const detail::PlayFolder& folder) {
    const bool standalone = options_.mode == PlayMode::standalone;
    ORRERY_TRY(standalone
                   ? detail::stage_project(project_, start_, folder.stage(), give_up_.get_token())
                   : Result<>());
    Value order = Value::object({{"project", standalone ? folder.stage() : project_.folder.path()},
                                 {"staged_from", standalone ? project_.folder.path() : ""},
                                 {"scene", start_.path},
                                 {"watch", !standalone && options_.net.role == NetRole::none},
                                 {"net", to_value(options_.net)},
                                 {"journal", folder.journal()},
                                 {"paused", options_.paused},
                                 {"safe_mode", options_.safe_mode},
                                 {"quality", options_.quality ? name_of(*options_.quality) : ""},
                                 {"frames_per_second", options_.frames_per_second}});
    if (options_.mode == PlayMode::viewport) {
      ORRERY_TRY(ring_ ? Result<>() : fail(ring_.error()));
      order.set("ring", ring_->address());
    }
    ORRERY_TRY_ASSIGN(std::string world, encode_save_game(start_.world));
    return detail::GameMessage{Value::object({{"start", order}}), std::move(world)};
  }

  /// orrery-runtime, or a C++ game's own program once that is built.
  Result<std::string> choose_program() {
    const std::string programs =
        options_.program_folder.empty() ? programs_folder() : options_.program_folder;
    if (options_.safe_mode || !has_native_game(project_)) {
      return programs + "/orrery-runtime";
    }
    {
      const std::scoped_lock lock(mutex_);
      news_.status.building = true;
    }
    ORRERY_TRY_ASSIGN(
        const std::optional<NativeBuild> build,
        build_native_game(project_, NativeProgram::project,
                          {.program_folder = programs, .cancel = give_up_.get_token()}));
    std::string program = build.value_or(NativeBuild()).program;
    ORRERY_TRY(check_mirrored(start_.world.schema(), program, give_up_.get_token()));
    return program;
  }

  Result<> play_in_child(const detail::PlayFolder& folder) {
    ORRERY_TRY_ASSIGN(const std::string program, choose_program());
    ORRERY_TRY_ASSIGN(detail::GameMessage request, first_request(folder));
    ORRERY_TRY_ASSIGN(ipc::Child child,
                      detail::start_runtime(
                          program, Deadline::after(std::chrono::minutes(1), give_up_.get_token())));
    process_ = child.process_id();
    for (;; request = {Value::object()}) {
      fill(request.fields);
      ORRERY_TRY_ASSIGN(const std::string payload,
                        child.call(detail::encode_message(request), next_deadline()));
      ORRERY_TRY_ASSIGN(const detail::GameMessage answer, detail::decode_message(payload));
      ORRERY_TRY(take(answer));
      if (answer.fields["ended"].as_boolean()) {
        const Value& error = answer.fields["error"];
        return error.is_null() ? Result<>() : fail(error_from_value(error));
      }
      ORRERY_TRY(check_pulse(answer.fields["frames"].to_unsigned().value_or(0),
                             answer.fields["building"].as_boolean()));
    }
  }

  [[nodiscard]] Deadline next_deadline() const {
    const std::chrono::milliseconds patience(std::llround(options_.hang_seconds * 1000));
    return options_.hang_seconds > 0 ? Deadline::after(patience, give_up_.get_token())
                                     : Deadline{.cancel = give_up_.get_token()};
  }

  /// Waits a moment, unless there is something to say.
  void fill(Value& request) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(10), [&] {
      return !commands_.empty() || !input_.devices.empty() || !input_.texts.empty();
    });
    request.set("size", Value::array({size_.width, size_.height}));
    request.set("events", detail::events_value(std::exchange(input_, {})));
    request.set("commands", Value::array(std::exchange(commands_, {})));
    request.set("stop", stopping_);
  }

  Result<> take(const detail::GameMessage& answer) {
    const Value& fields = answer.fields;
    Snapshot world;
    if (!answer.bytes.empty()) {
      World copy(start_.world);
      ORRERY_TRY(decode_save_game(answer.bytes, copy));
      world = copy.snapshot();
    }
    const std::scoped_lock lock(mutex_);
    running_ = fields.find("tick") != nullptr;
    news_.status = {process_,
                    running_,
                    fields["playing"].as_boolean(),
                    fields["mouse_captured"].as_boolean(),
                    fields["tick"].to_unsigned().value_or(0),
                    fields["last_tick"].to_unsigned().value_or(0),
                    fields["building"].as_boolean(),
                    std::string(fields["address"].as_string()),
                    std::string(fields["waiting"].as_string()),
                    fields["first_tick"].to_unsigned().value_or(0)};
    if (world) {
      news_.world = std::move(world);
    }
    copied_ = fields["copied"].as_string().empty() ? copied_ : fields["copied"].as_string();
    news_.log.append_range(fields["log"].items());
    for (const Value& reply : fields["replies"].items()) {
      news_.replies.push_back({reply["id"].to_unsigned().value_or(0),
                               reply["ok"].as_boolean() ? Result<Value>(reply["result"])
                                                        : fail(error_from_value(reply["error"]))});
    }
    return {};
  }

  Result<> check_pulse(std::uint64_t frames, bool building) {
    const double now = wall_seconds();
    // A gap in our own watch, as when the machine sleeps, says nothing of the game.
    const bool watched = now - std::exchange(checked_at_, now) < 1;
    if (std::exchange(frames_, frames) != frames || frames < frames_of_grace || !watched ||
        building) {
      pulse_at_ = now;
    }
    if (options_.hang_seconds > 0 && now - pulse_at_ > options_.hang_seconds) {
      return fail("timed_out", "no frame came");
    }
    return {};
  }

  /// The child is gone by now.
  GameEnding diagnose(const Error& error, const detail::PlayFolder& folder) const {
    using enum GameEnding::Cause;
    if (error.code != "child_crashed" && error.code != "timed_out") {
      return {error.code == "cancelled" ? closed : failed, error};
    }
    GameEnding ending{crashed, {"game_crashed", error.message}};
    if (error.code == "timed_out") {
      ending = {hung,
                {"game_hung", format_text("the game stood still for {:g} seconds, and was ended",
                                          options_.hang_seconds)}};
    }
    const std::string own = format_text("-{}-orrery-", process_);
    Project stage = project_;
    stage.folder = Folder(folder.stage());
    for (const Project& played : {project_, stage}) {
      for (const std::string& path : list_crash_records(crash_folder(played))) {
        if (file_name(path).contains(own)) {
          ending.record = folder.keep(file_name(path), read_file(path).value_or(""));
        }
      }
    }
    if (ending.record.empty()) {
      GpuRecords().forgive(process_);
    }
    if (const auto replay = read_file(folder.journal()).and_then(replay_of_journal)) {
      std::string time = utc_text();
      std::erase(time, ':');
      ending.replay = folder.keep(format_text("crash-{}.replay", time), replay->bytes);
      ending.tick = replay->tick;
    }
    ending.error.hint =
        ending.replay.empty()
            ? "The scene is unharmed. No tick had been recorded."
            : format_text("The scene is unharmed. To play it again: orrery replay '{}' '{}'",
                          project_.folder.path(), ending.replay);
    return ending;
  }

  const Project project_;
  const Document start_;
  const GameOptions options_;
  Result<detail::FrameRing> ring_;
  std::stop_source give_up_;

  // The thread's own.
  int process_ = 0;
  std::uint64_t frames_ = 0;
  double pulse_at_ = 0;
  double checked_at_ = 0;

  std::mutex mutex_;  ///< Over all below.
  std::condition_variable changed_;
  std::vector<Value> commands_;
  std::uint64_t last_ticket_ = 0;
  WindowEvents input_;
  std::string copied_;
  rhi::Size size_;
  GameNews news_;
  bool running_ = false;
  bool stopping_ = false;
  bool ended_ = false;

  std::jthread thread_;  ///< Last, so that it starts after the rest and is joined before it.
};

void describe(Describer<PlayMode>& type) {
  type.name("PlayMode", "");
  type.values({"viewport", "window", "standalone"});
}

GameProcess::GameProcess(Project project, Document start, GameOptions options)
    : link_(std::make_unique<Link>(std::move(project), std::move(start), std::move(options))) {
  if (link_->options_.shows_link) {
    send("net.overlay");
  }
}

GameProcess::~GameProcess() = default;

std::uint64_t GameProcess::send(std::string_view method, Value params) {
  params = params.is_object() ? std::move(params) : Value::object();
  params.set("whole", true);
  const std::scoped_lock lock(link_->mutex_);
  link_->commands_.push_back(
      Value::object({{"method", method}, {"params", params}, {"id", ++link_->last_ticket_}}));
  link_->changed_.notify_all();
  return link_->last_ticket_;
}

GameNews GameProcess::take_news() {
  const std::scoped_lock lock(link_->mutex_);
  return std::exchange(link_->news_, {link_->news_.status});
}

void GameProcess::resize(rhi::Size size) {
  const std::scoped_lock lock(link_->mutex_);
  link_->size_ = size;
}

void GameProcess::add_input(const WindowEvents& events) {
  const std::scoped_lock lock(link_->mutex_);
  link_->input_.append(events);
  link_->changed_.notify_all();
}

std::string GameProcess::take_copied() {
  const std::scoped_lock lock(link_->mutex_);
  return std::exchange(link_->copied_, {});
}

std::optional<Image> GameProcess::take_frame() {
  return link_->ring_ ? link_->ring_->take() : std::nullopt;
}

}  // namespace orrery
