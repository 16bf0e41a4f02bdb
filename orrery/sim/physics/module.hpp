#pragma once

namespace orrery {

class Registry;

/// The physics components and events, the system "physics.step", and the commands of the groups
/// physics and physics2d. It needs register_scene.
void register_physics(Registry& registry);

}  // namespace orrery
