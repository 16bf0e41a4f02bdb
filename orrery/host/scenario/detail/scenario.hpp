#pragma once

#include <orrery/host/condition/condition.hpp>

#include <vector>

namespace orrery {
class Snapshot;
}

namespace orrery::detail {

/// A command to give at a tick. Input is input.set.
struct Order {
  std::uint64_t tick = 0;
  std::string method;
  Value params;
  int line = 0;
};

/// One `at` a tick is one that must always hold from that tick to the same.
struct Assertion {
  std::string name;
  bool once_is_enough = false;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  Value condition;
  int line = 0;
};

struct Scenario {
  std::string name;
  std::string scene;  ///< Empty for the start scene.
  int scene_line = 0;
  std::uint64_t seed = 0;
  std::uint64_t ticks = 0;
  std::vector<Order> orders;  ///< In the order that they are given.
  std::vector<Assertion> assertions;
};

// Errors here have a line, and no file unless it is another than the scenario's.

/// Checks all that needs no registry.
Result<Scenario> parse_scenario(std::string_view text);

/// One for each assertion.
Result<std::vector<Condition>> parse_conditions(const Scenario& scenario, const Registry& registry);

/// Checks the commands, their parameters and the actions.
Result<> check_orders(const Scenario& scenario, const Registry& registry, const Snapshot& start);

/// For the error of loading its scene.
Failure scene_failure(const Scenario& scenario, Error error);

}  // namespace orrery::detail
