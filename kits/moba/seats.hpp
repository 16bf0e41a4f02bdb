#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {
class WorldView;
}

namespace orrery::moba {

/// This hero is that player's while it has a HeroView, and its Behavior's while it has none.
struct HeroSeat {
  std::uint32_t player = 1;
};

/// The root of one player's camera and interface. A PlayerStart makes it.
struct HeroView {
  Entity camera;
  Entity shop;
  SharedString recall;
  Entity hero;
};

void describe(Describer<HeroSeat>& type);
void describe(Describer<HeroView>& type);

/// That of the HeroView above a widget. With none, it is the first hero with a HeroControl.
Entity hero_shown_by(const WorldView& world, Entity widget);

}  // namespace orrery::moba
