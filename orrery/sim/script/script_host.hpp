#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace orrery {

namespace detail {
class VmPool;
}

struct ScriptLimits {
  std::chrono::milliseconds callback_time = std::chrono::seconds(5);
  std::size_t memory = std::size_t{256} << 20;  ///< For one virtual machine.
  /// If false, no script of the project is loaded or run, and each Script keeps its state.
  bool enabled = true;
};

/// Lends virtual machines to whichever threads are running scripts, for any number of worlds.
class ScriptHost {
 public:
  explicit ScriptHost(ScriptLimits limits = {});
  ScriptHost(const ScriptHost&) = delete;
  ScriptHost& operator=(const ScriptHost&) = delete;
  ~ScriptHost();

  /// The variables outside `state` that scripts have changed since they were loaded, each like
  /// "local 'count' in scripts/counter.lua". No script may be running.
  [[nodiscard]] std::vector<std::string> hidden_state() const;

  [[nodiscard]] bool enabled() const { return enabled_; }
  [[nodiscard]] detail::VmPool& pool() const { return *pool_; }

 private:
  std::unique_ptr<detail::VmPool> pool_;
  bool enabled_;
};

}  // namespace orrery
