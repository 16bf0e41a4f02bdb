#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

struct Hero {
  float respawn_seconds = 4;
  float respawn_per_level = 2;
  SharedString currency;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::uint32_t last_hits = 0;
};

/// What moba.follow_plan learns and buys.
struct BuildPlan {
  SharedArray<SharedString> abilities;
  SharedArray<SharedString> items;
  std::uint32_t bought = 0;
};

void describe(Describer<Hero>& type);
void describe(Describer<BuildPlan>& type);

}  // namespace orrery::moba
