#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/sim/physics/events.hpp>
#include <orrery/sim/physics/joint.hpp>
#include <orrery/sim/physics/vehicle.hpp>

namespace orrery::physics {

struct EntityPair {
  Entity first;
  Entity second;

  auto operator<=>(const EntityPair&) const = default;
};

/// A joint that holds, as the last step left it.
struct JointRecord {
  Entity entity;
  Entity body;
  bool flat = false;
  Joint joint;
  // Where it took hold, with X along its axis. The two meet when its position is 0.
  Pose on_body;
  Pose on_other;
  float length = 0;  ///< Between those two, when it took hold.
};

struct VehicleRecord {
  Entity entity;
  Vehicle vehicle;
};

/// The resource from which a world's physics can be made again, exactly as the last step left it.
/// It is filled for a snapshot or a hash, and emptied by the next step.
struct SavedState {
  SharedString format;  ///< Empty if there are no bodies.
  SharedArray<BodyRecord> bodies;
  SharedArray<JointRecord> joints;
  SharedArray<VehicleRecord> vehicles;
  Blob jolt;
  std::uint64_t checksum = 0;
  bool at_rest = false;
  // These are of use even when `jolt` cannot be read: they keep events from being sent again.
  SharedArray<EntityPair> touching;
  SharedArray<EntityPair> overlaps;
  SharedArray<CollisionStayed> staying_contacts;
  SharedArray<TriggerStayed> staying_overlaps;
};

void describe(Describer<EntityPair>& type);
void describe(Describer<JointRecord>& type);
void describe(Describer<VehicleRecord>& type);
void describe(Describer<SavedState>& type);

}  // namespace orrery::physics
