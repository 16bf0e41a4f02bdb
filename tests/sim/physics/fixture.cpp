#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/terrain/module.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {

std::shared_ptr<const Registry> physics_registry() {
  static const auto shared = [] {
    auto registry = std::make_shared<Registry>();
    register_scene(*registry);
    register_physics(*registry);
    register_terrain(*registry);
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

Entity add_car(World& world, Vec3 place) {
  const Entity car =
      add_body(world, {place}, {.mass = 1200, .center_of_mass_offset = {0, -0.3F, 0}},
               {.half_extents = {0.9F, 0.3F, 2}});
  world.add(car, Vehicle{.wheels = {{.position = {-0.85F, -0.2F, -1.3F}, .steers = true},
                                    {.position = {0.85F, -0.2F, -1.3F}, .steers = true},
                                    {.position = {-0.85F, -0.2F, 1.3F}, .driven = true},
                                    {.position = {0.85F, -0.2F, 1.3F}, .driven = true}}});
  return car;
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
    for (const TriggerEntered& event : world.events<TriggerEntered>()) {
      entered.push_back({event.trigger, event.other});
    }
    exited.append_range(world.events<TriggerExited>());
    collisions.append_range(world.events<Collision>());
    stayed.append_range(world.events<CollisionStayed>());
    ended.append_range(world.events<CollisionEnded>());
    broken.append_range(world.events<JointBroken>());
  }
}

Result<Value> Physics::call(std::string_view command, std::string_view parameters) {
  return must(physics_registry()->command(command))->call(world, json(parameters));
}

Vec3 Physics::position(Entity entity) const {
  return world_matrix(world, entity).origin;
}

::testing::AssertionResult Physics::fork_tracks(int ticks) {
  World fork(world.snapshot());
  auto services = std::make_shared<Services>(world.services());
  services->provide(std::make_shared<Scheduler>(2));
  fork.set_services(services);
  for (int tick = 0; tick < ticks; ++tick) {
    run(1);
    must(fork.step());
    if (fork.hash() != world.hash()) {
      return ::testing::AssertionFailure() << "the fork differs at tick " << world.tick();
    }
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult Physics::refuses(const std::function<Entity()>& spoil,
                                            std::string_view words) {
  const Snapshot before = world.snapshot();
  const std::string name = entity_label(world, spoil());
  const Result<> stepped = world.step();
  world.restore(before);
  const std::string said =
      stepped ? "no error" : stepped.error().message + " " + stepped.error().hint;
  return said.contains(name) && said.contains(words)
             ? ::testing::AssertionSuccess()
             : ::testing::AssertionFailure() << "wanted '" << words << "', and got: " << said;
}

std::vector<PhysicsHit> Physics::rays(Vec3 origin, Vec3 direction) {
  return must(query_physics(
      world,
      {.position = origin, .direction = direction, .distance = 128, .filter = {.limit = 9}}));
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
