#include <orrery/host/netplay/detail/content.hpp>
#include <orrery/host/netplay/detail/guest.hpp>
#include <orrery/host/netplay/detail/rollback/peer.hpp>
#include <orrery/host/netplay/detail/server/client.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/sim/net/remote_commands.hpp>

namespace orrery::netplay {
namespace {

/// A seat may still be held by this very player's last process, which the host has yet to miss.
constexpr double seconds_to_want_a_seat = 3;

class Guest final : public Side {
 public:
  explicit Guest(Table& table) : table_(table), began_(table.wire.now()) {
    table.waiting = "Connecting";
    table.log(Severity::info, "calling", Value::object({{"address", table.options.address}}));
  }

  Result<> hear(SessionCall& call, const Arrival& arrival) override {
    switch (arrival.kind) {
      case Arrival::Kind::joined:
        host_ = arrival.peer;
        ++connections_;
        greet();
        return {};
      case Arrival::Kind::left:
        table_.waiting = "The connection is lost. Calling again";
        host_ = 0;
        if (arrival.why.code == "connection_lost") {
          table_.session.options().log.write(Severity::warning, "net", arrival.why);
        }
        return {};
      case Arrival::Kind::gave_up:
        return give_up(arrival.why);
      default:
        return hear_message(call, arrival.bytes);
    }
  }

  Result<> tick(SessionCall& call) override {
    if (host_ == 0 || !welcomed_) {
      return {};
    }
    link_ = table_.wire->statistics(host_);
    // The host let go of its actions when it lost the connection.
    if (table_.waiting.empty() && std::exchange(holding_in_, connections_) != connections_) {
      const Command& set = **table_.session.registry().command("input.set");
      for (const Value held = held_; const Member& action : held.members()) {
        std::ignore = give(call, set, action.value);
      }
    }
    return stay_->tick(call);
  }

  World& present(World& main) override { return stay_ != nullptr ? stay_->present(main) : main; }

  Result<Value> give(SessionCall& call, const Command& command, const Value& arguments) override {
    if (stay_ == nullptr || !table_.waiting.empty()) {
      return networked_refusal(command.info.name, "Wait until net.status says that the game runs.");
    }
    World& shown = stay_->present(call.timeline().world());
    ORRERY_TRY_ASSIGN(const Value checked,
                      net::check_remote(shown, table_.player, command, arguments));
    ORRERY_TRY(stay_->give(shown, command, checked));
    if (command.info.name == "input.set") {
      held_.set(checked["action"].as_string(), checked);
    }
    return Value::object({{"sent", true}});
  }

  void add_status(Value& status) const override {
    status.set("host", link_value(link_));
    status.set("connections", connections_);
    if (stay_ != nullptr) {
      stay_->add_status(status);
    }
  }

 private:
  void greet() {
    const std::uint32_t seat = table_.player != 0 ? table_.player : table_.options.seat;
    ByteWriter writer = begin_message(Topic::greeting);
    writer.write(table_.options.spectate ? spectators_seat : seat);
    table_.wire->send(host_, Channel::reliable, writer.bytes());
    welcomed_ = false;
  }

  Result<> give_up(const Error& why) {
    if (why.code == "seat_taken" && table_.wire.now() < began_ + seconds_to_want_a_seat) {
      table_.wire->call_again();
      return {};
    }
    if (why.code == "desync" && !table_.desyncs.empty()) {
      const Value& report = table_.desyncs.back();
      return fail("desync", "{}", report["message"].as_string())
          .hint(std::string(report["hint"].as_string()));
    }
    if ((why.code != "game_over" && why.code != "peer_left") || stay_ == nullptr) {
      return fail(why);
    }
    table_.ended = why.code == "peer_left" ? "the host has left" : why.message;
    return {};
  }

  Result<> hear_message(SessionCall& call, std::string_view bytes) {
    ByteReader reader(bytes);
    const Topic topic{reader.read<std::uint8_t>()};
    if (welcomed_) {
      ORRERY_TRY(stay_->hear(call, topic, reader));
    } else if (topic == Topic::welcome) {
      ORRERY_TRY(come_in(call, reader));
    }
    table_.malformed_messages += reader.failed() ? 1 : 0;
    return {};
  }

  Result<> come_in(SessionCall& call, ByteReader& reader) {
    const bool served = net::Mode{reader.read<std::uint8_t>()} == net::Mode::server;
    const auto player = reader.read<std::uint32_t>();
    const std::string_view scene = reader.read_string();
    ORRERY_TRY(compare_files(reader, table_.session, table_.session.document().world));
    if (reader.failed() || player > table_.actions.players) {
      reader.fail();
      return {};
    }
    if (served && table_.records) {
      return fail("invalid_request", "a server's client has only a part of the game to record")
          .hint("Give --record to the server.");
    }
    table_.mode = served ? net::Mode::server : net::Mode::rollback;
    table_.player = player;
    table_.waiting = "Loading the game";
    stay_ = served ? join_server(table_, call, host_, scene) : join_peers(table_, host_);
    welcomed_ = true;
    table_.log(Severity::info, "joined", Value::object({{"player", player}}));
    return {};
  }

  Table& table_;
  double began_;
  PeerId host_ = 0;
  bool welcomed_ = false;
  std::unique_ptr<Stay> stay_;
  std::uint64_t connections_ = 0;
  Value held_ = Value::object();  ///< The last input.set of each action.
  std::uint64_t holding_in_ = 1;  ///< The connection that has been told of those.
  transport::LinkStatistics link_;
};

}  // namespace

std::unique_ptr<Side> make_guest(Table& table) {
  return std::make_unique<Guest>(table);
}

}  // namespace orrery::netplay
