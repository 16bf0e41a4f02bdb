#include <orrery/sim/physics/detail/saved_state.hpp>

namespace orrery::physics {

void describe(Describer<EntityPair>& type) {
  type.name("PhysicsPair", "Two entities that touch or overlap.");
  type.field("first", &EntityPair::first, "The trigger, or else the one with the lower index.");
  type.field("second", &EntityPair::second, "The other one.");
}

void describe(Describer<SavedState>& type) {
  type.name("PhysicsState", "What physics knows that is in no component. The engine keeps it.");
  type.field("format", &SavedState::format, "What wrote it. Empty if there are no bodies.");
  type.field("bodies", &SavedState::bodies, "By the index in their Jolt ids.");
  type.field("jolt", &SavedState::jolt, "Jolt's own state, then that of each character.");
  type.field("checksum", &SavedState::checksum, "Of Jolt's state, which Jolt does not check.");
  type.field("touching", &SavedState::touching, "The pairs whose Collision has been sent.");
  type.field("overlaps", &SavedState::overlaps, "Each trigger with each thing that is in it.");
}

}  // namespace orrery::physics
