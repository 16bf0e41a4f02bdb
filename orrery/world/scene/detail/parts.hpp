#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery::detail {

void register_hierarchy(Registry& registry);
void register_transforms(Registry& registry);
void register_editing(Registry& registry);
void register_entity_commands(Registry& registry);
void register_query_command(Registry& registry);

}  // namespace orrery::detail
