#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/host/replay/divergence.hpp>
#include <orrery/host/session/session.hpp>

namespace orrery {

/// Records a session's main world: where it started, the files that it read, and each tick's
/// commands and hash. Until they fill `detail_bytes`, it also keeps what each tick changed, so that
/// a replay that goes differently can name the field.
class Recorder {
 public:
  static constexpr std::size_t default_detail_bytes = std::size_t{64} << 20;

  /// The world must have no commands at its present tick.
  static Result<Recorder> start(Session& session, std::size_t detail_bytes = default_detail_bytes);

  struct HistoryOptions {
    std::string scene;              ///< The one that the world may have started from.
    bool next_tick_failed = false;  ///< As record_failure.
    std::function<Result<>()> check_cancelled = [] { return Result<>(); };
  };

  /// The bytes of a file with a world's past, from its start to its present tick, which is played
  /// again for that. It uses only what a session lets any thread use.
  static Result<std::string> record_history(Session& session, Timeline& timeline,
                                            const HistoryOptions& options);

  /// Call it after each step of one tick.
  Result<> record_tick();
  /// Call it last if the run failed, so that a replay tries the tick that did not end.
  Result<> record_failure();
  /// The bytes of the file.
  [[nodiscard]] Result<std::string> finish() const;

 private:
  Recorder(Session& session, std::size_t detail_bytes)
      : session_(&session), detail_bytes_left_(detail_bytes) {}

  Result<> begin(const Snapshot& start, const std::string& scene);
  Result<> record_commands(const Timeline& timeline);
  Result<> add_tick(const Timeline& timeline, const Snapshot& now);
  Result<> add_failure(const Timeline& timeline);

  Session* session_;
  std::optional<AssetVersion> scene_;  ///< Nothing if it started from a saved game.
  std::string start_;
  Snapshot previous_;
  ByteWriter ticks_;
  std::size_t detail_bytes_left_;
};

/// True also for one that is damaged or newer.
bool looks_like_replay(std::string_view bytes);

/// Makes a recording the future of the call's world, which is left at its first tick. Gives "tick"
/// and "last_tick", and a "note" if it does not play as it was recorded.
Result<Value> open_replay(SessionCall& call, std::string_view bytes);

struct ReplayOutcome {
  std::uint64_t tick = 0;  ///< The last one that was played.
  std::uint64_t hash = 0;
  std::vector<std::string>
      changed_files;  ///< Since the recording. They need not make a difference.
  std::optional<Divergence> divergence;
};

/// Plays a recording against the project as it is now, and checks each tick's hash. The scene and
/// the seed of `options` are replaced by the recording's. `name` is for errors. If the recorded run
/// failed, and it still does, that is the error.
Result<ReplayOutcome> replay(const Project& project, SessionOptions options, std::string_view bytes,
                             std::string_view name);

}  // namespace orrery
