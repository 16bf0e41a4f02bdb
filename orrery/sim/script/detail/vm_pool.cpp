#include <orrery/sim/script/detail/vm_pool.hpp>

#include <algorithm>

namespace orrery::detail {

VmPool::Lease::Lease(VmPool& pool, Use use) : pool_(pool), use_(use) {
  const std::scoped_lock lock(pool.mutex_);
  if (std::vector<lua::Vm*>& idle = pool.idle_[std::to_underlying(use)]; !idle.empty()) {
    vm_ = idle.back();
    idle.pop_back();
    return;
  }
  vm_ = pool.all_.emplace_back(std::make_unique<lua::Vm>(pool.limits_)).get();
  if (!pool.watchdog_.joinable()) {
    pool.watchdog_ = std::jthread([&pool](const std::stop_token& stop) { pool.watch(stop); });
  }
}

VmPool::Lease::~Lease() {
  const std::scoped_lock lock(pool_.mutex_);
  pool_.idle_[std::to_underlying(use_)].push_back(vm_);
}

std::vector<std::string> VmPool::hidden_state() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> found;
  for (lua::Vm* vm : idle_[std::to_underlying(Use::simulation)]) {
    found.append_range(vm->hidden_state());
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// Counting instructions would slow every script, so a thread looks in now and then instead.
void VmPool::watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    stopping_.wait_for(lock, stop, limits_.callback_time / lua::Vm::looks_allowed,
                       [] { return false; });
    for (const auto& vm : all_) {
      vm->look_in();
    }
  }
}

}  // namespace orrery::detail
