#include <orrery/host/netplay/detail/content.hpp>
#include <orrery/host/netplay/detail/host.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/sim/net/players.hpp>

namespace orrery::netplay {
namespace {

constexpr double seconds_to_greet = 10;
constexpr double seconds_to_load = 120;
/// After this, a seat's holder is taken for one who has crashed, if another wants that seat.
constexpr double seconds_of_silence = 1;
/// For how long the guests may take to have the last tick.
constexpr double seconds_to_linger = 10;

Value of_player(std::uint32_t player) {
  return Value::object({{"player", player}});
}

}  // namespace

std::string Visitor::label() const {
  return player != 0 ? format_text("player {}", player) : format_text("spectator {}", peer);
}

Result<> Host::begin(SessionCall& call) {
  const NetOptions& options = table_.options;
  table_.player = options.spectate ? 0 : std::max(options.seat, 1U);
  table_.waiting = "Waiting for players";
  ORRERY_TRY(table_.actions.check_player(std::max({table_.player, options.players, 1U})));
  // A saved game may have players in it. And with no seat at all, the first would be filled.
  const PlayerSeats before = call.timeline().world().resource<PlayerSeats>();
  for (std::uint32_t player = 1; player <= table_.actions.players; ++player) {
    if (player == table_.player || player == 1 || before.of(player).present) {
      ORRERY_TRY(
          decree(call, player == table_.player ? "net.join" : "net.leave", of_player(player)));
    }
  }
  return {};
}

const Visitor* Host::holder_of(std::uint32_t player) const {
  const auto found = std::ranges::find_if(
      visitors_, [&](const auto& at) { return player != 0 && at.second.player == player; });
  return found != visitors_.end() ? &found->second : nullptr;
}

Result<std::uint32_t> Host::seat_for(const Visitor& visitor, std::uint32_t wanted) const {
  const std::uint32_t granted = visitor.claims.seat;
  if (wanted == spectators_seat || granted == spectators_seat) {
    const auto watching = std::ranges::count_if(
        visitors_, [](const auto& at) { return at.second.greeted && at.second.player == 0; });
    if (watching >= table_.settings.spectators) {
      return fail("game_full", "the game has room for {} spectators", table_.settings.spectators)
          .hint("Try again later.");
    }
    return 0U;
  }
  const auto is_free = [&](std::uint32_t seat, bool if_silent) {
    const Visitor* holder = holder_of(seat);
    return seat != table_.player &&
           (holder == nullptr ||
            (if_silent && table_.wire->statistics(holder->peer).silence > seconds_of_silence));
  };
  if (const std::uint32_t named = granted != 0 ? granted : wanted; named != 0) {
    ORRERY_TRY(table_.actions.check_player(named));
    if (granted != 0 ? named == table_.player : !is_free(named, true)) {
      return fail("seat_taken", "somebody is player {}", named)
          .hint("Ask for another, or for none.");
    }
    return named;
  }
  for (const auto& [seat, id] : last_holders_) {
    if (id == visitor.claims.id && is_free(seat, false)) {
      return seat;
    }
  }
  for (const bool if_silent : {false, true}) {
    for (std::uint32_t seat = 1; seat <= table_.actions.players; ++seat) {
      if (is_free(seat, if_silent)) {
        return seat;
      }
    }
  }
  return fail("game_full", "all {} seats are taken", table_.actions.players)
      .hint(R"(Watch with --spectate. "players" in config/input.json is the number of seats.)");
}

Result<> Host::greet(SessionCall& call, Visitor& visitor, ByteReader& reader) {
  const Result<std::uint32_t> seat = seat_for(visitor, reader.read<std::uint32_t>());
  if (!seat) {
    return dismiss(call, visitor.peer, seat.error());
  }
  if (const Visitor* holder = holder_of(*seat)) {
    ORRERY_TRY(
        dismiss(call, holder->peer, {"replaced", "another has taken its seat", "Join again."}));
  }
  visitor.greeted = true;
  visitor.player = *seat;
  if (*seat != 0) {
    last_holders_[*seat] = visitor.claims.id;
  }
  ByteWriter writer = begin_message(Topic::welcome);
  writer.write(std::to_underlying(table_.mode.value_or(net::Mode::rollback)));
  writer.write(visitor.player);
  writer.write_string(table_.session.document().path);
  write_files(writer, table_.session, call.timeline().world());
  table_.wire->send(visitor.peer, Channel::reliable, writer.bytes());
  return {};
}

Result<> Host::hear(SessionCall& call, const Arrival& arrival) {
  if (arrival.kind == Arrival::Kind::joined) {
    visitors_[arrival.peer] = {arrival.peer, arrival.claims, table_.wire.now()};
    return {};
  }
  const auto found = visitors_.find(arrival.peer);
  if (found == visitors_.end()) {
    return {};
  }
  if (arrival.kind != Arrival::Kind::message) {
    return dismiss(call, arrival.peer, arrival.why);
  }
  Visitor& visitor = found->second;
  ByteReader reader(arrival.bytes);
  const Topic topic{reader.read<std::uint8_t>()};
  if (visitor.ready) {
    hear_from(call, visitor, topic, reader);
  } else if (topic == Topic::greeting && !visitor.greeted) {
    ORRERY_TRY(greet(call, visitor, reader));
  } else if (topic == Topic::ready && visitor.greeted) {
    ORRERY_TRY(admit(call, visitor, reader.read<std::uint64_t>()));
    visitor.ready = true;
    ORRERY_TRY(visitor.player != 0 ? decree(call, "net.join", of_player(visitor.player))
                                   : Result<>());
    table_.log(Severity::info, visitor.label() + " has joined",
               Value::object({{"address", to_string(table_.wire->address_of(visitor.peer))}}));
  } else if (topic != Topic::inputs) {
    reader.fail();
  }
  table_.malformed_messages += reader.failed() ? 1 : 0;
  return {};
}

Result<> Host::dismiss(SessionCall& call, PeerId peer, const Error& why) {
  const Visitor visitor = visitors_.extract(peer).mapped();
  table_.wire->close(peer, why);
  table_.log(Severity::info,
             visitor.ready ? visitor.label() + " has left" : "a guest was not let in",
             Value::object({{"code", why.code}, {"why", why.message}}));
  if (!visitor.ready) {
    return {};
  }
  release(visitor);
  return visitor.player != 0 && !last_tick_at_
             ? decree(call, "net.leave", of_player(visitor.player))
             : Result<>();
}

Result<> Host::kick(SessionCall& call, std::uint32_t player) {
  const Visitor* holder = holder_of(player);
  if (holder == nullptr) {
    return fail("unknown_player", "no guest is player {}", player).hint("net.status lists them.");
  }
  return dismiss(call, holder->peer,
                 {"kicked", "the host has sent this player away", "Ask it why."});
}

Result<> Host::dismiss_idlers(SessionCall& call) {
  for (auto at = visitors_.begin(); at != visitors_.end();) {
    const Visitor& visitor = (at++)->second;
    if (!visitor.ready &&
        table_.wire.now() >
            visitor.since + (visitor.greeted ? seconds_to_load : seconds_to_greet)) {
      ORRERY_TRY(dismiss(call, visitor.peer, {"too_slow", "it did not get ready", "Join again."}));
    }
  }
  return {};
}

Result<> Host::tick(SessionCall& call) {
  ORRERY_TRY(dismiss_idlers(call));
  if (!running()) {
    const auto count =
        std::ranges::count_if(
            visitors_, [](const auto& at) { return at.second.ready && at.second.player != 0; }) +
        (table_.player != 0 ? 1 : 0);
    table_.waiting = count < table_.options.players ? format_text("Waiting for players: {} of {}",
                                                                  count, table_.options.players)
                                                    : "";
  }
  ORRERY_TRY_ASSIGN(const bool done, play(call));
  if (table_.last_tick && call.timeline().world().tick() >= *table_.last_tick) {
    last_tick_at_ = last_tick_at_.value_or(table_.wire.now());
    if (done || table_.wire.now() > *last_tick_at_ + seconds_to_linger) {
      table_.ended = "the last tick has been played";
      for (const auto& [peer, visitor] : visitors_) {
        table_.wire->close(peer, {"game_over", table_.ended, ""});
      }
    }
  }
  return {};
}

void Host::add_status(Value& status) const {
  Value peers = Value::array();
  for (const auto& [peer, visitor] : visitors_) {
    if (visitor.ready) {
      Value one = link_value(table_.wire->statistics(peer));
      one.set("player", visitor.player);
      one.set("address", to_string(table_.wire->address_of(peer)));
      add_visitor_status(visitor, one);
      peers.push(std::move(one));
    }
  }
  status.set("peers", peers);
}

}  // namespace orrery::netplay
