#pragma once

#include <orrery/host/replay/sync_test.hpp>
#include <orrery/host/scenario/detail/scenario.hpp>
#include <orrery/host/scenario/run.hpp>

namespace orrery::detail {

/// Plays a scenario in a session's main world. At each tick it checks the assertions, gives that
/// tick's orders, and steps. It leaves the world at the first failure.
class Performance {
 public:
  Performance(const Scenario& scenario, std::vector<Condition> conditions, Session& session,
              const ScenarioVariant& variant, const ScenarioOptions& options);

  Result<> play();

  /// Whether the failure was inside a tick, which is then the one after the world's.
  [[nodiscard]] bool step_failed() const { return step_failed_; }

 private:
  Result<> check(std::size_t number);
  Result<> give_orders();
  Result<> step();

  const Scenario& scenario_;
  std::vector<Condition> conditions_;
  std::vector<bool> settled_;  ///< For each assertion: an `eventually` that has held.
  std::span<const Order> orders_left_;
  const Registry& registry_;
  Timeline& timeline_;
  const ScenarioVariant& variant_;
  const ScenarioOptions& options_;
  std::uint64_t last_tick_;
  std::optional<SyncTest> sync_test_;
  bool step_failed_ = false;
};

}  // namespace orrery::detail
