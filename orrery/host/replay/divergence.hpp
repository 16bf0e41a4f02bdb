#pragma once

#include <orrery/world/ecs/difference.hpp>

namespace orrery {

/// The first point at which playing something again went another way.
struct Divergence {
  std::string code;  ///< "replay_diverged" or "hidden_state"
  std::uint64_t tick = 0;
  /// `a` is what happened the first time, and `b` the second. Nothing if only the hashes are known.
  std::optional<Difference> difference;
  std::vector<std::string> causes;  ///< What is to blame, as far as it is known.
  std::string hint;

  [[nodiscard]] Error to_error() const;
  /// {"tick", "entity", "name", "component", "field", "a", "b", "causes"}
  [[nodiscard]] Value to_value() const;
};

}  // namespace orrery
