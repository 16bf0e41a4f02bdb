#pragma once

#include <orrery/sim/physics/components.hpp>

namespace orrery {

class World;
struct Overlay;

/// Adds lines for what `wanted` asks for, up to a limit. It changes no state.
Result<> draw_physics(World& world, const PhysicsDebug& wanted, Overlay& overlay);

/// Likewise for what the world's PhysicsDebug components ask for, if it has any.
Result<> draw_physics(World& world, Overlay& overlay);

}  // namespace orrery
