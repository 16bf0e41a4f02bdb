#pragma once

#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {

namespace detail {
class CommandLog;
class Keyframes;
}  // namespace detail

class ScriptDebugger;
class Timeline;

/// Is told of each tick that is played, and not of those that a rewind plays again.
class StepWatcher {
 public:
  virtual ~StepWatcher() = default;
  virtual void before_step(Timeline& timeline) = 0;
  /// Not after one that failed.
  virtual void after_step(Timeline& timeline) = 0;
};

struct TimelineOptions {
  std::size_t keyframe_bytes = std::size_t{64} << 20;  ///< Less makes a rewind slower, never wrong.
  std::string
      spill_folder;  ///< For the log. If it is empty or unwritable, the log stays in memory.
  std::shared_ptr<StepWatcher> watcher;      ///< A fork has none.
  std::shared_ptr<ScriptDebugger> debugger;  ///< Likewise.
};

struct TimelineUsage {
  std::size_t keyframes = 0;
  std::size_t keyframe_bytes = 0;
  std::uint64_t log_bytes_in_memory = 0;
  std::uint64_t log_bytes_on_disk = 0;
};

/// Runs the commands of one tick, as Timeline::commands_at gives them.
Result<> apply_commands(const Registry& registry, World& world,
                        std::span<const std::string> commands);

/// A world with a past. It keeps every command, and a snapshot now and then; any tick is one of
/// those snapshots and a replay.
///
/// "Tick N" is the world as the Nth step left it. A command given at tick N belongs to the step
/// after, so rewinding to N takes it back. The future stays after a rewind, and stepping plays it
/// again, until a new command replaces it.
///
/// Whatever fails changes nothing.
class Timeline {
 public:
  Timeline(std::shared_ptr<const Registry> registry, const Snapshot& start,
           const TimelineOptions& options = {});
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline();

  /// A copy, with the same past and no future, that may be used on another thread.
  std::unique_ptr<Timeline> fork();
  /// Likewise, with the future too.
  std::unique_ptr<Timeline> copy();

  /// For reading and for snapshots. A change made through it is lost in a rewind: use edit().
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const Snapshot& start() const;
  [[nodiscard]] std::uint64_t last_tick() const { return last_tick_; }
  [[nodiscard]] TimelineUsage usage() const;

  /// Runs and logs a command that edits, or that is input.
  Result<Value> edit(const Command& command, const Value& arguments);
  /// Makes an edit part of the start itself, so that no rewind takes it back. The world must be at
  /// its first tick, and nothing but input may have been logged there.
  Result<Value> edit_start(const Command& command, const Value& arguments);

  /// Each of these ends early, and does not fail, if the debugger stops a tick. That tick is taken
  /// back.
  Result<> step(std::uint64_t ticks = 1);
  /// One tick, as World::step with an observer.
  Result<> step(World::StepObserver observe);
  /// Looks at the world after a tick. True ends the run there; an error takes all of it back.
  using TickWatcher = FunctionRef<Result<bool>(World&)>;
  Result<> step(std::uint64_t ticks, TickWatcher watch);

  /// Where the debugger stopped the last step, or null.
  [[nodiscard]] Value debugger_stop();

  struct Position {
    std::uint64_t tick = 0;
    std::uint64_t last_tick = 0;
    bool commands_applied = false;
  };

  [[nodiscard]] Position position() const { return {world_.tick(), last_tick_, commands_applied_}; }
  /// Undoes the steps, and nothing but steps, that were taken since position().
  void take_back(const Position& position);

  /// To any tick from the start to last_tick().
  Result<> rewind(std::uint64_t tick);

  /// The commands that were given at `tick`, each as the JSON of [method, params].
  [[nodiscard]] Result<std::vector<std::string>> commands_at(std::uint64_t tick) const;

  /// The two worlds at the first moment that they differ, up to the earlier of their presents.
  /// Commands given at a tick count towards it here. Neither timeline changes.
  static Result<std::optional<std::pair<Snapshot, Snapshot>>> first_difference(Timeline& a,
                                                                               Timeline& b);

 private:
  Timeline(Timeline& other);

  Result<> apply_logged();
  Result<> advance(World::StepObserver observe);
  /// If a script host fails, the tick is taken back, and perhaps played again with a new one.
  /// False if the debugger has stopped it.
  Result<bool> play_tick(World::StepObserver observe);
  Result<> go_to(std::uint64_t tick);
  Result<> run_atomically(std::uint64_t ticks, World::StepObserver observe, TickWatcher watch);
  void discard_future();

  std::shared_ptr<const Registry> registry_;
  World world_;
  std::unique_ptr<detail::CommandLog> log_;
  std::unique_ptr<detail::Keyframes> keyframes_;
  std::shared_ptr<StepWatcher> watcher_;
  std::shared_ptr<ScriptDebugger> debugger_;
  std::uint64_t last_tick_;
  bool commands_applied_ = false;  ///< Whether the world shows those logged at its present tick.
};

}  // namespace orrery
