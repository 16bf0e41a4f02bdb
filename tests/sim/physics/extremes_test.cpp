#include <orrery/base/core/hash.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

/// Spawns things whose fields are at the ends of their ranges, all in one heap.
class Extremes {
 public:
  explicit Extremes(std::uint64_t seed) : state_(seed << 32) {}

  void spawn(World& world) {
    const Transform place = {vector({0, 0.3F, -2}), {pick({0, 1}), pick({0, 0.3F}), 0, 1}};
    if (pick({0, 0, 0, 1}) > 0) {
      const float radius = pick({0.01F, 0.35F, 100});
      add_character(world, place.position,
                    {.radius = radius,
                     .height = radius * pick({2, 10}),
                     .move = vector({0, 1, -1000}),
                     .gravity_scale = pick({0, 1, 1000}),
                     .step_height = pick({0, 100}),
                     .mass = pick({0, 1e9F}),
                     .push_force = pick({0, 1e9F})});
      return;
    }
    const float radius = pick({1e-4F, 0.5F, 1e4F});
    add_body(world, place,
             {.motion = Motion(pick({0, 0, 0, 1, 2})),
              .mass = pick({1e-6F, 1, 1e9F}),
              .velocity = vector({0, 0, 1, -max_speed}),
              .angular_velocity = vector({0, 0, max_angular_speed}),
              .continuous = pick({0, 1}) > 0,
              .gravity_scale = pick({1, -1000})},
             {.shape = ColliderShape(pick({0, 1, 2})),
              .half_extents = vector({1e-4F, 0.5F, 1e5F}),
              .radius = radius,
              .height = std::max(2 * radius, pick({1, 1e5F})),
              .offset = vector({0, 0, 0, 1e5F}),
              .friction = pick({0, 100}),
              .restitution = pick({0, 1}),
              .trigger = pick({0, 0, 0, 1}) > 0});
  }

 private:
  float pick(std::initializer_list<float> choices) {
    return choices.begin()[mix_bits(++state_) % choices.size()];
  }
  Vec3 vector(std::initializer_list<float> choices) {
    return {pick(choices), pick(choices), pick(choices)};
  }

  std::uint64_t state_;
};

TEST(PhysicsExtremes, ValuesThatAreAllowedCanBeSimulatedAndForked) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    World world(physics_registry());
    Extremes extremes(seed);
    for (int i = 0; i < 8; ++i) {
      extremes.spawn(world);
    }
    for (int tick = 0; tick < 20; ++tick) {
      World fork(world.snapshot());
      must(world.step());
      must(fork.step());
      ASSERT_EQ(fork.hash(), world.hash()) << tick;
    }
  }
}

}  // namespace
}  // namespace orrery::test
