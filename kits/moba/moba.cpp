#include <kits/moba/detail/parts.hpp>
#include <kits/moba/moba.hpp>

namespace orrery::moba {

void register_moba(Registry& registry) {
  for (const auto add : {register_lanes, register_objectives, register_aggro, register_heroes,
                         register_controls, register_hero_widgets, register_orders,
                         register_team_colors, register_minimap, register_seats}) {
    add(registry);
  }
}

}  // namespace orrery::moba
