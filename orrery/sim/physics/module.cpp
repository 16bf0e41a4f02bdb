#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/sim/physics/detail/commands.hpp>
#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

template <class T>
void add_layered(Registry& registry) {
  registry.add_component<T>().template needs<Transform>().on_set(
      [](World& world, Entity entity, const void* /*old*/) {
        const T& component = *world.get<T>(entity);
        return physics::check_layers(world.services(), component.layer, component.mask);
      });
}

}  // namespace

void borrow_physics(World& world, const Snapshot& from) {
  world.edit_resource<physics::SavedState>() = from.resource<physics::SavedState>();
  world.edit_resource<physics::SavedTerrains>() = from.resource<physics::SavedTerrains>();
}

void register_physics(Registry& registry) {
  add_layered<Collider>(registry);
  add_layered<Collider2D>(registry);
  add_layered<Character>(registry);
  add_layered<Character2D>(registry);
  registry.add_component<RigidBody>().needs<Transform>();
  registry.add_component<RigidBody2D>().needs<Transform>();
  registry.add_component<Joint>().needs<Transform>();
  registry.add_component<Joint2D>().needs<Transform>();
  registry.add_component<Vehicle>().needs<RigidBody>();
  registry.add_component<PhysicsDebug>();
  registry.add_event<TriggerEntered>();
  registry.add_event<TriggerStayed>();
  registry.add_event<TriggerExited>();
  registry.add_event<Collision>();
  registry.add_event<CollisionStayed>();
  registry.add_event<CollisionEnded>();
  registry.add_event<JointBroken>();
  registry.add_resource<physics::SavedState>();
  registry.add_resource<physics::SavedTerrains>();

  physics::add_workshop(registry);
  registry.add_system("physics.step", Stage::physics, [](World& world) {
    return physics::PhysicsSubsystem::of(world).step(world);
  });
  registry.add_painter("physics", draw_physics);
  physics::register_force_commands(registry);
  physics::register_query_commands(registry);
}

}  // namespace orrery
