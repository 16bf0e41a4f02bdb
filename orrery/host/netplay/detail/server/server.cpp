#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/netplay/detail/server/client_feed.hpp>
#include <orrery/host/netplay/detail/server/server.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/sim/net/remote_commands.hpp>

#include <cmath>

namespace orrery::netplay {
namespace {

constexpr std::uint64_t seconds_of_queued_input = 2;
/// The rest of what the congestion control allows is for calls and acknowledgements.
constexpr double share_of_the_link = 0.9;
constexpr std::size_t most_bytes_waiting = std::size_t{16} << 20;

class Server final : public Host {
 public:
  Server(Table& table, Timeline& main)
      : Host(table),
        layout_(main.world().schema(), table.settings),
        start_(main.start()),
        census_(layout_, start_),
        start_hash_(census_.start_hash()),
        interest_(table.settings.range) {}

  World& present(World& main) override { return main; }

  Result<Value> give(SessionCall& call, const Command& command, const Value& arguments) override {
    return call.timeline().edit(command, arguments);
  }

 private:
  struct Served {
    ClientFeed feed;
    std::deque<Batch> waiting;
    std::uint64_t applied = 0;
    std::uint64_t lag = 0;  ///< As it says.
    std::uint64_t late_batches = 0;
    std::vector<ClientFeed::Outgoing> outgoing;
    transport::LinkStatistics link;
    double bytes_counted = 0;  ///< Those of the link's that have come out of its budget.
    std::optional<std::uint64_t> final_hash;
  };

  [[nodiscard]] ClientFeed::Source source() const {
    return {layout_, census_, interest_, notices_.all()};
  }

  Result<> decree(SessionCall& call, std::string_view method, const Value& arguments) override {
    ORRERY_TRY_ASSIGN(const Command* command, table_.session.registry().command(method));
    ORRERY_TRY(call.timeline().edit(*command, arguments));
    return {};
  }

  Result<> admit(SessionCall& /*call*/, const Visitor& visitor, std::uint64_t baseline) override {
    const bool has_scene = baseline == start_hash_;
    for (std::uint32_t id = 0; !has_scene && id < census_.subjects().size(); ++id) {
      interest_.follow(id);
    }
    ByteWriter writer = begin_message(Topic::start);
    writer.write<std::uint8_t>(has_scene ? 1 : 0);
    writer.write_count(
        table_.last_tick.transform([](std::uint64_t tick) { return tick + 1; }).value_or(0));
    table_.wire->send(visitor.peer, Channel::reliable, writer.bytes());
    clients_.emplace(visitor.peer, Served{.feed = {visitor.player, has_scene},
                                          .bytes_counted = static_cast<double>(
                                              table_.wire->statistics(visitor.peer).bytes_sent)});
    return {};
  }

  void release(const Visitor& visitor) override {
    if (const auto client = clients_.extract(visitor.peer); client.mapped().final_hash) {
      final_hashes_.set(visitor.label(), to_hex(*client.mapped().final_hash));
    }
  }

  void hear_from(SessionCall& call, Visitor& visitor, Topic topic, ByteReader& reader) override {
    Served& client = clients_.at(visitor.peer);
    if (topic == Topic::applied) {
      client.feed.acknowledge(reader.read_count(), 0);
      return;
    }
    if (topic != Topic::inputs) {
      reader.fail();
      return;
    }
    const std::uint64_t latest =
        call.timeline().world().tick() + seconds_of_queued_input * table_.rate;
    client.waiting.append_range(
        visitor.inbox.read(reader, latest, table_.wire.now(), table_.refused_commands));
    client.lag = std::min<std::uint64_t>(reader.read_count(), UINT16_MAX);
    const std::uint64_t applied = reader.read_count();
    client.feed.acknowledge(applied, reader.read<std::uint64_t>());
  }

  void obey(SessionCall& call, std::uint32_t player, const Batch& batch) {
    Timeline& timeline = call.timeline();
    for (const Order& order : decode_orders(table_.actions, batch.orders)) {
      const Result<Value> done =
          table_.session.registry().command(order.method).and_then([&](const Command* command) {
            return net::check_remote(timeline.world(), player, *command, order.arguments)
                .and_then(
                    [&](const Value& arguments) { return timeline.edit(*command, arguments); });
          });
      if (!done) {
        ++table_.refused_commands;
        table_.session.options().log.write(
            Severity::debug, "net", fail(done.error()).within(net::agent_of(player)).error());
      }
    }
  }

  Result<> take_input(SessionCall& call, bool steps) {
    const World& world = call.timeline().world();
    for (auto& [peer, client] : clients_) {
      const std::uint32_t player = visitors_.at(peer).player;
      std::uint64_t lag = client.lag;
      for (; !client.waiting.empty() && (client.waiting.front().tick <= world.tick() || !steps);
           client.waiting.pop_front(), ++client.applied) {
        const Batch& batch = client.waiting.front();
        if (steps) {
          lag = client.lag + world.tick() - batch.tick;
          client.late_batches += batch.tick < world.tick() ? 1 : 0;
          obey(call, player, batch);
        }
      }
      lag = std::min<std::uint64_t>(lag, UINT16_MAX);
      if (const PlayerSeat seat = world.resource<PlayerSeats>().of(player);
          steps && seat.present && seat.lag != lag) {
        ORRERY_TRY(decree(call, "net.lag", Value::object({{"player", player}, {"ticks", lag}})));
      }
    }
    return {};
  }

  void forward_calls(const World& world) {
    const Form& form = layout_.form_of<RemoteCall>();
    for (const auto& [peer, client] : clients_) {
      for (const RemoteCall& call : net::calls_to(world, visitors_.at(peer).player)) {
        // One that is new is not known to be out of range.
        const bool is_known = interest_.gate_of(first_entity_id + call.entity.index) != nullptr;
        if (call.entity && is_known && !client.feed.has(interest_, call.entity) &&
            census_.subjects()[first_entity_id + call.entity.index].entity == call.entity) {
          continue;
        }
        Part scratch;
        BitWriter bits;
        write_part(bits, form, *form.defaults, *part_of(form, &call, nullptr, scratch));
        ByteWriter writer = begin_message(Topic::call);
        writer.write_count(world.tick());
        writer.write_raw(bits.bytes());
        table_.wire->send(peer, Channel::reliable, writer.bytes());
      }
    }
  }

  void send_updates(World& world, bool steps) {
    const double seconds = static_cast<double>(ticks_between_updates()) / table_.rate;
    PlayerSet players = 0;
    std::vector<std::pair<const Visitor*, Served*>> all;
    for (auto& [peer, client] : clients_) {
      all.emplace_back(&visitors_.at(peer), &client);
      players |= only(visitors_.at(peer).player);
      client.link = table_.wire->statistics(peer);
    }
    ++update_;
    for (const std::uint32_t id : census_.count(world)) {
      interest_.follow(id);
    }
    interest_.judge(world, census_, players);
    notices_.judge(world, interest_, players);
    table_.session.options().scheduler->parallel_for(
        "net.compose", all.size(), 4, [&](std::size_t begin, std::size_t end) {
          for (const auto& [visitor, client] : std::span(all).subspan(begin, end - begin)) {
            const double rate = std::min<double>(table_.settings.budget * 1000,
                                                 client->link.allowed * share_of_the_link);
            // Acknowledgements and calls count too.
            const double others =
                std::clamp(static_cast<double>(client->link.bytes_sent) - client->bytes_counted,
                           0.0, rate * seconds / 2);
            client->bytes_counted += others;
            const double wait = client->link.round_trip + 2 * client->link.jitter;
            client->outgoing = client->feed.compose(source(),
                                                    {.update = update_,
                                                     .tick = world.tick(),
                                                     .batches_received = visitor->inbox.count(),
                                                     .batches_applied = client->applied,
                                                     .running = steps},
                                                    rate * seconds,
                                                    static_cast<std::uint64_t>(wait / seconds) + 1);
          }
        });
    for (const auto& [visitor, client] : all) {
      for (const ClientFeed::Outgoing& message : std::exchange(client->outgoing, {})) {
        if (table_.wire->send(visitor->peer, message.channel, message.bytes)) {
          client->bytes_counted +=
              static_cast<double>(message.bytes.size() + transport::datagram_overhead);
        }
      }
      if (client->feed.is_short() &&
          client->link.allowed * share_of_the_link < table_.settings.budget * 1000) {
        table_.wire->want_more(visitor->peer);
      }
    }
    notices_.forget_before(update_);
  }

  [[nodiscard]] std::uint64_t ticks_between_updates() const {
    return std::max(table_.rate / table_.settings.send_rate, 1U);
  }

  /// Tells each client that has all of the last tick what it should now hash to.
  void send_endings(std::uint64_t tick) {
    for (auto& [peer, client] : clients_) {
      if (client.feed.settled() && !client.final_hash) {
        client.final_hash = client.feed.hash(source());
        ByteWriter writer = begin_message(Topic::ending);
        writer.write_count(tick);
        writer.write(*client.final_hash);
        table_.wire->send(peer, Channel::reliable, writer.bytes());
      }
    }
  }

  Result<bool> play(SessionCall& call) override {
    World& world = call.timeline().world();
    const std::uint64_t last_tick = table_.last_tick.value_or(UINT64_MAX);
    const bool steps = running() && world.tick() < last_tick;
    ORRERY_TRY(take_input(call, steps));
    if (steps) {
      ORRERY_TRY(table_.step(call));
      table_.cues.append_range(world.events<SoundCue>());
      notices_.note_tick(world, update_ + 1);
      forward_calls(world);
    }
    if (clients_.empty()) {
      notices_.forget_before(UINT64_MAX);
    } else if (++turns_ % ticks_between_updates() == 0) {
      call.unlocked([&] { send_updates(world, steps); });
      if (world.tick() >= last_tick) {
        send_endings(world.tick());
      }
    }
    for (auto at = clients_.begin(); at != clients_.end();) {
      if (const auto& [peer, client] = *at++; client.link.bytes_waiting > most_bytes_waiting) {
        ORRERY_TRY(
            dismiss(call, peer,
                    {"too_slow", "its link cannot carry the game's calls", "Use a faster one."}));
      }
    }
    return clients_.empty();
  }

  void add_visitor_status(const Visitor& visitor, Value& status) const override {
    const Served& client = clients_.at(visitor.peer);
    client.feed.add_status(status);
    status.set("late_inputs", client.late_batches);
    status.set("lag_ticks", client.lag);
  }

  void add_status(Value& status) const override {
    Host::add_status(status);
    if (!final_hashes_.members().empty()) {
      status.set("view_hashes", final_hashes_);
    }
  }

  Layout layout_;
  World start_;
  Census census_;
  std::uint64_t start_hash_;
  Interest interest_;
  std::map<PeerId, Served> clients_;
  std::uint64_t turns_ = 0;
  std::uint64_t update_ = 0;

  Notices notices_{layout_, table_.settings.range};
  Value final_hashes_ = Value::object();
};

}  // namespace

std::unique_ptr<Host> host_clients(Table& table, Timeline& main) {
  return std::make_unique<Server>(table, main);
}

}  // namespace orrery::netplay
