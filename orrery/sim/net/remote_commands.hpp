#pragma once

#include <orrery/sim/net/settings.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery::net {

/// Whether a player may send it at all.
bool is_for_players(const NetworkSettings& settings, const CommandInfo& command);

/// Judges a command that has come from a player, and gives the arguments to run it with. They name
/// that player, whatever they named. The verdict depends on the world alone, so all peers reach it.
Result<Value> check_remote(const WorldView& world, std::uint32_t player, const Command& command,
                           Value arguments);

}  // namespace orrery::net
