#pragma once

#include <orrery/sim/physics/events.hpp>
#include <orrery/sim/physics/joint.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/sim/physics/vehicle.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/transform.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

inline constexpr float tick_seconds = 1.0F / 60;

std::shared_ptr<const Registry> physics_registry();
/// No scheduler for 0 threads.
std::shared_ptr<const Services> services_with(unsigned threads);

/// 100 m across, with its top at a height of 0.
Entity add_ground(World& world);
Entity add_fixed(World& world, const Transform& place, const Collider& collider = {});
Entity add_body(World& world, const Transform& place, const RigidBody& body = {},
                const Collider& collider = {});
Entity add_character(World& world, Vec3 feet, const Character& character = {});
/// 1,200 kg on four wheels, 2.6 m apart, of which the rear ones drive.
Entity add_car(World& world, Vec3 place);

::testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance);

/// A world, and the events of the ticks that run() has run.
class Physics : public ::testing::Test {
 protected:
  void run(int ticks);
  Result<Value> call(std::string_view command, std::string_view parameters);
  /// In the world.
  [[nodiscard]] Vec3 position(Entity entity) const;
  /// Whether a step leaves each page of Transforms and RigidBodies unwritten.
  bool all_asleep();
  /// Runs this world and a fork of it on two threads, and compares their hashes at each tick.
  ::testing::AssertionResult fork_tracks(int ticks);
  /// Whether the step after `spoil` fails with these words, and names the entity that it returns.
  /// The world is then put back.
  ::testing::AssertionResult refuses(const std::function<Entity()>& spoil, std::string_view words);
  std::vector<PhysicsHit> rays(Vec3 origin, Vec3 direction = {0, -1, 0});
  /// Of the highest thing there.
  float height_at(float x, float z) { return rays({x, 50, z}).at(0).point.y; }

  World world{physics_registry()};
  std::vector<TriggerEntered> entered;  ///< Without their points and normals.
  std::vector<TriggerExited> exited;
  std::vector<Collision> collisions;
  std::vector<CollisionStayed> stayed;
  std::vector<CollisionEnded> ended;
  std::vector<JointBroken> broken;
};

}  // namespace orrery::test
