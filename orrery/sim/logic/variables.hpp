#pragma once

#include <orrery/sim/logic/datum.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery {
class World;
class WorldView;
}  // namespace orrery

namespace orrery::logic {

enum class VariableType : std::uint8_t { number, flag, text, vector, entity, any };

/// As a file declares it.
struct Variable {
  SharedString name;
  VariableType type = VariableType::number;
  Verbatim initial;
};

void describe(Describer<VariableType>& type);
void describe(Describer<Variable>& type);

/// A file's variables. Each entity that uses the file keeps its own, in a map that is a field of
/// one of its components. One that is not in the map has its default.
class Variables {
 public:
  struct Slot {
    SharedString name;
    Sort sort = Sort::any;
    Datum initial;
  };

  Variables() = default;
  Variables(const Type& component, std::string_view field);

  /// One that is there already must be of the same type.
  Result<> declare(std::span<const Variable> variables);

  [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
  /// The error suggests the nearest name.
  [[nodiscard]] Result<const Slot*> slot(std::string_view name) const;

  [[nodiscard]] Datum read(const WorldView& world, Entity entity, const Slot& slot) const;
  Result<> write(World& world, Entity entity, const Slot& slot, const Datum& value) const;
  /// Likewise from outside, where an entity may be given by its name.
  Result<> write(World& world, Entity entity, std::string_view name, const Value& value) const;

  /// For when the map has been set: refuses what is not declared, or of the wrong type.
  Result<> adopt(World& world, Entity entity) const;
  /// Every variable, with the defaults of those that the entity has not set.
  [[nodiscard]] Value values(const WorldView& world, Entity entity) const;
  /// Stores those, so that conditions and widgets find them.
  void fill(World& world, Entity entity) const;

 private:
  [[nodiscard]] const Value* map_of(const WorldView& world, Entity entity) const;

  const Type* component_ = nullptr;
  const Field* field_ = nullptr;
  std::vector<Slot> slots_;
};

/// Whether formulas can spell it, and it is none of their own words.
Result<> check_identifier(std::string_view what, std::string_view name);

}  // namespace orrery::logic
