#pragma once

#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery::detail {

/// Writes nothing if that is what the player has already.
void store_player(World& world, std::uint32_t number, const PlayerInput& player);

/// Fails unless the map has such a player.
Result<PlayerInput> load_player(const World& world, std::uint32_t number);

/// Gives an action a value, with the edges that that makes.
void give_value(ActionState& state, Vec2 value);

template <class Parameters>
void describe_player(Describer<Parameters>& type) {
  type.field("player", &Parameters::player, "Which player, from 1.").range(1, max_players);
}

void register_action_commands(Registry& registry);
void register_binding_commands(Registry& registry);

}  // namespace orrery::detail
