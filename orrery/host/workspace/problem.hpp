#pragma once

#include <orrery/base/log/log.hpp>

#include <span>

namespace orrery {

/// Something that is wrong with a file.
struct Problem {
  Error error;
  Severity severity = Severity::error;  ///< A warning does not keep the game from running.
  /// The mend may lie in another file, such as one that this names and is still to be written.
  bool depends_on_others = false;

  /// {"severity", "code", "message", "hint", "file", "line"}
  [[nodiscard]] Value to_value() const;
};

std::size_t count_errors(std::span<const Problem> problems);

}  // namespace orrery
