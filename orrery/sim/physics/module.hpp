#pragma once

namespace orrery {

class Registry;
class Snapshot;
class World;

/// The physics components and events, the system "physics.step", and the commands of the groups
/// physics and physics2d. It needs register_scene.
void register_physics(Registry& registry);

/// Gives `world` the bodies and contacts of one that is much like it, so that its next step has
/// only to change those that differ, and need not make them all.
void borrow_physics(World& world, const Snapshot& from);

}  // namespace orrery
