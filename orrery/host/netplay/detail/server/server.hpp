#pragma once

#include <orrery/host/netplay/detail/host.hpp>

namespace orrery::netplay {

/// The one process that plays the game. It takes its clients' input, and sends each what it may
/// see.
std::unique_ptr<Host> host_clients(Table& table, Timeline& main);

}  // namespace orrery::netplay
