#pragma once

#include <orrery/sim/logic/formula.hpp>

namespace orrery::logic {

struct Step;

/// A list of things to do, of which any command that needs no session is one:
///
///     [{"health.damage": {"entity": "=event.other", "amount": 10}}, {"set": "hits", "to": "=hits +
///     1"}]
///
/// docs/formulas.md is its manual. Every name in it is checked when it is compiled.
class Actions {
 public:
  /// `source` is a list, one action, or null for none.
  static Result<Actions> compile(const Value& source, const Scope& scope);

  [[nodiscard]] bool empty() const { return steps_ == nullptr; }

  /// False if a command was refused, which ends the list. An action that needs something which is
  /// not there, such as an entity that has gone, is skipped. The context is that world's.
  Result<bool> run(World& world, Context& context) const;
  /// Likewise for `self`, with values for the scope's locals.
  Result<bool> run(World& world, Entity self, std::initializer_list<Datum> locals = {}) const;

 private:
  std::shared_ptr<const std::vector<Step>> steps_;
};

/// Adds the basic functions, formula.eval, and the system "logic.delayed" in Stage::gameplay. It
/// needs register_input.
void register_logic(Registry& registry);

}  // namespace orrery::logic
