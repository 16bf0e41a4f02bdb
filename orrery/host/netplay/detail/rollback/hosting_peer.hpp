#pragma once

#include <orrery/host/netplay/detail/host.hpp>

namespace orrery::netplay {

/// The peer that the others connect to. It plays as they do, and it also writes the ledger: it
/// passes each player's input on at once, and seals a tick when it has everybody's.
std::unique_ptr<Host> host_peers(Table& table, World& main);

}  // namespace orrery::netplay
