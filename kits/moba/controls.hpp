#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// Has a player's actions give this hero its orders. input.json has them, with the genre's keys.
struct HeroControl {
  std::uint32_t player = 1;
  Entity camera;
  Entity shop;
  SharedString recall;
  bool locked = true;
};

void describe(Describer<HeroControl>& type);

}  // namespace orrery::moba
