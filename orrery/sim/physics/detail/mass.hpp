#pragma once

#include <orrery/sim/physics/detail/shapes.hpp>

namespace orrery::physics {

struct Mass {
  float mass = 1;
  Vec3 inertia;  ///< About its principal axes.
  Quat axes;     ///< Those, in the body's space.
};

/// Of a body with this shape. Its density may make it too light or too heavy: see check_mass.
Mass mass_of(const BodyRecord& record, const JPH::Shape& shape);
Result<> check_mass(const BodyRecord& record, const JPH::Shape& shape);

}  // namespace orrery::physics
