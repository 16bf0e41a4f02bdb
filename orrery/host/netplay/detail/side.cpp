#include <orrery/host/netplay/detail/side.hpp>
#include <orrery/host/session/game_events.hpp>

#include <cmath>

namespace orrery::netplay {

void Table::hear_calls(const WorldView& world) {
  for (const RemoteCall& call : net::calls_to(world, player)) {
    received.push_back(net::received_value(world, call));
  }
}

Result<> Table::step(SessionCall& call) {
  ORRERY_TRY(call.unlocked([&] {
    return call.timeline().step().and_then(
        [&] { return recorder ? recorder->record_tick() : Result<>(); });
  }));
  announce_events(call);
  hear_calls(call.timeline().world());
  return {};
}

Result<> Side::kick(SessionCall& /*call*/, std::uint32_t /*player*/) {
  return networked_refusal("net.kick", "Only the host can.");
}

Value link_value(const transport::LinkStatistics& link) {
  const auto tenths = [](double number) { return std::round(number * 10) / 10; };
  return Value::object({{"round_trip_ms", tenths(link.round_trip * 1000)},
                        {"jitter_ms", tenths(link.jitter * 1000)},
                        {"loss_percent", tenths(link.loss * 100)},
                        {"allowed_kb_per_second", tenths(link.allowed / 1000)},
                        {"kb_per_second_in", tenths(link.receiving / 1000)},
                        {"kb_per_second_out", tenths(link.sending / 1000)},
                        {"bytes_sent", link.bytes_sent},
                        {"bytes_received", link.bytes_received},
                        {"bytes_waiting", link.bytes_waiting},
                        {"resent", link.resent}});
}

Failure networked_refusal(std::string_view command, std::string_view hint) {
  return fail("networked", "{} cannot be used here, as this world is shared over a network",
              command)
      .hint(std::string(hint));
}

}  // namespace orrery::netplay
