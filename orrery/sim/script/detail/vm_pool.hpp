#pragma once

#include <orrery/sim/script/detail/lua/vm.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace orrery::detail {

/// Makes virtual machines as they are needed, and stops a callback that runs for too long.
class VmPool {
 public:
  /// `update` has machines of its own, so nothing that it hides in them can reach the simulation.
  enum class Use : std::uint8_t { simulation, view };

  class Lease {
   public:
    Lease(VmPool& pool, Use use);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    lua::Vm* operator->() const { return vm_; }

   private:
    VmPool& pool_;
    Use use_;
    lua::Vm* vm_ = nullptr;
  };

  explicit VmPool(ScriptLimits limits) : limits_(limits) {}

  std::vector<std::string> hidden_state();

 private:
  void watch(const std::stop_token& stop);

  const ScriptLimits limits_;
  std::mutex mutex_;
  std::condition_variable_any stopping_;
  std::vector<std::unique_ptr<lua::Vm>> all_;
  std::array<std::vector<lua::Vm*>, 2> idle_;  ///< By Use.
  std::jthread watchdog_;
};

}  // namespace orrery::detail
