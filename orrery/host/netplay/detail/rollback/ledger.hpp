#pragma once

#include <orrery/host/netplay/detail/inputs.hpp>

#include <map>

namespace orrery::netplay {

/// One player's orders for one tick. Those of the player 0 are the host's own, and are not checked.
struct LedgerEntry {
  std::uint64_t tick = 0;
  std::uint32_t player = 0;
  std::string orders;

  bool operator==(const LedgerEntry&) const = default;
};

/// The input of the ticks that are not yet played for good. The host writes it, and each peer's is
/// a copy of the start of the host's.
class Ledger {
 public:
  /// No entry for a tick before this will ever come.
  std::uint64_t sealed = 0;

  void add(LedgerEntry entry) {
    const std::pair key(entry.tick, entry.player);
    entries_.emplace(key, std::move(entry));
  }
  /// By player, and each player's as they came.
  [[nodiscard]] std::vector<LedgerEntry> at(std::uint64_t tick) const {
    std::vector<LedgerEntry> found;
    for (auto at = entries_.lower_bound({tick, 0}); at != entries_.end() && at->first.first == tick;
         ++at) {
      found.push_back(at->second);
    }
    return found;
  }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  void forget_before(std::uint64_t tick) {
    entries_.erase(entries_.begin(), entries_.lower_bound({tick, 0}));
  }

 private:
  std::multimap<std::pair<std::uint64_t, std::uint32_t>, LedgerEntry> entries_;
};

}  // namespace orrery::netplay
