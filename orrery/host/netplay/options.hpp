#pragma once

#include <orrery/host/transport/conditioner.hpp>
#include <orrery/sim/net/settings.hpp>

namespace orrery {

enum class NetRole : std::uint8_t { none, host, guest };

/// How one process takes part in a game over a network. options.cpp documents each field.
struct NetOptions {
  NetRole role = NetRole::none;
  SharedString address;
  std::uint32_t seat = 0;
  bool spectate = false;
  transport::LinkConditions link;
  float timeout = 5;

  // A host's.
  std::optional<net::Mode> mode;
  std::uint32_t players = 0;
  SharedString key_file;

  // A guest's.
  SharedString token;
};

void describe(Describer<NetRole>& type);
void describe(Describer<NetOptions>& type);

}  // namespace orrery
