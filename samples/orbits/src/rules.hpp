#pragma once

#include <orrery/world/commands/registry.hpp>

// The simulation: all that a test, a replay or a fork runs.

namespace orbits {

using namespace orrery;

struct Tally {
  std::uint32_t caught = 0;
  std::uint32_t left = 0;
  std::uint64_t won_at = 0;  ///< The tick of the last catch; 0 until then.
};

void describe(Describer<Tally>& type);

void declare_rules(Registry& registry);
Result<> scatter_dust(World& world);
Result<> log_result(World& world);

}  // namespace orbits
