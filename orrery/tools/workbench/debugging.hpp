#pragma once

#include <orrery/tools/workbench/breakpoints.hpp>
#include <orrery/tools/workbench/run.hpp>

namespace orrery::editor {

/// Keeps a game's breakpoints like the user's, and knows where it has stopped. It uses only the
/// debug commands, and waits for none.
class Debugging {
 public:
  Debugging(const Project& project, Log log) : breakpoints_(project, std::move(log)) {}

  [[nodiscard]] std::span<const Breakpoints::Point> breakpoints() const {
    return breakpoints_.points();
  }
  void toggle(const std::string& file, int line);
  void clear();

  /// As debug.state has it: null unless the game is stopped in a script.
  [[nodiscard]] const Value& stop() const { return stop_; }
  /// Rises each time that the game comes to a stop.
  [[nodiscard]] std::uint64_t stops() const { return stops_; }
  /// Whether the game plays a copy of the files, which no change reaches.
  [[nodiscard]] bool files_frozen() const;

  // For the workbench.

  /// Gives a new game the breakpoints. Null once that has ended.
  void attach(Run* run);
  void follow_files();
  /// `stirred` is whether the game's status or its world is new.
  void follow_game(bool stirred);
  /// Whether there is anything new to show since the last call.
  bool take_change() { return std::exchange(changed_, false); }

 private:
  void send_point(const std::string& file, int line);
  void send_all();
  void set_stop(Value stop, std::uint64_t tick);

  Breakpoints breakpoints_;
  Run* run_ = nullptr;
  Value stop_;
  std::uint64_t stop_tick_ = 0;
  std::uint64_t stops_ = 0;
  /// How many commands the game had been sent when `stop_` was asked for, if that still holds.
  std::optional<std::uint64_t> asked_at_;
  bool changed_ = false;
};

}  // namespace orrery::editor
