#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

class Characters : public Physics {
 protected:
  Character& control() { return *world.edit<Character>(hero); }
  [[nodiscard]] Character state() const { return *world.get<Character>(hero); }

  /// It rises along X from x = 2.
  void add_ramp(float angle) {
    add_fixed(world, {{2, 0, 0}, Quat::from_axis_angle({0, 0, 1}, angle)},
              {.half_extents = {10, 0.5F, 3}, .offset = {10, -0.5F, 0}});
  }

  /// The greatest height that its feet reach.
  float run_to_peak(int ticks) {
    float peak = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      run(1);
      peak = std::max(peak, position(hero).y);
    }
    return peak;
  }

  Entity ground = add_ground(world);
  Entity hero = add_character(world, {});
};

TEST_F(Characters, ItFallsLandsOnItsFeetAndThenWritesNothing) {
  world.edit<Transform>(hero)->position.y = 3;
  run(30);
  EXPECT_NEAR(position(hero).y, 3 - gravity / 8, 1e-3);
  EXPECT_FALSE(state().grounded);
  run(60);
  EXPECT_TRUE(near(position(hero), {}, 2e-3F));
  EXPECT_TRUE(state().grounded);
  EXPECT_EQ(state().velocity, Vec3());
  EXPECT_TRUE(all_asleep());
  ASSERT_EQ(collisions.size(), 1U);
  EXPECT_EQ(std::pair(collisions[0].a, collisions[0].b), std::pair(ground, hero));
  EXPECT_TRUE(near(collisions[0].normal, {0, 1, 0}, 1e-3F));
}

TEST_F(Characters, ItWalksAtItsSpeedWhileTheGameTurnsIt) {
  control().move = {3, 9, -4};
  Quat facing;
  for (int tick = 0; tick < 60; ++tick) {
    facing = Quat::from_axis_angle({1, 1, 0}, static_cast<float>(tick));
    world.edit<Transform>(hero)->rotation = facing;
    run(1);
    ASSERT_TRUE(state().grounded);
  }
  EXPECT_TRUE(near(position(hero), {3, 0, -4}, 0.01F));
  EXPECT_TRUE(near(state().velocity, {3, 0, -4}, 0.01F));
  EXPECT_EQ(world.get<Transform>(hero)->rotation, facing);
}

TEST_F(Characters, ItSlidesAlongAWall) {
  add_fixed(world, {{2.5F, 2, 0}}, {.half_extents = {0.5F, 2, 20}});
  control().move = {3, 0, 1};
  run(120);
  EXPECT_TRUE(near(position(hero), {2 - 0.35F, 0, 2}, 0.04F));
  EXPECT_TRUE(near(state().velocity, {0, 0, 1}, 0.02F));
  EXPECT_EQ(collisions.size(), 2U) << "one with the ground, and one with the wall";
}

TEST_F(Characters, ItClimbsALowStepButNotAHighOne) {
  add_fixed(world, {{7, 0, 0}}, {.half_extents = {5, 0.3F, 3}});
  add_fixed(world, {{7, 0, 0}}, {.half_extents = {2, 0.8F, 3}});
  control().move = {3, 0, 0};
  run(180);
  EXPECT_TRUE(near(position(hero), {5 - 0.35F, 0.3F, 0}, 0.04F));
  control().move = {-3, 0, 0};
  run(120);
  EXPECT_NEAR(position(hero).y, 0, 2e-3);
  EXPECT_LT(position(hero).x, -1);
}

TEST_F(Characters, ItWalksUpAndDownASlopeAndStandsOnIt) {
  add_ramp(0.5F);
  control().move = {3, 0, 0};
  run(120);
  EXPECT_GT(position(hero).y, 1.5F);
  control().move = {};
  run(1);
  const Vec3 stopped = position(hero);
  run(120);
  EXPECT_TRUE(near(position(hero), stopped, 1e-3F));
  control().move = {-3, 0, 0};
  for (int tick = 0; tick < 120; ++tick) {
    run(1);
    ASSERT_TRUE(state().grounded) << tick;
  }
  EXPECT_NEAR(position(hero).y, 0, 2e-3);
}

TEST_F(Characters, ItCannotClimbASteepSlopeAndSlidesDownIt) {
  add_ramp(1.1F);
  control().move = {3, 0, 0};
  EXPECT_LT(run_to_peak(180), 0.1F);
  control().move = {};
  world.edit<Transform>(hero)->position = {3, 3, 0};
  run(180);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
}

TEST_F(Characters, AJumpIsAsHighAsTheFormulaSays) {
  control().jump = true;
  run(1);
  EXPECT_FALSE(state().jump);
  EXPECT_FALSE(state().grounded);
  control().jump = true;  // In the air, it is dropped.
  EXPECT_NEAR(run_to_peak(70), 5 * 5 / (2 * gravity), 0.01);
  EXPECT_TRUE(state().grounded);
  EXPECT_LT(run_to_peak(30), 0.01F);
}

TEST_F(Characters, ItCrouchesUnderABeamAndRisesOnlyBeyondIt) {
  control().move = {2, 0, 0};
  add_fixed(world, {{3, 1.7F, 0}}, {.half_extents = {1, 0.5F, 5}});
  run(90);
  EXPECT_LT(position(hero).x, 1.8);
  world.edit<Character>(hero)->crouch = true;
  EXPECT_TRUE(fork_tracks(40));
  world.edit<Character>(hero)->crouch = false;
  EXPECT_TRUE(fork_tracks(10));
  EXPECT_TRUE(world.get<Character>(hero)->crouched);
  EXPECT_TRUE(fork_tracks(60));
  EXPECT_FALSE(world.get<Character>(hero)->crouched);
  EXPECT_NEAR(height_at(position(hero).x, 0), 1.8, 0.01);
  EXPECT_TRUE(world.get<Character>(hero)->grounded);
}

TEST_F(Characters, ADynamicLiftRaisesItAndBearsItsWeight) {
  const Entity lift = add_body(world, {{0, 1, 0}}, {.mass = 100}, {.half_extents = {2, 0.1F, 2}});
  world.add(lift, Joint{.type = JointType::slider, .motor_speed = 1, .motor_force = 9000});
  world.edit<Transform>(hero)->position.y = 1.1F;
  EXPECT_TRUE(fork_tracks(120));
  EXPECT_NEAR(position(lift).y, 3, 0.05);
  EXPECT_NEAR(position(hero).y, position(lift).y + 0.1, 0.03);
  EXPECT_EQ(state().ground, lift);
  EXPECT_NEAR(world.get<Joint>(lift)->force, 170 * gravity, 20);
}

TEST_F(Characters, ACeilingEndsAJump) {
  add_fixed(world, {{0, 2.6F, 0}});
  control().jump = true;
  EXPECT_NEAR(run_to_peak(25), 0.3, 0.05);
  EXPECT_TRUE(state().grounded);
}

TEST_F(Characters, SettingItsVelocityThrowsIt) {
  run(5);
  control().velocity.y = 10;
  EXPECT_NEAR(run_to_peak(90), 10 * 10 / (2 * gravity), 0.01);
}

TEST_F(Characters, ItPushesACrateButNotOneThatIsTooHeavy) {
  const Entity light = add_body(world, {{2, 0.5F, 0}}, {.mass = 20});
  const Entity heavy = add_body(world, {{2, 0.5F, 5}}, {.mass = 2000});
  const Entity other = add_character(world, {0, 0, 5});
  run(60);
  control().move = world.edit<Character>(other)->move = {2, 0, 0};
  run(180);
  EXPECT_GT(position(light).x, 5);
  EXPECT_NEAR(position(light).y, 0.5, 0.05);
  EXPECT_NEAR(position(heavy).x, 2, 0.02);
  EXPECT_LT(position(other).x, 1.2F);
  EXPECT_TRUE(std::ranges::any_of(
      collisions, [&](const Collision& hit) { return hit.a == hero && hit.b == light; }));
}

TEST_F(Characters, ItBlocksAFallingBodyAndOtherCharacters) {
  const Entity crate = add_body(world, {{0, 3, 0}});
  const Entity other = add_character(world, {-2, 0, 0}, {.height = 1.5F, .move = {1, 0, 0}});
  run(35);
  EXPECT_NEAR(position(crate).y, 2.3, 0.06);
  run(90);
  EXPECT_NEAR(position(hero).x - position(other).x, 0.72, 0.05);
}

TEST_F(Characters, SettingItsTransformTeleportsIt) {
  add_fixed(world, {{5, 2, 0}}, {.half_extents = {0.5F, 2, 20}});
  run(5);
  world.edit<Transform>(hero)->position = {10, 0, 0};
  run(1);
  EXPECT_TRUE(near(position(hero), {10, 0, 0}, 2e-3F));
  EXPECT_TRUE(near(state().velocity, {}, 1e-3F));
}

TEST_F(Characters, APlatformCarriesIt) {
  const Entity lift =
      add_body(world, {{0, 2, 0}}, {.motion = Motion::kinematic}, {.half_extents = {1, 0.5F, 1}});
  world.edit<Transform>(hero)->position.y = 2.5F;
  run(5);
  for (int tick = 0; tick < 120; ++tick) {
    world.edit<Transform>(lift)->position += Vec3{2, 1, 0} * tick_seconds;
    run(1);
    ASSERT_TRUE(state().grounded) << tick;
  }
  EXPECT_NEAR(run_to_peak(30), 4.5, 0.03);
  EXPECT_TRUE(near(position(hero), {4, 4.5F, 0}, 0.05F));
}

}  // namespace
}  // namespace orrery::test
