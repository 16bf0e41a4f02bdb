#pragma once

#include <orrery/host/session/session.hpp>

// What a player may see and do in a world that has a fog of war. docs/fog.md says the same for
// users.

namespace orrery::detail {

/// Whether the caller is a player, and the world has fog.
bool is_fogged(const Caller& caller, const WorldView& world);

/// That of the first entity which the agent owns and that has one.
SharedString team_of_agent(const WorldView& world, std::string_view agent);

/// For a fogged caller. Only what is known to keep the fog is allowed, so that a new command cannot
/// lift it by oversight.
Result<> check_under_fog(const Caller& caller, const CommandInfo& command);

/// For a player's input, with or without fog: an order is for its own entity. Under fog it names
/// nothing hidden, and the player sets only its own actions.
Result<> check_input(const Caller& caller, World& world, const Command& command,
                     const Value& arguments);

/// Of gather_events' events from one tick: those that the caller's team could know of.
std::vector<Value> events_seen(const Caller& caller, const WorldView& world,
                               std::span<const Value> events);

}  // namespace orrery::detail
