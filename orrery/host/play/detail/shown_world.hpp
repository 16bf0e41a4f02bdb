#pragma once

#include <orrery/host/session/session_call.hpp>

namespace orrery::detail {

/// SessionCall::world_seen, or in a game over a network, what this machine's player sees.
World& world_shown(SessionCall& call);
/// That player. Nothing if there is no such game.
std::optional<std::uint32_t> player_at(const SessionCall& call);

}  // namespace orrery::detail
