#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// Gives a mesh its team's colour, once, so that both sides can share a prefab.
struct TeamColor {
  float glow = 0;
};

void describe(Describer<TeamColor>& type);

}  // namespace orrery::moba
