#include <orrery/sim/physics/forces.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

using Forces = Physics;

constexpr RigidBody afloat = {.mass = 6, .gravity_scale = 0, .angular_damping = 0};

TEST_F(Forces, AnImpulseOffCentreAlsoTurnsABody) {
  const Entity crate = add_body(world, {{5, 0, 0}}, afloat);
  must(apply_impulse(world, crate, {.linear = {0, 12, 0}, .point = Vec3{5.5F, 0, 0}}));
  // A cube's inertia is m a² / 6.
  EXPECT_TRUE(near(world.get<RigidBody>(crate)->angular_velocity, {0, 0, 6}, 1e-4F));
  run(60);
  EXPECT_TRUE(near(position(crate), {5, 2, 0}, 1e-3F));
  EXPECT_TRUE(near(world.get<RigidBody>(crate)->angular_velocity, {0, 0, 6}, 1e-3F));
}

TEST_F(Forces, AConstantForceEqualsTheSameForceInEachTick) {
  RigidBody driven = afloat;
  driven.force = {0.03F, 0, 0};
  driven.torque = {0, 0.02F, 0};
  const Entity pushed = add_body(world, {}, afloat);
  const Entity steady = add_body(world, {{0, 9, 0}}, driven);
  for (int tick = 0; tick < 120; ++tick) {
    must(call("physics.force",
              R"({"entity": "0v1", "force": [0.03, 0, 0], "torque": [0, 0.02, 0]})"));
    run(1);
  }
  // Neither falls asleep, slow as they are.
  for (const Entity entity : {pushed, steady}) {
    EXPECT_TRUE(near(world.get<RigidBody>(entity)->velocity, {0.01F, 0, 0}, 1e-6F));
    EXPECT_TRUE(near(world.get<RigidBody>(entity)->angular_velocity, {0, 0.04F, 0}, 1e-6F));
  }
  EXPECT_TRUE(fork_tracks(10));
}

TEST_F(Forces, LockedAxesHoldAgainstGravityImpulsesAndContacts) {
  add_fixed(world, {{3, 0, 0.4F}}, {.shape = ColliderShape::sphere});
  const Entity puck = add_body(world, {}, {.lock_position = Axes::y, .lock_rotation = Axes::xz});
  const Entity fan = add_body(world, {{0, 9, 0}}, {.lock_position = Axes::xyz});
  must(apply_impulse(world, puck, {.linear = {4, 9, 0}, .angular = {1, 0.1F, 1}}));
  must(apply_impulse(world, fan, {.linear = {4, 9, 0}, .angular = {0, 0, 1}}));
  run(90);
  EXPECT_EQ(collisions.size(), 1U);
  EXPECT_EQ(position(puck).y, 0);
  EXPECT_TRUE(near(world.get<Transform>(puck)->rotation * Vec3{0, 1, 0}, {0, 1, 0}, 1e-5F));
  EXPECT_EQ(position(fan), (Vec3{0, 9, 0}));
  EXPECT_GT(world.get<RigidBody>(fan)->angular_velocity.z, 5);
  EXPECT_TRUE(refuses(
      [&] { return add_body(world, {}, {.lock_position = Axes::xyz, .lock_rotation = Axes::xyz}); },
      "six axes"));
}

TEST_F(Forces, SleepCanBeReadSetAndForbidden) {
  add_ground(world);
  const Entity hanging = add_body(world, {{0, 5, 0}}, {.sleeping = true});
  const Entity resting = add_body(world, {{3, 0.5F, 0}});
  const Entity restless = add_body(world, {{6, 0.5F, 0}}, {.can_sleep = false});
  run(60);
  EXPECT_EQ(position(hanging).y, 5);
  EXPECT_TRUE(world.get<RigidBody>(resting)->sleeping);
  EXPECT_FALSE(world.get<RigidBody>(restless)->sleeping);

  world.edit<RigidBody>(hanging)->sleeping = false;
  run(20);
  world.edit<RigidBody>(hanging)->sleeping = true;
  const float height = position(hanging).y;
  EXPECT_TRUE(fork_tracks(20));
  EXPECT_LT(height, 4.5);
  EXPECT_EQ(position(hanging).y, height);
  EXPECT_EQ(world.get<RigidBody>(hanging)->velocity, Vec3());
}

TEST_F(Forces, ABoxSlidesDownASlopeAsTheFormulaSays) {
  const auto speed_after_a_second = [&](float angle, float friction) {
    const Quat tilt = Quat::from_axis_angle({0, 0, 1}, angle);
    const Entity slope = add_fixed(world, {tilt * Vec3{0, -0.5F, 0}, tilt},
                                   {.half_extents = {50, 0.5F, 5}, .friction = friction});
    const Entity box = add_body(world, {tilt * Vec3{0, 0.25F, 0}, tilt}, {.can_sleep = false},
                                {.half_extents = {0.5F, 0.25F, 0.5F}, .friction = friction});
    run(60);
    const float speed = length(world.get<RigidBody>(box)->velocity);
    world.despawn_many(std::array{slope, box});
    return speed;
  };
  EXPECT_NEAR(speed_after_a_second(0.5F, 0.3F), gravity * (math::sin(0.5) - 0.3 * math::cos(0.5)),
              0.02);
  // It holds while the tangent of the slope, 0.546, is below the friction.
  EXPECT_LT(speed_after_a_second(0.5F, 0.56F), 1e-3);
  EXPECT_GT(speed_after_a_second(0.5F, 0.53F), 0.1);
}

TEST_F(Forces, ABounceIsAsHighAsTheFormulaSays) {
  add_ground(world);
  const Entity ball =
      add_body(world, {{0, 5.5F, 0}}, {}, {.shape = ColliderShape::sphere, .restitution = 0.8F});
  run(70);
  float top = 0;
  for (int tick = 0; tick < 70; ++tick) {
    run(1);
    top = std::max(top, position(ball).y - 0.5F);
  }
  EXPECT_NEAR(top, 5 * 0.8 * 0.8, 0.15);
}

TEST_F(Forces, ASmallContinuousBodyAt500MetresASecondStopsAtAWallOf1Centimetre) {
  add_fixed(world, {{20, 0, 0}}, {.half_extents = {0.005F, 5, 5}});
  const Entity bullet = add_body(
      world, {}, {.mass = 0.01F, .velocity = {500, 0, 0}, .continuous = true, .gravity_scale = 0},
      {.shape = ColliderShape::sphere, .radius = 0.005F});
  run(30);
  EXPECT_NEAR(position(bullet).x, 19.99, 0.01);
  ASSERT_EQ(collisions.size(), 1U);
  EXPECT_NEAR(collisions[0].impulse, 5, 0.01);
}

}  // namespace
}  // namespace orrery::test
