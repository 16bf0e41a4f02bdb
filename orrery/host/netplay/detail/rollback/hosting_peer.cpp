// Nobody waits for a late peer. A tick is sealed without it when half of the ticks that may be
// guessed have passed, and its input counts in the first tick that is still open.

#include <orrery/host/netplay/detail/rollback/desync.hpp>
#include <orrery/host/netplay/detail/rollback/hosting_peer.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/sim/net/remote_commands.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t bytes_of_entries = 3000;
constexpr std::size_t largest_decree = 32'000;
constexpr std::uint64_t seconds_behind = 60;
constexpr std::uint64_t seconds_ahead = 2;
constexpr double seconds_for_evidence = 20;

class HostingPeer final : public Host {
 public:
  HostingPeer(Table& table, World& main) : Host(table), worlds_(table, main), now_(main.tick()) {}

  World& present(World& main) override { return worlds_.present(main); }

  Result<Value> give(SessionCall& call, const Command& command, const Value& arguments) override {
    const bool as_player =
        table_.player != 0 && net::is_for_players(table_.settings, command.info) &&
        (arguments["player"].is_null() || arguments["player"].to_unsigned() == table_.player);
    World trial(present(call.timeline().world()).snapshot());
    trial.set_replaying(true);
    ORRERY_TRY_ASSIGN(
        const Value checked,
        as_player ? net::check_remote(trial, table_.player, command, arguments) : arguments);
    ORRERY_TRY_ASSIGN(Value reply, command.call(trial, checked));
    ORRERY_TRY(as_player
                   ? write(table_.player, encode_order(table_.actions, command.info.name, checked))
                   : decree(call, command.info.name, checked));
    reply.set("sent", true);
    return reply;
  }

  void add_status(Value& status) const override {
    Host::add_status(status);
    worlds_.add_status(status);
  }

 private:
  struct Peer {
    std::uint64_t has = 0;      ///< The number of the first entry that it may lack.
    std::uint64_t horizon = 0;  ///< It has no more input for the ticks before this.
    std::uint64_t agreed = 0;   ///< The last tick whose hashes are known to be the same.
    std::uint64_t last_tick = 0;
    std::deque<std::uint64_t> unplaced;  ///< For each of its batches, how long the log then was.
    std::uint64_t placed = 0;            ///< How many came before those.
    std::optional<Evidence> evidence;
    double evidence_due = 0;
    bool heard_out = false;
  };

  [[nodiscard]] std::uint64_t log_end() const { return first_logged_ + log_.size(); }

  void append(LedgerEntry entry) {
    worlds_.ledger.add(entry);
    log_.push_back(std::move(entry));
  }

  Result<> write(std::uint32_t player, std::string order) {
    if (order.size() > largest_decree) {
      return fail("too_large", "a command for all peers may take {} bytes", largest_decree)
          .hint("Split it, or put what it needs into a prefab.");
    }
    const std::uint64_t tick = now_ + (running() ? table_.settings.input_delay : 0);
    append({std::max(tick, worlds_.ledger.sealed), player, std::move(order)});
    return {};
  }

  Result<> decree(SessionCall& /*call*/, std::string_view method, const Value& arguments) override {
    // With no map it goes as text, which keeps its player.
    return write(0, encode_order({}, method, arguments));
  }

  Result<> admit(SessionCall& call, const Visitor& visitor, std::uint64_t /*baseline*/) override {
    World& main = call.timeline().world();
    ORRERY_TRY_ASSIGN(const std::string game, encode_save_game(main.snapshot()));
    ByteWriter writer = begin_message(Topic::start);
    writer.write_count(first_logged_);
    writer.write_string(game);
    table_.wire->send(visitor.peer, Channel::reliable, writer.bytes());
    peers_[visitor.peer] = {.has = first_logged_, .agreed = main.tick()};
    return {};
  }

  void release(const Visitor& visitor) override { peers_.erase(visitor.peer); }

  void hear_from(SessionCall& /*call*/, Visitor& visitor, Topic topic,
                 ByteReader& reader) override {
    Peer& peer = peers_.at(visitor.peer);
    if (topic == Topic::desync && peer.evidence && !std::exchange(peer.heard_out, true)) {
      report_desync(table_, *peer.evidence, Evidence::read(reader), visitor.label());
    } else if (topic != Topic::inputs) {
      reader.fail();
    } else if (!peer.evidence) {
      hear_inputs(visitor, peer, reader);
      compare_hashes(visitor, peer, reader);
    }
  }

  void hear_inputs(Visitor& visitor, Peer& peer, ByteReader& reader) {
    const std::uint64_t latest = now_ + seconds_ahead * table_.rate;
    for (Batch& batch :
         visitor.inbox.read(reader, latest, table_.wire.now(), table_.refused_commands)) {
      peer.last_tick = std::max({peer.last_tick, batch.tick, worlds_.ledger.sealed});
      if (visitor.player != 0 && !batch.orders.empty()) {
        append({peer.last_tick, visitor.player, std::move(batch.orders)});
      }
      peer.unplaced.push_back(log_end());
    }
    peer.horizon = std::max(peer.horizon, std::min(reader.read_count(), latest));
    peer.has = std::clamp(reader.read_count(), peer.has, log_end());
    for (; !peer.unplaced.empty() && peer.unplaced.front() <= peer.has; ++peer.placed) {
      peer.unplaced.pop_front();
    }
  }

  void compare_hashes(const Visitor& visitor, Peer& peer, ByteReader& reader) {
    std::uint64_t tick = reader.read_count();
    for (std::size_t left = reader.read_length(sizeof tick); left > 0; --left, ++tick) {
      const auto theirs = reader.read<std::uint64_t>();
      const std::optional<std::uint64_t> own = worlds_.hash_at(tick);
      if (tick != peer.agreed + 1 || !own) {
        continue;
      }
      if (*own != theirs) {
        peer.evidence = Evidence::gather(table_, worlds_, tick);
        peer.evidence_due = table_.wire.now() + seconds_for_evidence;
        table_.wire->trust_with_long_messages(visitor.peer);
        table_.wire->send(visitor.peer, Channel::reliable, peer.evidence->encode());
        return;
      }
      peer.agreed = tick;
    }
  }

  void seal() {
    const std::uint64_t window = table_.settings.prediction;
    std::uint64_t sealed = now_ + table_.settings.input_delay;
    for (const auto& [id, peer] : peers_) {
      // One who is later still is not in step at all, and would only deepen everybody's rollbacks.
      if (visitors_.at(id).player != 0 && peer.horizon + window >= now_ && !peer.evidence) {
        sealed = std::min(sealed, std::max(peer.horizon, now_ - std::min(now_, window / 2)));
      }
    }
    worlds_.ledger.sealed = std::max(worlds_.ledger.sealed, sealed);
  }

  void send_entries(PeerId id, const Peer& peer) {
    std::uint64_t end = peer.has;
    for (std::size_t bytes = 0; end < log_end() && bytes < bytes_of_entries; ++end) {
      bytes += log_[end - first_logged_].orders.size() + 4;
    }
    std::uint64_t sealed = worlds_.ledger.sealed;
    for (std::uint64_t left_out = end; left_out < log_end(); ++left_out) {
      sealed = std::min(sealed, log_[left_out - first_logged_].tick);
    }
    ByteWriter writer = begin_message(Topic::entries);
    writer.write<std::uint8_t>(running() ? 1 : 0);
    writer.write_count(now_);
    writer.write_count(
        table_.last_tick.transform([](std::uint64_t tick) { return tick + 1; }).value_or(0));
    writer.write_count(peer.agreed);
    writer.write_count(sealed);
    writer.write_count(peer.placed +
                       (std::ranges::upper_bound(peer.unplaced, end) - peer.unplaced.begin()));
    writer.write_count(peer.has);
    writer.write_count(end - peer.has);
    for (std::uint64_t number = peer.has; number < end; ++number) {
      const LedgerEntry& entry = log_[number - first_logged_];
      writer.write_count(entry.tick);
      writer.write_count(entry.player);
      writer.write_string(entry.orders);
    }
    table_.wire->send(id, Channel::unreliable, writer.bytes());
  }

  /// Nothing if it may stay.
  std::optional<Error> why_to_dismiss(PeerId id, const Peer& peer, std::uint64_t confirmed) {
    if (peer.evidence && (peer.heard_out || table_.wire.now() > peer.evidence_due)) {
      if (!peer.heard_out) {
        report_desync(table_, *peer.evidence, {}, visitors_.at(id).label());
      }
      return Error{"desync", format_text("the hashes of tick {} differ", peer.evidence->tick),
                   "The host's log says more."};
    }
    if (peer.agreed + seconds_behind * table_.rate < confirmed ||
        peer.unplaced.size() > seconds_behind * table_.rate ||
        (peer.has < log_end() &&
         log_[peer.has - first_logged_].tick + seconds_behind * table_.rate < confirmed)) {
      return Error{"too_slow", format_text("it is {} s behind the game", seconds_behind),
                   "Use a faster machine, or a better link."};
    }
    return std::nullopt;
  }

  Result<bool> play(SessionCall& call) override {
    if (running()) {
      now_ += now_ < table_.last_tick.value_or(UINT64_MAX) ? 1 : 0;
      seal();
    }
    ORRERY_TRY(worlds_.play_to(call, now_));
    const std::uint64_t confirmed = call.timeline().world().tick();
    std::uint64_t agreed = confirmed;
    std::uint64_t had = log_end();
    for (auto at = peers_.begin(); at != peers_.end();) {
      const auto& [id, peer] = *at++;
      if (const std::optional<Error> why = why_to_dismiss(id, peer, confirmed)) {
        ORRERY_TRY(dismiss(call, id, *why));
        continue;
      }
      send_entries(id, peer);
      agreed = std::min(agreed, peer.agreed);
      had = std::min(had, peer.has);
    }
    worlds_.forget_before(agreed);
    // One who comes in needs those that the main world has yet to play.
    for (; first_logged_ < had && log_.front().tick < confirmed; ++first_logged_) {
      log_.pop_front();
    }
    return agreed == confirmed;
  }

  void add_visitor_status(const Visitor& visitor, Value& status) const override {
    status.set("agreed_tick", peers_.at(visitor.peer).agreed);
  }

  TwoWorlds worlds_;
  std::uint64_t now_;
  std::deque<LedgerEntry> log_;  ///< The ledger's entries, as they came.
  std::uint64_t first_logged_ = 0;
  std::map<PeerId, Peer> peers_;
};

}  // namespace

std::unique_ptr<Host> host_peers(Table& table, World& main) {
  return std::make_unique<HostingPeer>(table, main);
}

}  // namespace orrery::netplay
