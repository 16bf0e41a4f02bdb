#pragma once

#include <orrery/sim/physics/detail/jolt.hpp>
#include <orrery/sim/physics/detail/saved_state.hpp>

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

// Between a joint and Jolt's constraint for it. The other body is Jolt's first, so that angles and
// travel are those of the joint's own body.

namespace orrery::physics {

using ConstraintRef = JPH::Ref<JPH::TwoBodyConstraint>;

/// It takes what it can of the state of `old`, which may be null.
ConstraintRef make_constraint(const JointRecord& record, JPH::Body& body, JPH::Body& other,
                              const JPH::TwoBodyConstraint* old);

/// The joint with its position, force and torque after a step of this length.
Joint measure(const JointRecord& record, const JPH::TwoBodyConstraint& constraint, float seconds);

/// Jolt solves constraints of one priority in the order of a list that removals shuffle. No two of
/// ours share one.
constexpr std::uint32_t priority_of(Entity entity, bool vehicle) {
  return entity.index * 2 + (vehicle ? 1 : 0);
}

}  // namespace orrery::physics
