#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/platform/process.hpp>

// Exporting runs other programs to their end: the game, hooks, and from a session `orrery` itself.

namespace orrery {

struct ChildOutput {
  ProcessEnd end;
  std::string text;  ///< Its standard output and error.

  /// The end of the text, for a hint.
  [[nodiscard]] std::string last_words() const;
};

/// It fails only if the program does not start, is cancelled, or takes more than an hour.
Result<ChildOutput> run_child(ProcessOptions options, const std::stop_token& cancel);

/// Runs `orrery` or a game with --json, and gives its result or its error.
Result<Value> run_verb(ProcessOptions options, const std::stop_token& cancel = {});

}  // namespace orrery
