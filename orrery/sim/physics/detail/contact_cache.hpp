#pragma once

#include <orrery/sim/physics/detail/space.hpp>

namespace orrery::physics {

/// A point at which two bodies touched in the last step.
struct CachedContact {
  Slot a = 0;
  Slot b = 0;
  Vec3 point;
  Vec3 normal;        ///< From a towards b.
  float impulse = 0;  ///< What the solver applied along it.
};

/// Those of the pairs that are `wanted`, in an order that follows from the state. Jolt forgets the
/// contacts of bodies that sleep.
std::vector<CachedContact> cached_contacts(const Space& space,
                                           FunctionRef<bool(Slot, Slot)> wanted);

}  // namespace orrery::physics
