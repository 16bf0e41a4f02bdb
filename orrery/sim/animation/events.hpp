#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

struct AnimationEvent {
  Entity entity;
  SharedString name;
  SharedString motion;
  Value data;
};

struct AnimationEnded {
  Entity entity;
  SharedString motion;
};

void describe(Describer<AnimationEvent>& type);
void describe(Describer<AnimationEnded>& type);

}  // namespace orrery
