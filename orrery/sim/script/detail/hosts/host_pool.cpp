#include <orrery/sim/script/detail/hosts/host_pool.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>

namespace orrery::detail {
namespace {

constexpr std::chrono::milliseconds between_looks{20};
/// Of one language's other builds: a rewind may want the last generation, and a package has its
/// own.
constexpr std::size_t most_idle_others = 4;

}  // namespace

void HostPool::Return::operator()(Host* host) const {
  const std::scoped_lock lock(pool->mutex_);
  const auto entry =
      std::ranges::find(pool->entries_, host, [](const Entry& one) { return one.host.get(); });
  entry->lent = false;
  if (host->loaded.size() > most_loaded) {
    pool->entries_.erase(entry);
  }
}

Result<HostPool::Lease> HostPool::lend(const ScriptCode& code, MachineUse use,
                                       const ApiCatalog& catalog) {
  const std::uint64_t build = code.build != nullptr ? code.build->key() : 0;
  {
    const std::scoped_lock lock(mutex_);
    entries_.remove_if([](const Entry& entry) { return !entry.lent && !entry.host->running(); });
    const auto idle = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return !entry.lent && entry.language == code.language && entry.build == build &&
             entry.use == use;
    });
    if (idle != entries_.end()) {
      idle->lent = true;
      entries_.splice(entries_.begin(), entries_, idle);
      return Lease(idle->host.get(), {this});
    }
    retire_old(*code.language, build);
  }
  ORRERY_TRY_ASSIGN(std::unique_ptr<Host> host, Host::start(code, catalog, setup_));
  const std::scoped_lock lock(mutex_);
  if (!watchdog_) {
    watchdog_.emplace(between_looks, [this] {
      const std::scoped_lock looking(mutex_);
      for (const Entry& entry : entries_) {
        if (entry.lent) {
          entry.host->look(between_looks);
        }
      }
    });
  }
  return Lease(entries_.emplace_front(code.language, build, use, true, std::move(host)).host.get(),
               {this});
}

std::uint64_t HostPool::round_trips() {
  const std::scoped_lock lock(mutex_);
  std::uint64_t total = 0;
  for (const Entry& entry : entries_) {
    total += entry.host->round_trips;
  }
  return total;
}

void HostPool::retire_old(const Language& language, std::uint64_t build) {
  std::size_t others = 0;
  entries_.remove_if([&](const Entry& entry) {
    return !entry.lent && entry.language == &language && entry.build != build &&
           ++others > most_idle_others;
  });
}

}  // namespace orrery::detail
