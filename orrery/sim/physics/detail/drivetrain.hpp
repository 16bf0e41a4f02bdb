#pragma once

#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/space.hpp>

#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

// Between a Vehicle and Jolt's constraint for it.

namespace orrery::physics {

using VehicleRef = JPH::Ref<JPH::VehicleConstraint>;

/// `scale` is the entity's. It takes what it can of the state of `old`, which may be null.
VehicleRef make_vehicle(const VehicleRecord& record, Vec3 scale, Space& space, Slot slot,
                        const JPH::VehicleConstraint* old);

/// Whether they differ only in the driver's controls, and in what a step writes.
bool same_build(const Vehicle& a, const Vehicle& b);

void set_controls(JPH::VehicleConstraint& constraint, const Vehicle& vehicle);
/// The vehicle with what a step writes.
Vehicle measure(Vehicle vehicle, const JPH::VehicleConstraint& constraint);
/// In the world, with X along the axle.
Pose wheel_pose(const JPH::VehicleConstraint& constraint, std::size_t wheel);

}  // namespace orrery::physics
