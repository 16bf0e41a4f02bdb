#pragma once

#include <orrery/host/netplay/detail/guest.hpp>

namespace orrery::netplay {

/// A guest in a game with rollback. It starts from the host's world, and from then on gets only
/// input.
std::unique_ptr<Stay> join_peers(Table& table, PeerId host);

}  // namespace orrery::netplay
