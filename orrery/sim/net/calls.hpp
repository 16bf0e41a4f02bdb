#pragma once

#include <orrery/sim/net/networked.hpp>

namespace orrery {

/// A call that config/network.json declares has been made.
struct RemoteCall {
  SharedString name;
  Entity entity;
  std::uint32_t player = 0;
  Value arguments;
};

void describe(Describer<RemoteCall>& type);

}  // namespace orrery

namespace orrery::net {

/// Those of the last tick that went from the game to this player.
std::vector<RemoteCall> calls_to(const WorldView& world, std::uint32_t player);

/// As `update` gets one: {"name", "entity", "arguments"}.
Value received_value(const WorldView& world, const RemoteCall& call);

}  // namespace orrery::net
