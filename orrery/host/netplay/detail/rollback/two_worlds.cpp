#include <orrery/base/core/hash.hpp>
#include <orrery/host/netplay/detail/rollback/two_worlds.hpp>
#include <orrery/sim/net/remote_commands.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t most_snapshots = 240;
/// One who is catching up goes on answering meanwhile.
constexpr int most_ticks_at_once = 32;
constexpr double seconds_to_catch_up = 0.05;

}  // namespace

TwoWorlds::TwoWorlds(Table& table, World& main)
    : table_(table), first_played_(main.tick()), guess_(main.snapshot()) {
  ledger.sealed = main.tick();
  played_.push_back({main.hash(), main.snapshot()});
  guess_.set_replaying(true);
}

std::vector<LedgerEntry> TwoWorlds::input_at(std::uint64_t tick,
                                             const std::deque<Batch>& own) const {
  std::vector<LedgerEntry> entries = ledger.at(tick);
  for (const Batch& batch : own) {
    // The host puts one that comes too late into the first tick that is open.
    if (std::max(batch.tick, ledger.sealed) == tick) {
      entries.insert(std::ranges::upper_bound(entries, table_.player, {}, &LedgerEntry::player),
                     {tick, table_.player, batch.orders});
    }
  }
  return entries;
}

std::uint64_t TwoWorlds::apply(const World& world, std::span<const LedgerEntry> entries,
                               Runner run) const {
  std::uint64_t refused = 0;
  for (const LedgerEntry& entry : entries) {
    for (const Order& order : decode_orders(table_.actions, entry.orders)) {
      const Command* command = registry_of(world).command(order.method).value_or(nullptr);
      if (command == nullptr || needs_session(command->info.effect)) {
        ++refused;
        continue;
      }
      const Result<Value> arguments =
          entry.player == 0 ? order.arguments
                            : net::check_remote(world, entry.player, *command, order.arguments);
      refused += arguments && run(*command, *arguments) ? 0 : 1;
    }
  }
  return refused;
}

Result<> TwoWorlds::confirm(SessionCall& call) {
  Timeline& timeline = call.timeline();
  const std::uint64_t tick = timeline.world().tick();
  const std::vector<LedgerEntry> entries = ledger.at(tick);
  const auto guessed = guessed_.extract(tick);
  wrong_ |= guessed.empty() || guessed.mapped() != entries;
  table_.refused_commands +=
      apply(timeline.world(), entries, [&](const Command& command, const Value& arguments) {
        return timeline.edit(command, arguments);
      });
  ORRERY_TRY(table_.step(call));
  ledger.forget_before(tick + 1);
  const Snapshot now = timeline.world().snapshot();
  played_.push_back({now.hash(), now});
  if (played_.size() > most_snapshots) {
    played_[played_.size() - 1 - most_snapshots].world = {};
  }
  hear_cues(timeline.world());
  heard_.erase(heard_.begin(), heard_.lower_bound({tick + 2, 0}));
  return {};
}

void TwoWorlds::guess(const Snapshot& confirmed, std::uint64_t present,
                      const std::deque<Batch>& own) {
  wrong_ |= std::ranges::any_of(
      guessed_, [&](const auto& at) { return at.second != input_at(at.first, own); });
  if (std::exchange(wrong_, false)) {
    const std::uint64_t depth = guessed_.size();
    rollbacks_ += depth > 0 ? 1 : 0;
    ticks_replayed_ += depth;
    longest_rollback_ = std::max(longest_rollback_, depth);
    guess_.restore(confirmed);
    guessed_.clear();
  }
  while (guess_.tick() < present) {
    const std::vector<LedgerEntry>& entries = guessed_[guess_.tick()] =
        input_at(guess_.tick(), own);
    apply(guess_, entries, [&](const Command& command, const Value& arguments) {
      const Snapshot before = command.info.effect == Effect::edits ? guess_.snapshot() : Snapshot();
      Result<Value> result = command.call(guess_, arguments);
      if (!result && before) {
        guess_.restore(before);
      }
      return result;
    });
    // What fails on a guess may never happen.
    if (!guess_.step()) {
      wrong_ = true;
      guessing_ = false;
      return;
    }
    hear_cues(guess_);
  }
}

Result<> TwoWorlds::play_to(SessionCall& call, std::uint64_t present,
                            const std::deque<Batch>& own) {
  const World& main = call.timeline().world();
  const double deadline = table_.wire.now() + seconds_to_catch_up;
  for (int count = 0; main.tick() < std::min(ledger.sealed, present) &&
                      count < most_ticks_at_once && table_.wire.now() < deadline;
       ++count) {
    ORRERY_TRY(confirm(call));
  }
  const std::uint64_t furthest = main.tick() + table_.settings.prediction;
  const bool catches_up = ledger.sealed > main.tick() && present > furthest;
  stalls_ += present > furthest && !catches_up ? 1 : 0;
  guessing_ = main.tick() < present && !catches_up;
  if (guessing_) {
    call.unlocked([&] { guess(played_.back().world, std::min(present, furthest), own); });
  }
  return {};
}

/// A sound is heard the first time that any playing of its tick has it, however late that is.
void TwoWorlds::hear_cues(const World& world) {
  std::map<std::uint64_t, std::uint64_t> counts;
  for (const SoundCue& cue : world.events<SoundCue>()) {
    const std::uint64_t identity = hash_text(cue.sound.path.view(), cue.entity.bits());
    if (heard_.emplace(world.tick(), hash_combine(identity, counts[identity]++)).second) {
      table_.cues.push_back(cue);
    }
  }
}

std::optional<std::uint64_t> TwoWorlds::hash_at(std::uint64_t tick) const {
  return tick - first_played_ < played_.size() ? std::optional(played_[tick - first_played_].hash)
                                               : std::nullopt;
}

Snapshot TwoWorlds::snapshot_at(std::uint64_t tick) const {
  return hash_at(tick) ? played_[tick - first_played_].world : Snapshot();
}

void TwoWorlds::forget_before(std::uint64_t tick) {
  for (; first_played_ < tick && played_.size() > 1; ++first_played_) {
    played_.pop_front();
  }
}

void TwoWorlds::add_status(Value& status) const {
  status.set("rollback", Value::object({{"ahead", guessing_ ? guessed_.size() : 0},
                                        {"rollbacks", rollbacks_},
                                        {"ticks_replayed", ticks_replayed_},
                                        {"longest", longest_rollback_},
                                        {"stalls", stalls_}}));
}

}  // namespace orrery::netplay
