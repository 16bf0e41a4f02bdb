#include <orrery/host/netplay/detail/metronome.hpp>
#include <orrery/host/netplay/detail/rollback/desync.hpp>
#include <orrery/host/netplay/detail/rollback/peer.hpp>

namespace orrery::netplay {
namespace {

constexpr std::uint64_t most_hashes_at_once = 64;
/// No host has so many entries waiting, unless it means harm.
constexpr std::uint64_t most_entries_ahead = 1 << 20;

class JoinedPeer final : public Stay {
 public:
  JoinedPeer(Table& table, PeerId host) : table_(table), host_(host) {
    ByteWriter writer = begin_message(Topic::ready);
    writer.write<std::uint64_t>(0);
    table.wire->send(host, Channel::reliable, writer.bytes());
  }

  Result<> hear(SessionCall& call, Topic topic, ByteReader& reader) override {
    if (topic == Topic::start && !worlds_) {
      return start(call, reader);
    }
    if (topic == Topic::desync && worlds_ && !std::exchange(astray_, true)) {
      const Evidence hosts = Evidence::read(reader);
      const Evidence own = Evidence::gather(table_, *worlds_, hosts.tick);
      table_.wire->send(host_, Channel::reliable, own.encode());
      report_desync(table_, hosts, own,
                    table_.player != 0 ? format_text("player {}", table_.player) : "spectator");
    } else if (topic != Topic::entries) {
      reader.fail();
    } else if (worlds_) {
      hear_entries(*worlds_, call.timeline().world().tick(), reader);
    }
    return {};
  }

  Result<> tick(SessionCall& call) override {
    if (!worlds_ || astray_) {
      return {};
    }
    if (table_.waiting.empty()) {
      now_ = std::min(now_ + metronome_.advance(), last_tick_);
      table_.pace = metronome_.pace();
    }
    ORRERY_TRY(worlds_->play_to(call, now_, outbox_.batches()));
    worlds_->forget_before(agreed_);
    send_inputs(*worlds_, call.timeline().world().tick());
    if (agreed_ >= last_tick_) {
      table_.ended = "the last tick has been played";
    }
    return {};
  }

  World& present(World& main) override { return worlds_ ? worlds_->present(main) : main; }

  Result<> give(World& shown, const Command& command, const Value& arguments) override {
    World trial(shown.snapshot());
    ORRERY_TRY(command.call(trial, arguments));
    return outbox_.add(now_ + table_.settings.input_delay,
                       encode_order(table_.actions, command.info.name, arguments));
  }

  void add_status(Value& status) const override {
    status.set("agreed_tick", agreed_);
    if (worlds_) {
      worlds_->add_status(status);
    }
  }

 private:
  Result<> start(SessionCall& call, ByteReader& reader) {
    has_ = reader.read_count();
    const Result<Snapshot> game = table_.session.read_game(reader.read_string());
    if (!game) {
      return fail(game.error()).within("the host's world");
    }
    call.restart(*game);
    worlds_.emplace(table_, call.timeline().world());
    now_ = agreed_ = game->tick();
    last_tick_ = std::max(table_.last_tick.value_or(UINT64_MAX), now_);
    ORRERY_TRY_ASSIGN(
        table_.recorder,
        Recorder::start(table_.session, table_.records ? Recorder::default_detail_bytes : 0));
    return {};
  }

  void hear_entries(TwoWorlds& worlds, std::uint64_t confirmed, ByteReader& reader) {
    const bool running = reader.read<std::uint8_t>() != 0;
    const std::uint64_t hosts_tick = reader.read_count();
    const std::uint64_t last_tick = reader.read_count() - 1;
    const std::uint64_t agreed = reader.read_count();
    const std::uint64_t sealed = reader.read_count();
    const std::uint64_t placed = reader.read_count();
    std::uint64_t number = reader.read_count();
    std::vector<LedgerEntry> entries(reader.read_length(3));
    for (LedgerEntry& entry : entries) {
      entry = {reader.read_count(), static_cast<std::uint32_t>(reader.read_count()),
               std::string(reader.read_string())};
    }
    if (reader.failed() || number > has_ || worlds.ledger.size() > most_entries_ahead) {
      reader.fail();
      return;
    }
    for (LedgerEntry& entry : entries) {
      if (number++ >= has_ && entry.tick >= confirmed) {
        worlds.ledger.add(std::move(entry));
      }
    }
    has_ = std::max(has_, number);
    worlds.ledger.sealed = std::max(worlds.ledger.sealed, sealed);
    outbox_.settle(placed);
    agreed_ = std::clamp(agreed, agreed_, confirmed);
    last_tick_ = std::min(last_tick_, std::max(last_tick, confirmed));
    if (hosts_tick < newest_) {
      return;
    }
    newest_ = hosts_tick;
    table_.waiting = running ? "" : "Waiting for players";
    if (running && hosts_tick < last_tick_) {
      const double on_its_way = table_.wire->statistics(host_).round_trip / 2 * table_.rate;
      metronome_.observe(static_cast<double>(hosts_tick) + on_its_way -
                         static_cast<double>(now_ + 1));
    }
  }

  void send_inputs(const TwoWorlds& worlds, std::uint64_t confirmed) {
    ByteWriter writer = begin_message(Topic::inputs);
    const std::uint64_t horizon = outbox_.write(writer, 0, now_ + table_.settings.input_delay);
    writer.write_count(horizon);
    writer.write_count(has_);
    const std::uint64_t count = std::min(confirmed - agreed_, most_hashes_at_once);
    writer.write_count(agreed_ + 1);
    writer.write_count(count);
    for (std::uint64_t tick = agreed_ + 1; tick <= agreed_ + count; ++tick) {
      writer.write(worlds.hash_at(tick).value_or(0));
    }
    table_.wire->send(host_, Channel::unreliable, writer.bytes());
  }

  Table& table_;
  PeerId host_;
  std::optional<TwoWorlds> worlds_;
  Outbox outbox_;
  Metronome metronome_;
  std::uint64_t now_ = 0;
  std::uint64_t last_tick_ = UINT64_MAX;
  std::uint64_t has_ = 0;     ///< The number of the first entry that it lacks.
  std::uint64_t agreed_ = 0;  ///< The last tick whose hash the host has matched.
  std::uint64_t newest_ = 0;  ///< The host's latest tick.
  bool astray_ = false;
};

}  // namespace

std::unique_ptr<Stay> join_peers(Table& table, PeerId host) {
  return std::make_unique<JoinedPeer>(table, host);
}

}  // namespace orrery::netplay
