#pragma once

#include <orrery/sim/script/detail/guest/port.hpp>

#include <atomic>
#include <chrono>

namespace orrery {
class ScriptDebugger;
}

namespace orrery::detail {

struct RunLimits {
  std::chrono::milliseconds callback_time{};
  std::size_t memory = 0;
};

/// One version of a script, with what it imports.
struct CodeName {
  std::string_view path;
  std::uint64_t serial = 0;  ///< Differs for each version. It is a key for caches, and no more.
};

/// A raw field of each entity that a system's query matches, one after another with no gaps.
struct ScriptColumn {
  const CatalogField* field = nullptr;
  bool writable = false;
  std::byte* data = nullptr;
};

struct ScriptColumns {
  std::size_t count = 0;
  const Entity* entities = nullptr;
  std::vector<ScriptColumn> columns;
};

struct Callback {
  CodeName code;
  std::string_view method;  ///< One that `describe` listed.
  Entity entity;
  /// Differs between worlds. An entity object that is older than a change in it is foreign.
  std::uint32_t world = 0;
  const Value* state = nullptr;
  std::span<const Value> arguments;
  const ScriptColumns* columns = nullptr;  ///< For `system`, whose last argument they are.
  bool read_only = false;                  ///< In `update`, whose state is not kept.
  ScriptDebugger* debugger = nullptr;
};

/// Runs one language's code, in the engine's process or in a host. It keeps only code between
/// calls, so any one can run any world's next callback. One thread uses it at a time, not always
/// the same one, and it is never re-entered.
///
/// Its errors have a file, a line and a stack. It reads files with the function "source.read", and
/// while a script loads, the port refuses every other one that is not pure.
class Interpreter {
 public:
  explicit Interpreter(const RunLimits& limits) : limits_(limits) {}
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  virtual ~Interpreter() = default;

  /// Loads a script. Gives a map with `state` (its defaults), `methods` (the names of its
  /// functions), and if it has them `version` and `query`.
  virtual Result<Value> describe(Port& port, const CodeName& code) = 0;

  /// Calls a script that this has described, and gives the state that it left.
  virtual Result<Value> invoke(Port& port, const Callback& callback) = 0;

  /// The variables outside `state` that have changed since loading, where the language shows that.
  virtual std::vector<std::string> hidden_state() { return {}; }

  /// For a script that it has described: a warning for each function that looks like a misspelt
  /// callback.
  virtual Result<std::vector<Error>> misspelt_callbacks(const CodeName& /*code*/,
                                                        std::string_view /*text*/) {
    return {};
  }

  /// A callback is stopped when look_in() has found it running more often than this.
  static constexpr int looks_allowed = 10;

  /// For the watchdog's thread. Time in the engine, such as waiting for a model to be cooked, does
  /// not count against a script.
  void look_in() {
    if (in_script_.load(std::memory_order_relaxed) && ++looks_ > looks_allowed) {
      interrupt();
    }
  }

 protected:
  /// Is called on the watchdog's thread once overdue() is true.
  virtual void interrupt() {}

  [[nodiscard]] const RunLimits& limits() const { return limits_; }
  [[nodiscard]] bool overdue() const { return looks_ > looks_allowed; }
  void restart_clock() { looks_.store(0, std::memory_order_relaxed); }
  [[nodiscard]] bool in_script() const { return in_script_.load(std::memory_order_relaxed); }
  void set_in_script(bool inside) { in_script_.store(inside, std::memory_order_relaxed); }

 private:
  const RunLimits limits_;
  std::atomic<bool> in_script_ = false;
  std::atomic<int> looks_ = 0;
};

/// For an error of which nothing more is known.
inline constexpr std::string_view general_script_hint =
    "Correct the script, and start again; in a session, sim.stop does that.";

/// Adds a line to the error's stack, which grows outwards. The first one is the error's place.
void add_frame(Error& error, std::string_view file, int line, std::string_view function);

/// Make an error say that a script passed a limit. They keep its place.
void blame_time(Error& error, std::chrono::milliseconds limit);
void blame_memory(Error& error, std::size_t limit);

}  // namespace orrery::detail
