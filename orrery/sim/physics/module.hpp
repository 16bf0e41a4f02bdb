#pragma once

namespace orrery {

class Registry;

/// Collider, RigidBody and Character, their events, the system "physics.step" and the physics.*
/// commands. It needs register_scene.
void register_physics(Registry& registry);

}  // namespace orrery
