#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <optional>
#include <vector>

// Debugging by playing a tick again. Nothing ever waits inside a callback: at a breakpoint the
// debugger notes the stack and the locals, and the tick is abandoned and taken back. To go on, the
// tick is played from its start, and the lines are counted up to where it was. So a stopped game
// answers every command, its hashes are those of a game that never stopped, and it can step back.

namespace orrery {

class World;

struct Breakpoint {
  SharedString file;
  std::uint32_t line = 0;
  Entity entity;  ///< If there is one, only its callbacks stop here.

  bool operator==(const Breakpoint&) const = default;
};

/// For Lua in the engine's process, in one world. Whoever holds that world may use it.
class ScriptDebugger {
 public:
  enum class Goal : std::uint8_t { breakpoint, into, over, out, back, stay };

  std::vector<Breakpoint> breakpoints;

  /// Where the world's next tick has stopped: {"file", "line", "entity", "callback", "frames"}. It
  /// is null if that has not stopped, or the world has changed since.
  Value stop(World& world);
  /// For the next tick, and if that ends first, for those after it.
  void aim(Goal goal) { goal_ = goal; }
  /// Has the next tick come back to its stop, and work out an expression in one of the frames.
  void ask(std::string expression, std::size_t frame);
  Result<Value> take_answer();

  /// Goes around the playing of a tick. True from `end_tick` means that it stopped.
  void begin_tick(World& world);
  bool end_tick(World& world);
  /// Whether the last tick that was played stopped.
  [[nodiscard]] bool halted() const { return halted_; }

  // For the engine, while a tick is played.

  void begin_callback(Entity entity, std::string_view method);
  /// `depth` grows with each call.
  bool stops_at(std::string_view file, int line, int depth);
  void note_frames(Value frames);
  /// Whether this part of the tick has been played before, and so has written its logs.
  [[nodiscard]] bool repeating() const { return here_.count < furthest_; }

  struct Question {
    std::string expression;
    std::size_t frame = 0;
    std::optional<Result<Value>> answer;
  };
  std::optional<Question> question;

 private:
  struct Place {
    std::uint64_t count = 0;  ///< Of lines, from the start of the tick.
    std::uint64_t callback = 0;
    int depth = 0;
  };

  Goal goal_ = Goal::breakpoint;
  Place here_;
  Place last_stop_;
  std::uint64_t furthest_ = 0;
  Entity entity_;
  std::string method_;
  bool halted_ = false;
  bool watching_ = false;
  Value stop_;
  std::uint64_t hash_ = 0;  ///< Of the world that the stopped tick starts from.
  const void* services_ = nullptr;
};

}  // namespace orrery
