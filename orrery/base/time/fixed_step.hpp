#pragma once

#include <cstdint>

namespace orrery {

/// Turns wall time into whole ticks and a fraction of the next one.
class FixedStep {
 public:
  struct Advance {
    std::uint32_t ticks = 0;
    float fraction = 0;  ///< How far the next tick has come, in [0, 1).
    double dropped = 0;  ///< Seconds that the cap discarded: the game ran slow by this much.
  };

  /// The cap stops slow ticks from asking for ever more ticks. A zero is taken for one.
  explicit FixedStep(std::uint32_t ticks_per_second = 60, std::uint32_t most_ticks_a_frame = 8);

  /// Negative times and NaN count as none; one over an hour counts as an hour.
  Advance advance(double elapsed_seconds);

 private:
  std::uint64_t rate_;
  std::uint64_t cap_;
  /// In 2^-32 ticks. Whole numbers do not drift, however long the game runs.
  std::uint64_t pending_ = 0;
};

/// Seconds on a clock that never goes back, from an arbitrary start. Never for the simulation.
double wall_seconds();

/// Returns at once for a time that is not above zero.
void sleep_seconds(double seconds);

}  // namespace orrery
