#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <memory>

namespace orrery {

class Registry;
class World;
class WorldView;

struct Verdict {
  bool holds = false;
  std::string seen;  ///< "Game's Script.state.score is 7, not at least 10"
};

/// A question about a world, in the JSON that docs/testing.md describes:
///
///     {"entity": "Game", "field": "Script.state.score", "at_least": 10}
///
/// A misspelt name must never pass for a true answer. What the registry knows is checked by
/// parse(). Entities, keys of state and messages come and go, so a condition remembers which of its
/// names it has ever found. Check it on each tick of one run, and ask check_names_were_seen()
/// before believing that it holds, or to explain why it never did.
class Condition {
 public:
  /// The registry must outlive it. Errors, here and below, have the line of the JSON at fault.
  static Result<Condition> parse(const Value& json, const Registry& registry);

  Condition(Condition&& other) noexcept;
  Condition& operator=(Condition&& other) noexcept;
  ~Condition();

  /// Between two ticks; the world's hash stays the same. A comparison with something that is not
  /// there does not hold, and neither does its `not`. An event holds right after the tick that
  /// delivered it.
  Result<Verdict> check(World& world);

  /// Only looks for the names: for a tick at which the answer does not matter.
  void notice_names(World& world);

  /// Fails, with a suggestion, on the first name that was looked for and never found. A message
  /// also counts as found if a script that `world` has loaded has its name in quotes.
  [[nodiscard]] Result<> check_names_were_seen(const WorldView& world) const;

 private:
  struct State;

  explicit Condition(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
