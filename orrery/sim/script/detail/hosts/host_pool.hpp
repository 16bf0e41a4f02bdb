#pragma once

#include <orrery/sim/script/detail/hosts/host.hpp>
#include <orrery/sim/script/detail/machine_pool.hpp>

#include <list>

namespace orrery::detail {

/// Starts hosts as they are needed, keeps them between ticks, and holds them to their limits.
class HostPool {
 public:
  struct Return {
    HostPool* pool;
    void operator()(Host* host) const;
  };
  using Lease = std::unique_ptr<Host, Return>;

  explicit HostPool(ScriptSetup setup) : setup_(std::move(setup)) {}

  Result<Lease> lend(const ScriptCode& code, MachineUse use, const ApiCatalog& catalog);
  /// So far, with the hosts that there are now.
  std::uint64_t round_trips();

 private:
  struct Entry {
    const Language* language;
    std::uint64_t build;
    MachineUse use;
    bool lent;
    std::unique_ptr<Host> host;
  };

  void retire_old(const Language& language, std::uint64_t build);

  const ScriptSetup setup_;
  std::mutex mutex_;
  std::list<Entry> entries_;  ///< The most recently used first.
  std::optional<Watchdog> watchdog_;
};

}  // namespace orrery::detail
