#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery::detail {

void register_ground_commands(Registry& registry);
void register_brush_commands(Registry& registry);

}  // namespace orrery::detail
