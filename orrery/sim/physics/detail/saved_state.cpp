#include <orrery/sim/physics/detail/saved_state.hpp>

namespace orrery::physics {

void describe(Describer<EntityPair>& type) {
  type.name("PhysicsPair", "Two entities that touch or overlap.");
  type.field("first", &EntityPair::first, "The trigger, or else the one with the lower index.");
  type.field("second", &EntityPair::second, "The other one.");
}

void describe(Describer<JointRecord>& type) {
  type.name("PhysicsJoint", "A joint that holds, as the last physics step left it.");
  type.field("entity", &JointRecord::entity, "The entity that has it.");
  type.field("body", &JointRecord::body, "That entity, or the ancestor whose body it ties.");
  type.field("flat", &JointRecord::flat, "Whether it was a Joint2D.");
  type.field("joint", &JointRecord::joint, "The component.");
  type.field("on_body", &JointRecord::on_body, "Where it took hold of its body.");
  type.field("on_other", &JointRecord::on_other, "Where it took hold of the other.");
  type.field("length", &JointRecord::length, "Between those two, when it did.");
}

void describe(Describer<VehicleRecord>& type) {
  type.name("PhysicsVehicle", "A vehicle as the last physics step left it.");
  type.field("entity", &VehicleRecord::entity, "The entity that has it.");
  type.field("vehicle", &VehicleRecord::vehicle, "The component.");
}

void describe(Describer<SavedState>& type) {
  type.name("PhysicsState", "What physics knows that is in no component. The engine keeps it.");
  type.field("format", &SavedState::format, "What wrote it. Empty if there are no bodies.");
  type.field("bodies", &SavedState::bodies, "By the index in their Jolt ids.");
  type.field("joints", &SavedState::joints, "By entity.");
  type.field("vehicles", &SavedState::vehicles, "By entity.");
  type.field("jolt", &SavedState::jolt,
             "Jolt's own state, then that of each character, joint and vehicle.");
  type.field("checksum", &SavedState::checksum, "Of Jolt's state, which Jolt does not check.");
  type.field("at_rest", &SavedState::at_rest, "Whether steps are skipped until there is an edit.");
  type.field("touching", &SavedState::touching, "The pairs whose Collision has been sent.");
  type.field("overlaps", &SavedState::overlaps, "Each trigger with each thing that is in it.");
  type.field("staying_contacts", &SavedState::staying_contacts, "What the next step may repeat.");
  type.field("staying_overlaps", &SavedState::staying_overlaps, "Likewise, for triggers.");
}

}  // namespace orrery::physics
