#pragma once

#include <orrery/world/reflect/describe.hpp>

// These work from a body's components as they are now, in 3D or 2D. Only a command, or a system
// that takes the World, may call them.

namespace orrery {

class World;

/// All in world space.
struct Impulse {
  Vec3 linear;
  std::optional<Vec3> point;  ///< Where `linear` strikes; by default, the centre of mass.
  Vec3 angular;
};

/// Changes a dynamic body's velocities at once. A force for one tick is that force times the step.
Result<> apply_impulse(World& world, Entity entity, const Impulse& impulse);

struct MassProperties {
  float mass = 0;
  Vec3 center;   ///< In world space.
  Vec3 inertia;  ///< About its principal axes.
  Quat axes;     ///< Those, in world space.
};

/// Of a dynamic body.
Result<MassProperties> mass_properties(World& world, Entity entity);

}  // namespace orrery
