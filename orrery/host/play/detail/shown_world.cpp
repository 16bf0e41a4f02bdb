#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/play/detail/shown_world.hpp>

namespace orrery::detail {
namespace {

Netplay* netplay_for(const SessionCall& call) {
  return call.world_name == main_world && call.caller.role != Role::player
             ? Netplay::of(call.session)
             : nullptr;
}

}  // namespace

World& world_shown(SessionCall& call) {
  Netplay* netplay = netplay_for(call);
  return netplay != nullptr ? netplay->shown(call) : call.world_seen();
}

std::optional<std::uint32_t> player_at(const SessionCall& call) {
  const Netplay* netplay = netplay_for(call);
  return netplay != nullptr ? std::optional(netplay->player()) : std::nullopt;
}

}  // namespace orrery::detail
