#include <orrery/host/netplay/options.hpp>
#include <orrery/sim/input/input_map.hpp>

namespace orrery {

void describe(Describer<NetRole>& type) {
  type.name("NetRole", "What a process is in a game over a network.");
  type.values({"none", "host", "guest"});
}

void describe(Describer<NetOptions>& type) {
  using Self = NetOptions;
  type.name("NetOptions", "How one process takes part in a game over a network.");
  type.field("role", &Self::role, "What it is.");
  type.field("address", &Self::address, "Where the host listens; by default 127.0.0.1:7777.");
  type.field("seat", &Self::seat, "Which player to be; with 0, any.").at_most(max_players);
  type.field("spectate", &Self::spectate, "Be no player. A host is then a dedicated one.");
  type.field("link", &Self::link, "A bad link, to be acted out.");
  type.field("timeout", &Self::timeout, "A peer that is silent for so long is gone.")
      .unit("s")
      .range(0.5, 600);
  type.field("mode", &Self::mode, "By default, the project's.");
  type.field("players", &Self::players, "How many to wait for.").at_most(max_players);
  type.field("key_file", &Self::key_file, "With one, only its tokens are admitted.");
  type.field("token", &Self::token, "For such a host.");
}

}  // namespace orrery
