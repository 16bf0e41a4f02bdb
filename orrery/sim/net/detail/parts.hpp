#pragma once

#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery::net {

void register_players(Registry& registry);
void register_networked(Registry& registry);
void register_calls(Registry& registry);
void register_rewinding(Registry& registry);

}  // namespace orrery::net
