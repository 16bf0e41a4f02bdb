#include <orrery/sim/script/detail/machine_pool.hpp>

namespace orrery::detail {

void MachinePool::Return::operator()(Machine* machine) const {
  if (machine->loaded.size() <= most_loaded) {
    machine->lent.store(false, std::memory_order_release);
    return;
  }
  const std::scoped_lock lock(pool->mutex_);
  std::erase_if(pool->machines_, [&](const auto& other) { return other.get() == machine; });
}

MachinePool::Lease MachinePool::lend(const Language& language, MachineUse use,
                                     const ApiCatalog& catalog) {
  const std::scoped_lock lock(mutex_);
  // The one that this thread had last is in its core's cache.
  const std::thread::id thread = std::this_thread::get_id();
  Machine* chosen = nullptr;
  for (const auto& machine : machines_) {
    if (!machine->lent && machine->language == &language && machine->use == use &&
        (chosen == nullptr || machine->last_thread == thread)) {
      chosen = machine.get();
    }
  }
  if (chosen != nullptr) {
    chosen->lent.store(true, std::memory_order_relaxed);
    chosen->last_thread = thread;
    return {chosen, {this}};
  }
  if (!watchdog_) {
    watchdog_.emplace(limits_.callback_time / Interpreter::looks_allowed, [this] {
      const std::scoped_lock looking(mutex_);
      for (const auto& machine : machines_) {
        machine->interpreter->look_in();
      }
    });
  }
  machines_.push_back(
      std::make_unique<Machine>(&language, use, true, language.make_interpreter(catalog, limits_)));
  machines_.back()->last_thread = thread;
  return {machines_.back().get(), {this}};
}

std::vector<std::string> MachinePool::hidden_state() {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> found;
  for (const auto& machine : machines_) {
    if (!machine->lent && machine->use == MachineUse::simulation) {
      found.insert_range(machine->interpreter->hidden_state());
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace orrery::detail
