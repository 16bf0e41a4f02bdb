#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery::detail {

void register_hierarchy(Registry& registry);
void register_transforms(Registry& registry);
void register_editing(Registry& registry);
void register_entity_commands(Registry& registry);
void register_copying(Registry& registry);
void register_query_command(Registry& registry);
void register_prefabs(Registry& registry);
void register_prefab_commands(Registry& registry);
void register_scene_changes(Registry& registry);

/// Sets what new entities' ids are made from, and returns what it was.
std::uint64_t exchange_id_chain(World& world, std::uint64_t chain);

/// Despawns an instance's parts, and removes all of its own components but the Prefab.
Result<> strip_instance(World& world, Entity owner);

}  // namespace orrery::detail
