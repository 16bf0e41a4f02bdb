#include <orrery/tools/editor/detail/commands/commands.hpp>

namespace orrery::editor::detail {

void add_debug_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  Actions& actions = desk.actions;
  const auto paused = [&bench] {
    return bench.playing() && bench.run()->status().loaded && !bench.run()->status().playing;
  };
  const auto stopped = [&bench] { return !bench.debugging().stop().is_null(); };
  const auto step = [&bench](const char* how) {
    return [&bench, how] { bench.call_shown("debug.step", Value::object({{"how", how}})); };
  };
  actions.add(
      {"debug.continue", "Continue", "play", "F4"}, [&bench] { bench.call_shown("sim.play", {}); },
      paused);
  actions.add({"debug.over", "Step Over", "redo-dot", "F6"}, step("over"), paused);
  actions.add({"debug.into", "Step Into", "arrow-down-to-dot", "F11"}, step("into"), paused);
  actions.add({"debug.out", "Step Out", "arrow-up-from-dot", "Shift+F11"}, step("out"), stopped);
  actions.add({"debug.back", "Step Back", "undo-dot", "Shift+F6"}, step("back"), stopped);
  actions.add(
      {"debug.clear", "Clear All Breakpoints", "eraser"}, [&bench] { bench.debugging().clear(); },
      [&bench] { return !bench.debugging().breakpoints().empty(); });
}

}  // namespace orrery::editor::detail
