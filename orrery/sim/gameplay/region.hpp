#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// A trigger that needs no physics: a box or a ball that knows whose origins are in it.
struct Region {
  Vec3 half_extents{1, 1, 1};
  float radius = 0;
  SharedString having;
  SharedString team;
  SharedArray<Entity> occupants;
};

struct RegionEntered {
  Entity region;
  Entity entity;
};

struct RegionExited {
  Entity region;
  Entity entity;
};

void describe(Describer<Region>& type);
void describe(Describer<RegionEntered>& type);
void describe(Describer<RegionExited>& type);

}  // namespace orrery
