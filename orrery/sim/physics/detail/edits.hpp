#pragma once

#include <orrery/sim/physics/detail/body_table.hpp>
#include <orrery/sim/physics/detail/body_watch.hpp>

namespace orrery::physics {

/// How the components differ from the records.
struct Edits {
  std::vector<Slot> removed;
  std::vector<BodyRecord> changed;  ///< New bodies too. Each has been checked. Sorted by entity.

  [[nodiscard]] bool empty() const { return removed.empty() && changed.empty(); }
};

/// The caller must apply all of them, or else drop the watch.
Result<Edits> find_edits(World& world, const PlacedEntities& placed, BodyWatch& watch,
                         ShapeLibrary& shapes, const BodyTable& table);

/// The record of these components, if a body can be made from it. `old` may be null.
Result<BodyRecord> checked_record(const WorldView& world, const BodyParts& parts,
                                  const BodyRecord* old);

}  // namespace orrery::physics
