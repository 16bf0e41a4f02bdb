#pragma once

#include <orrery/host/netplay/detail/guest.hpp>

namespace orrery::netplay {

/// A guest of a server. Its session's main world is what the server last said, and is never
/// stepped. `scene` is the one that the server started from.
std::unique_ptr<Stay> join_server(Table& table, SessionCall& call, PeerId host,
                                  std::string_view scene);

}  // namespace orrery::netplay
