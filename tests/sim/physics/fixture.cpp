#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/module.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {

std::shared_ptr<const Registry> physics_registry() {
  static const auto shared = [] {
    auto registry = std::make_shared<Registry>();
    register_scene(*registry);
    register_physics(*registry);
    must(registry->finish());
    return registry;
  }();
  return shared;
}

std::shared_ptr<const Services> services_with(unsigned threads) {
  auto services = std::make_shared<Services>();
  if (threads > 0) {
    services->provide(std::make_shared<Scheduler>(threads));
  }
  return services;
}

Entity add_ground(World& world) {
  return add_fixed(world, {{0, -0.5F, 0}}, {.half_extents = {50, 0.5F, 50}});
}

Entity add_fixed(World& world, const Transform& place, const Collider& collider) {
  return world.spawn(place, collider);
}

Entity add_body(World& world, const Transform& place, const RigidBody& body,
                const Collider& collider) {
  return world.spawn(place, body, collider);
}

Entity add_character(World& world, Vec3 feet, const Character& character) {
  return world.spawn(Transform{feet}, character);
}

::testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
  if (length(actual - expected) <= tolerance) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure()
         << "it is [" << actual.x << ", " << actual.y << ", " << actual.z << "]";
}

void Physics::run(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    must(world.step());
    entered.append_range(world.events<TriggerEntered>());
    exited.append_range(world.events<TriggerExited>());
    collisions.append_range(world.events<Collision>());
  }
}

Result<Value> Physics::call(std::string_view command, std::string_view parameters) {
  return must(physics_registry()->command(command))->call(world, json(parameters));
}

Vec3 Physics::position(Entity entity) const {
  return world_matrix(world, entity).origin;
}

bool Physics::all_asleep() {
  const auto stamps = [&] {
    std::vector<std::uint64_t> all;
    Query<const Transform>(world).each_chunk([&](const Chunk& chunk) {
      all.push_back(chunk.stamp<Transform>());
      all.push_back(chunk.stamp<RigidBody>());
    });
    return all;
  };
  const std::vector<std::uint64_t> before = stamps();
  run(1);
  return stamps() == before;
}

}  // namespace orrery::test
