#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

enum class HeroPart : std::uint8_t { health, currency, experience, ability, item, offer };

/// Paints a part of a hero into its widget. On a UiButton, a click learns an ability, buys an
/// offer, and uses an item, or sells it while the shop is open.
struct HeroWidget {
  HeroPart shows = HeroPart::health;
  std::uint32_t slot = 0;
  SharedString item;
  SharedString key;
  Color color{0.05F, 0.12F, 0.3F, 1};
  Entity hero;
};

void describe(Describer<HeroPart>& type);
void describe(Describer<HeroWidget>& type);

}  // namespace orrery::moba
