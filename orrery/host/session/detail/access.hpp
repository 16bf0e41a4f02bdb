#pragma once

#include <orrery/host/session/detail/state.hpp>

// What each role may do. docs/agents.md says the same for users.

namespace orrery::detail {

Result<> check_role(const Caller& caller, const CommandInfo& command);

/// For a command on `worlds`. A player keeps out of other agents' worlds, and in one of its own may
/// also go back in time.
Result<> check_access(Request& request, const CommandInfo& command,
                      std::span<const std::string_view> worlds);

/// Timeline::edit for a player: it fails if it changed an entity that is not the player's. What it
/// spawns is the player's.
Result<Value> edit_owned(Timeline& timeline, const Command& command, Value arguments,
                         const Caller& caller);

}  // namespace orrery::detail
