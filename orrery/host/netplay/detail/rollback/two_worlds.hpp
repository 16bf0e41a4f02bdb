#pragma once

// Each peer has two worlds. The session's main one plays a tick only when all its input is sealed,
// so it never goes back, and its log is a replay. The other runs ahead of it to the present, on the
// guess that what has not come is nothing: an action stays as it was set. When a guess proves
// wrong, that world starts again from the first, which costs one restore and no snapshots between.

#include <orrery/host/netplay/detail/rollback/ledger.hpp>
#include <orrery/host/netplay/detail/side.hpp>

#include <set>

namespace orrery::netplay {

class TwoWorlds {
 public:
  TwoWorlds(Table& table, World& main);

  Ledger ledger;

  /// Plays what is sealed, and guesses on to `present`, or as far as the settings allow. `own` are
  /// this peer's batches that the ledger does not have yet.
  Result<> play_to(SessionCall& call, std::uint64_t present, const std::deque<Batch>& own = {});
  World& present(World& main) { return guessing_ ? guess_ : main; }

  /// Of the main world after a tick, until that is forgotten.
  [[nodiscard]] std::optional<std::uint64_t> hash_at(std::uint64_t tick) const;
  /// Likewise, but only of the last few seconds.
  [[nodiscard]] Snapshot snapshot_at(std::uint64_t tick) const;
  void forget_before(std::uint64_t tick);

  void add_status(Value& status) const;

 private:
  struct Played {
    std::uint64_t hash = 0;
    Snapshot world;
  };
  using Runner = FunctionRef<Result<Value>(const Command&, const Value&)>;

  [[nodiscard]] std::vector<LedgerEntry> input_at(std::uint64_t tick,
                                                  const std::deque<Batch>& own) const;
  /// Gives how many were refused.
  std::uint64_t apply(const World& world, std::span<const LedgerEntry> entries, Runner run) const;
  Result<> confirm(SessionCall& call);
  void guess(const Snapshot& confirmed, std::uint64_t present, const std::deque<Batch>& own);
  void hear_cues(const World& world);

  Table& table_;
  std::deque<Played> played_;
  std::uint64_t first_played_;  ///< The tick of the front one.

  World guess_;
  bool guessing_ = false;
  bool wrong_ = true;
  std::map<std::uint64_t, std::vector<LedgerEntry>> guessed_;  ///< What each tick was given.
  std::set<std::pair<std::uint64_t, std::uint64_t>> heard_;    ///< Cues, by tick and identity.

  std::uint64_t rollbacks_ = 0;
  std::uint64_t ticks_replayed_ = 0;
  std::uint64_t longest_rollback_ = 0;
  std::uint64_t stalls_ = 0;
};

}  // namespace orrery::netplay
