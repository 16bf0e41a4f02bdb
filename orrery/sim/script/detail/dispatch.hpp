#pragma once

#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {

/// What belongs to one World object, and is no part of its state.
struct WorldLink final : Subsystem {
  static inline std::atomic<std::uint32_t> last_number = 0;
  const std::uint32_t number = ++last_number;  ///< Tells it from any other.
  ScriptDebugger* debugger = nullptr;

  void save(World& /*world*/) override {}
  void restore(World& /*world*/) override {}
};

/// One callback that is due.
struct ScriptJob {
  enum class Kind : std::uint8_t {
    plain,
    create,  ///< It starts the script, too.
    timer,   ///< It takes the entity's first timer that is due, too.
    system,
  };

  Entity entity;
  const ScriptCode* code = nullptr;
  std::string_view method;  ///< It lives as long as the code does.
  std::span<const Value> arguments;
  Kind kind = Kind::plain;
};

/// Runs them by language, and in one language in the order given. A job whose entity has lost its
/// script by then is left out. With an overlay they may change nothing else.
Result<> run_jobs(World& world, std::span<ScriptJob> jobs, Overlay* overlay = nullptr);

/// Gives an entity its starting state, and marks its script as started.
void mark_started(World& world, Entity entity, const ScriptCode& code, Value state);

/// What is done around a callback, wherever that runs.
class Dispatch {
 public:
  Dispatch(World& subject, Overlay* overlay);

  /// Whether the job's entity still has its script.
  [[nodiscard]] bool is_due(const ScriptJob& job) const;
  [[nodiscard]] Result<Value> state_for(const ScriptJob& job) const;
  void begin(const ScriptJob& job, const Value& state);
  void keep_state(const ScriptJob& job, const Value& before, Value after);
  /// Despawns what the last callback asked to. That runs more callbacks, so return the machine
  /// first.
  Result<> settle();
  /// Adds where it happened.
  [[nodiscard]] Failure blame(const ScriptJob& job, const Error& error) const;

  [[nodiscard]] MachineUse use() const {
    return port.read_only ? MachineUse::view : MachineUse::simulation;
  }

  World& world;
  Scripting& scripting;
  WorldPort port;
  const std::uint32_t world_number;
};

struct Progress {
  std::size_t done = 0;    ///< How many jobs are dealt with.
  bool cut_short = false;  ///< Whether more had been sent.
};

/// Runs some of the jobs, from the first on, in one batch.
Result<Progress> run_batch(Dispatch& dispatch, std::span<const ScriptJob> jobs);

}  // namespace orrery::detail
