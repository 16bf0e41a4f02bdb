#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// A way from one base to the other.
struct Lane {
  SharedArray<Vec3> points;
};

/// Is told where its lane leads. A behaviour tree does the walking.
struct LaneWalker {
  Entity lane;
  bool reversed = false;
  Vec3 goal;
  Vec3 front;
};

struct Creep {};

/// Sends creeps of its Team down a lane.
struct CreepWaves {
  Entity lane;
  bool reversed = false;
  SharedArray<AssetRef> wave;
  SharedArray<AssetRef> extra;
  Entity extra_after;
  SharedString effect;
  float every = 30;
  float wait = 10;
  std::uint32_t sent = 0;
};

void describe(Describer<Lane>& type);
void describe(Describer<LaneWalker>& type);
void describe(Describer<Creep>& type);
void describe(Describer<CreepWaves>& type);

}  // namespace orrery::moba
