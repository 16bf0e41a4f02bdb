#pragma once

#include <orrery/host/session/session.hpp>
#include <orrery/world/visual/extract.hpp>

// A scenario is a file under a project's tests/ that plays the game and asserts what happens.
// docs/testing.md has the format.

namespace orrery {

class Screen;

struct ScenarioOptions {
  std::string filter;  ///< Only those whose path contains this.
  bool sync_test = false;
  /// Is polled on several threads, and its error ends the whole run.
  std::function<Result<>()> check_cancelled = [] { return Result<>(); };
};

/// What a sweep changes in one run of a scenario.
struct ScenarioVariant {
  std::optional<std::uint64_t> seed;
  /// After the scenario's own commands at tick 0.
  std::function<Result<>(Timeline&)> prepare = [](Timeline&) { return Result<>(); };
  /// After each tick. True makes that tick the last.
  std::function<bool(World&)> ends = [](World&) { return false; };
  /// Where in the project a failure leaves its files, without their extensions. Empty for none.
  std::string evidence;
};

struct ScenarioOutcome {
  std::string path;  ///< In the project.
  std::string name;
  std::string evidence;  ///< As in ScenarioVariant.
  std::uint64_t seed = 0;
  std::uint64_t tick = 0;             ///< Where it ended, or failed.
  std::optional<std::uint64_t> hash;  ///< At that tick, if it started.
  double seconds = 0;
  std::optional<Error> error;

  // What a failure leaves, if the scenario started. The paths are absolute.
  std::string replay;
  std::string screenshot;
  std::vector<std::string> notes;  ///< Why one of those is missing.
  std::vector<std::string> log;    ///< Its last lines.
  std::optional<Extract> view;     ///< Until save_screenshot.
};

/// Runs each scenario in a session of its own that is otherwise like `base`, as many at a time as
/// its scheduler has threads. The outcomes are sorted by path. It fails if there is no scenario to
/// run.
Result<std::vector<ScenarioOutcome>> run_scenarios(const Project& project,
                                                   const SessionOptions& base,
                                                   const ScenarioOptions& options);

/// One of them, on this thread.
ScenarioOutcome run_scenario(const Project& project, const SessionOptions& base,
                             std::string_view path, const ScenarioVariant& variant,
                             const ScenarioOptions& options = {});

/// Draws a failure's last tick. It is a step of its own because a Screen is for one thread at a
/// time.
void save_screenshot(const Project& project, Screen& screen, ScenarioOutcome& outcome);

}  // namespace orrery
