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

  /// A body with a joint to the last one, and perhaps on wheels.
  void spawn_machine(World& world) {
    const float size = pick({0.01F, 1, 1000});
    const auto shape = ColliderShape(pick({0, 3, 4, 7}));
    const Entity entity = add_body(
        world, {vector({0, 0.3F, -2})},
        {.mass = pick({1e-6F, 1, 1e9F}),
         .center_of_mass_offset = vector({0, 0, 0, 1e3F}),
         .velocity = vector({0, 0, 1, -max_speed}),
         .force = vector({0, 0, 0, 1e12F}),
         .lock_position = Axes(pick({0, 0, 5, 7})),
         .lock_rotation = Axes(pick({0, 0, 3}))},
        {.shape = shape,
         .half_extents = {size, size, size},
         .radius = size,
         .points = {{}, {size, 0, 0}, {0, size, 0}, {0, 0, size}},
         .parts = {{.offset = vector({0, size})}, {.shape = ColliderShape::sphere, .radius = size}},
         .one_way = pick({0, 0, 1}) > 0,
         .stay_events = true});
    const auto type = JointType(pick({0, 1, 2, 3, 4}));
    const bool driven = type > JointType::distance;
    world.add(entity, Joint{.type = type,
                            .other = std::exchange(last_, entity),
                            .anchor = vector({0, 1, 1e3F}),
                            .limited = type != JointType::fixed && pick({0, 1}) > 0,
                            .min = pick({-3.1416F, 0}),
                            .max = pick({1e-6F, 3.1416F}),
                            .swing = pick({0, 3.1416F}),
                            .spring_frequency = driven ? pick({0, 1e-3F, 1000}) : 0,
                            .spring_target = pick({0, 1e5F}),
                            .motor_speed = pick({0, 1000}),
                            .motor_force = driven ? pick({0, 1e12F}) : 0,
                            .collide = pick({0, 1}) > 0});
    if (pick({0, 1}) > 0) {
      world.add(entity,
                Vehicle{.wheels = {{.radius = pick({0.01F, 100}), .steers = true, .driven = true},
                                   {.position = vector({0, -1}), .width = pick({0.01F, 100})}},
                        .suspension_travel = pick({0.001F, 100}),
                        .suspension_frequency = pick({0.1F, 100}),
                        .grip = pick({0, 100}),
                        .engine_torque = pick({0, 1e6F}),
                        .max_rpm = pick({100, 1e5F}),
                        .throttle = pick({-1, 1}),
                        .steer = 1});
    }
  }

 private:
  float pick(std::initializer_list<float> choices) {
    return choices.begin()[mix_bits(++state_) % choices.size()];
  }
  Vec3 vector(std::initializer_list<float> choices) {
    return {pick(choices), pick(choices), pick(choices)};
  }

  std::uint64_t state_;
  Entity last_;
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

TEST(PhysicsExtremes, MachinesAtTheEndsOfTheirRangesRunOrAreCalledUnstable) {
  int survivors = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    World world(physics_registry());
    add_ground(world);
    Extremes extremes(seed);
    for (int i = 0; i < 3; ++i) {
      extremes.spawn_machine(world);
    }
    Result<> stepped;
    for (int tick = 0; tick < 15 && stepped; ++tick) {
      World fork(world.snapshot());
      stepped = world.step();
      ASSERT_EQ(fork.step().has_value(), stepped.has_value());
      ASSERT_TRUE(stepped ? fork.hash() == world.hash()
                          : stepped.error().code == "physics_unstable")
          << tick << " " << stepped.error_or(Error()).message;
    }
    survivors += stepped ? 1 : 0;
  }
  EXPECT_GT(survivors, 100);
}

}  // namespace
}  // namespace orrery::test
