#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>

namespace orrery::physics {

struct EntityPair {
  Entity first;
  Entity second;

  auto operator<=>(const EntityPair&) const = default;
};

/// The resource from which a world's physics can be made again, exactly as the last step left it.
/// It is filled for a snapshot or a hash, and emptied by the next step.
struct SavedState {
  SharedString format;  ///< Empty if there are no bodies.
  SharedArray<BodyRecord> bodies;
  Blob jolt;
  std::uint64_t checksum = 0;
  // These two are of use even when `jolt` cannot be read: they keep events from being sent again.
  SharedArray<EntityPair> touching;
  SharedArray<EntityPair> overlaps;
};

void describe(Describer<EntityPair>& type);
void describe(Describer<SavedState>& type);

}  // namespace orrery::physics
