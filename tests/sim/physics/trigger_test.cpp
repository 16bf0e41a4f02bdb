#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

using Triggers = Physics;
using Entered = std::vector<TriggerEntered>;
using Exited = std::vector<TriggerExited>;

const Collider zone = {.half_extents = {1, 1, 1}, .trigger = true};

TEST_F(Triggers, ABodyEntersAndLeavesUnhindered) {
  const Entity trigger = add_fixed(world, {}, zone);
  const Entity crate = add_body(world, {{0, 3, 0}});
  run(40);
  EXPECT_EQ(entered, (Entered{{trigger, crate}}));
  EXPECT_TRUE(exited.empty());
  run(20);
  EXPECT_EQ(exited, (Exited{{trigger, crate}}));
  EXPECT_NEAR(world.get<RigidBody>(crate)->velocity.y, -gravity, 1e-3);
  EXPECT_TRUE(collisions.empty());
}

TEST_F(Triggers, ItIsTheShapeThatCountsNotItsBounds) {
  add_fixed(world, {}, {.shape = ColliderShape::sphere, .radius = 1, .trigger = true});
  add_body(world, {{1.3F, 3, 1.3F}});
  run(60);
  EXPECT_TRUE(entered.empty());
}

TEST_F(Triggers, ABodyThatFallsAsleepHasNotLeft) {
  add_ground(world);
  const Entity trigger = add_fixed(world, {}, zone);
  add_fixed(world, {}, zone);
  const Entity crate = add_body(world, {{0, 0.5F, 0}});
  run(120);
  ASSERT_TRUE(all_asleep());
  world.edit<RigidBody>(crate)->velocity.y = 1;
  run(120);
  ASSERT_EQ(entered.size(), 2U) << "it sees neither the ground nor the other trigger";
  EXPECT_EQ(entered[0], (TriggerEntered{trigger, crate}));
  EXPECT_TRUE(exited.empty());
}

TEST_F(Triggers, DespawningEitherEntityIsAnExit) {
  const Entity trigger = add_fixed(world, {}, zone);
  const Entity first = add_body(world, {{0.6F, 0, 0}}, {.gravity_scale = 0});
  const Entity second = add_body(world, {{-0.6F, 0, 0}}, {.motion = Motion::kinematic});
  run(60);
  EXPECT_EQ(entered, (Entered{{trigger, first}, {trigger, second}}));
  world.despawn(first);
  run(1);
  EXPECT_EQ(exited, (Exited{{trigger, first}}));
  world.despawn(trigger);
  world.despawn(second);
  run(1);
  EXPECT_EQ(exited, (Exited{{trigger, first}, {trigger, second}}));
}

TEST_F(Triggers, OneThatIsMovedEachTickFindsSleepersAndLetsThemSleep) {
  add_ground(world);
  const Entity trigger = add_fixed(world, {{-5, 0, 0}}, zone);
  const Entity crate = add_body(world, {{0, 0.5F, 0}});
  run(60);
  const Vec3 resting = position(crate);
  for (int tick = 0; tick < 100; ++tick) {
    world.edit<Transform>(trigger)->position.x += 0.1F;
    run(1);
  }
  EXPECT_EQ(entered, (Entered{{trigger, crate}}));
  EXPECT_EQ(exited, (Exited{{trigger, crate}}));
  EXPECT_EQ(position(crate), resting);
}

TEST_F(Triggers, ResizingOneSendsOnlyWhatChanged) {
  const Entity trigger = add_fixed(world, {}, zone);
  const Entity inner = add_body(world, {}, {.gravity_scale = 0});
  const Entity outer = add_body(world, {{3, 0, 0}}, {.gravity_scale = 0});
  run(60);
  world.edit<Transform>(trigger)->scale = {3, 1, 1};
  run(1);
  EXPECT_EQ(entered, (Entered{{trigger, inner}, {trigger, outer}}));
  EXPECT_TRUE(exited.empty());
}

TEST_F(Triggers, ACharacterIsSeenWhileItWalksAndWhileItStands) {
  add_ground(world);
  const Entity trigger = add_fixed(world, {{3, 1, 0}}, zone);
  const Entity hero = add_character(world, {}, {.move = {3, 0, 0}});
  run(60);
  world.edit<Character>(hero)->move = {};
  run(120);
  EXPECT_EQ(entered, (Entered{{trigger, hero}}));
  EXPECT_TRUE(exited.empty());
  world.edit<Character>(hero)->move = {3, 0, 0};
  run(60);
  EXPECT_EQ(exited, (Exited{{trigger, hero}}));
}

}  // namespace
}  // namespace orrery::test
