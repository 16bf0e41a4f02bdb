#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/ecs/world_view.hpp>

namespace orrery {

/// One way in which two worlds differ.
struct Difference {
  Entity entity;  ///< Null for a resource, or for events.
  SharedString name;
  std::string component;  ///< Or resource, or event. Empty if only one world has the entity.
  std::string field;      ///< Such as "state.count". Empty if only one world has the component.
  Value a;                ///< Null for what that world lacks.
  Value b;

  /// {"entity", "name", "component", "field", "a", "b"}
  [[nodiscard]] Value to_value() const;
  /// "entity 'Crate' (7v1), Transform.position".
  [[nodiscard]] std::string place() const;
};

/// Every difference, by entity and then by component, and then those in resources and events. What
/// the engine derives comes after what it is derived from. There is one exactly if the hashes
/// differ.
std::vector<Difference> find_differences(const Snapshot& a, const Snapshot& b);

/// Visits each entity that may differ between two snapshots: once, by rising index, and skipping
/// the pages that they share. It may be alive in only one of them.
void visit_touched_entities(const Snapshot& a, const Snapshot& b, FunctionRef<void(Entity)> visit);

/// Roughly the memory that `snapshot` keeps alive beyond what `other` does. `other` may be null.
std::size_t bytes_beyond(const Snapshot& snapshot, const Snapshot* other);

}  // namespace orrery
