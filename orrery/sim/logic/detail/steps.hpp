#pragma once

#include <orrery/sim/logic/actions.hpp>
#include <orrery/world/scene/field_path.hpp>

namespace orrery::logic {

/// Data in which some parts are formulas.
struct Argument {
  SharedString key;
  Value literal;  ///< All of it, if it has no formula. Otherwise an empty list or map.
  Formula formula;
  std::vector<Argument> parts;
  bool needed = false;  ///< If its formula gives nothing, the action is skipped.

  /// `field` says what is wanted, if anything does.
  static Result<Argument> compile(const Value& source, const Type* type, const Field* field,
                                  const Scope& scope);
  /// Nothing if a part that is needed is missing.
  [[nodiscard]] std::optional<Value> fill(Context& context) const;
};

struct Step {
  enum class Kind : std::uint8_t { command, set, let, branch, each, after, log };

  Kind kind = Kind::command;
  std::string file;
  int line = 0;
  const Book* book = nullptr;
  const Command* command = nullptr;
  Argument argument;
  /// A condition, a list, a delay, or the entity whose field is set.
  Formula formula;
  std::optional<FieldPath> path;
  const Variables::Slot* variable = nullptr;
  std::optional<std::size_t> local;  ///< The one that it gives a value.
  std::uint64_t key = 0;             ///< Of a Book::Delayed.
  Actions body;
  Actions otherwise;
};

Result<std::vector<Step>> compile_steps(const Value& source, Scope scope);

/// Has the book's delayed actions run in so many seconds, with the locals as they are now.
Result<> delay(World& world, const Context& context, const Step& step, float seconds);

}  // namespace orrery::logic
