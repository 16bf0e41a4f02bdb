#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// Chooses the target of a tower's or a creep's Targeting.
struct Aggro {
  SharedArray<SharedString> prefers;
  float grudge = 3;
  float provoked = 0;
};

void describe(Describer<Aggro>& type);

}  // namespace orrery::moba
