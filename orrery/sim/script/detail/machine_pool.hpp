#pragma once

#include <orrery/sim/script/detail/column_store.hpp>
#include <orrery/sim/script/detail/guest/watchdog.hpp>

namespace orrery::detail {

/// `update` and snippets have machines and hosts of their own, so nothing that they hide in them
/// can reach the simulation.
enum class MachineUse : std::uint8_t { simulation, view };

/// An interpreter in the engine's process.
struct alignas(64) Machine {
  const Language* language = nullptr;
  MachineUse use{};
  std::atomic<bool> lent = false;  ///< It is set under the pool's lock, and cleared without.
  std::unique_ptr<Interpreter> interpreter;
  ColumnStore columns;
  std::set<std::uint64_t> loaded;  ///< Serials.
  std::thread::id last_thread;
};

/// Makes machines as they are needed, and stops a callback that runs for too long.
class MachinePool {
 public:
  struct Return {
    MachinePool* pool;
    void operator()(Machine* machine) const;
  };
  using Lease = std::unique_ptr<Machine, Return>;

  explicit MachinePool(const RunLimits& limits) : limits_(limits) {}

  Lease lend(const Language& language, MachineUse use, const ApiCatalog& catalog);
  std::vector<std::string> hidden_state();

 private:
  const RunLimits limits_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Machine>> machines_;
  std::optional<Watchdog> watchdog_;
};

/// Each version of a script stays in what has loaded it, so that is replaced after this many.
inline constexpr std::size_t most_loaded = 2000;

}  // namespace orrery::detail
