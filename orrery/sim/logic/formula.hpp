#pragma once

#include <orrery/sim/logic/scope.hpp>

namespace orrery::logic {

struct Tree;

/// An expression such as `self.Health.points < 20 and distance(self, target) > 5`. docs/formulas.md
/// is its manual.
///
/// All that can be wrong with one is found when it is compiled. Working it out cannot fail, and
/// writes nothing but the stream of chance: what is not there gives nothing, and so does whatever
/// is made from that.
class Formula {
 public:
  /// `source` is the text, with or without a leading '='; or a number, true, false or a vector.
  /// Null gives an empty formula. An error has the source's line.
  static Result<Formula> compile(const Value& source, const Scope& scope, Sort wanted = Sort::any);
  /// Likewise for a vector or an entity.
  static Result<Formula> compile_place(const Value& source, const Scope& scope);

  explicit operator bool() const { return tree_ != nullptr; }
  [[nodiscard]] Shape shape() const;
  /// As it was written.
  [[nodiscard]] std::string_view text() const;

  /// An empty one gives nothing, holds, and has the `fallback`.
  Datum operator()(Context& context) const;
  [[nodiscard]] bool holds(Context& context) const;
  [[nodiscard]] float number(Context& context, float fallback = 0) const;

 private:
  std::shared_ptr<const Tree> tree_;
};

/// Nothing, false, 0, what is empty and an entity that is gone are not true.
bool is_true(const Context& context, const Datum& value);

/// A vector, or where an entity is.
std::optional<Vec3> place_of(const WorldView& world, const Datum& value);

/// Text as it is, and anything else as a person would write it.
std::string to_text(const WorldView& world, const Datum& value);

}  // namespace orrery::logic
