#include <orrery/sim/net/detail/parts.hpp>
#include <orrery/sim/net/module.hpp>

namespace orrery {

void register_net(Registry& registry) {
  net::register_players(registry);
  net::register_networked(registry);
  net::register_calls(registry);
  net::register_rewinding(registry);
}

}  // namespace orrery
