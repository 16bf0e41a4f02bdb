#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

using Bodies = Physics;

const Collider ball = {.shape = ColliderShape::sphere};
const Collider pill = {.shape = ColliderShape::capsule, .radius = 0.25F, .height = 1.5F};
constexpr RigidBody kinematic = {.motion = Motion::kinematic};

TEST_F(Bodies, FreeFallAgreesWithTheFormula) {
  const Entity crate = add_body(world, {{0, 100, 0}}, {.velocity = {3, 0, 0}});
  const Entity slow = add_body(world, {{0, 100, 9}}, {.gravity_scale = 0.5F});
  run(120);
  // Each step moves by the velocity at its end, which adds half a tick to one factor of g t² / 2.
  const float drop = gravity * 2 * (2 + tick_seconds) / 2;
  EXPECT_TRUE(near(position(crate), {6, 100 - drop, 0}, 1e-3F));
  EXPECT_TRUE(near(world.get<RigidBody>(crate)->velocity, {3, -2 * gravity, 0}, 1e-3F));
  EXPECT_TRUE(near(position(slow), {0, 100 - drop / 2, 9}, 1e-3F));
}

TEST_F(Bodies, OneWithNoColliderFallsAndTouchesNothing) {
  add_ground(world);
  const Entity ghost = world.spawn(Transform{{0, 1, 0}}, RigidBody{.angular_velocity = {0, 1, 0}});
  run(60);
  EXPECT_NEAR(position(ghost).y, -3.987F, 1e-2);
  EXPECT_GT(world.get<Transform>(ghost)->rotation.y, 0.4F);
  EXPECT_TRUE(collisions.empty());
}

TEST_F(Bodies, EachShapeComesToRestAtItsHeightAndSleeps) {
  add_ground(world);
  const std::vector<std::pair<Entity, float>> expected = {
      {add_body(world, {{0, 3, 0}}), 0.5F},
      {add_body(world, {{3, 3, 0}}, {}, ball), 0.5F},
      {add_body(world, {{6, 0.8F, 0}}, {}, pill), 0.75F},
      {add_body(world, {{9, 3, 0}, Quat::from_axis_angle({0, 0, 1}, math::pi_f / 2)}, {}, pill),
       0.25F},
      {add_body(world, {{12, 0.1F, 0}}, {}, {.half_extents = {1, 0.01F, 1}}), 0.01F},
      {add_body(world, {{15, 3, 0}}, {}, {.offset = {0, -1, 0}}), 1.5F}};
  EXPECT_FALSE(all_asleep());
  run(240);
  for (const auto& [entity, height] : expected) {
    EXPECT_NEAR(position(entity).y, height, 0.006) << entity;
    EXPECT_EQ(world.get<RigidBody>(entity)->velocity, Vec3());
  }
  EXPECT_TRUE(all_asleep());
}

TEST_F(Bodies, ScaleStretchesAndMirrorsACollider) {
  add_ground(world);
  const std::vector<std::pair<Entity, float>> expected = {
      {add_body(world, {{0, 3, 0}, {}, {1, -3, 1}}), 1.5F},
      {add_body(world, {{5, 3, 0}, {}, {3, 1, 2}}, {}, ball), 1.5F},
      {add_body(world, {{10, 1.55F, 0}, {}, {1, 2, 1}}, {}, pill), 1.5F},
      {add_body(world, {{15, 3, 0}, {}, {8, 1, 1}}, {}, pill), 2},
      {add_body(world, {{20, 3, 0}, {}, {1, -2, 1}}, {}, {.offset = {0, 0.5F, 0}}), 2}};
  run(120);
  for (const auto& [entity, height] : expected) {
    EXPECT_NEAR(position(entity).y, height, 0.006) << entity;
  }
  EXPECT_EQ(world.get<Transform>(expected[0].first)->scale, (Vec3{1, -3, 1}));
}

TEST_F(Bodies, RestitutionAndFrictionAgreeWithTheFormulas) {
  add_ground(world);
  const Entity bouncer =
      add_body(world, {{0, 4.5F, 0}}, {}, {.shape = ColliderShape::sphere, .restitution = 0.5F});
  const Entity slider = add_body(world, {{0, 0.5F, 5}}, {.velocity = {5, 0, 0}});
  run(60);
  float highest = 0;
  for (int tick = 0; tick < 60; ++tick) {
    run(1);
    highest = std::max(highest, position(bouncer).y - 0.5F);
  }
  EXPECT_NEAR(highest, 4 * 0.5 * 0.5, 0.15);
  EXPECT_NEAR(position(slider).x, 5 * 5 / (2 * 0.5 * gravity), 0.1);
}

TEST_F(Bodies, AMarbleRollsLikeASolidSphere) {
  add_ground(world);
  const Entity marble = add_body(world, {{0, 0.01F, 0}},
                                 {.mass = 0.005F, .velocity = {0.7F, 0, 0}, .angular_damping = 0},
                                 {.shape = ColliderShape::sphere, .radius = 0.01F});
  run(30);
  EXPECT_NEAR(world.get<RigidBody>(marble)->velocity.x, 0.7 * 5 / 7, 0.02);
}

TEST_F(Bodies, OnlyAContinuousBodyStopsAtAThinWall) {
  const Entity wall = add_fixed(world, {{20, 0, 0}}, {.half_extents = {0.005F, 10, 10}});
  const Collider pellet = {.shape = ColliderShape::sphere, .radius = 0.02F};
  const Entity swept = add_body(world, {}, {.velocity = {900, 0, 0}, .continuous = true}, pellet);
  const Entity plain = add_body(world, {{0, 0, 2}}, {.velocity = {900, 0, 0}}, pellet);
  run(10);
  EXPECT_NEAR(position(swept).x, 19.975, 0.02);
  EXPECT_NEAR(position(plain).x, 150, 0.01);
  ASSERT_EQ(collisions.size(), 1U);
  EXPECT_EQ(std::pair(collisions[0].a, collisions[0].b), std::pair(wall, swept));
}

TEST_F(Bodies, AKinematicBodyMovesByItsVelocityAndPushes) {
  add_ground(world);
  const Entity crate = add_body(world, {{2, 0.5F, 0}});
  const Entity plough =
      add_body(world, {{0, 0.5F, 0}}, {.motion = Motion::kinematic, .velocity = {1, 0, 0}});
  const Entity snail =
      add_body(world, {{0, 5, 0}}, {.motion = Motion::kinematic, .velocity = {0.01F, 0, 0}});
  run(240);
  EXPECT_TRUE(near(position(plough), {4, 0.5F, 0}, 1e-3F));
  EXPECT_NEAR(position(crate).x, 5, 0.03);
  EXPECT_NEAR(position(snail).x, 0.04, 1e-4);
}

TEST_F(Bodies, AKinematicBodyMovedByItsTransformCarriesThings) {
  const Entity tray = add_body(world, {}, kinematic, {.half_extents = {3, 0.5F, 3}});
  const Entity crate = add_body(world, {{0, 1, 0}});
  run(60);
  for (int tick = 1; tick <= 120; ++tick) {
    world.edit<Transform>(tray)->position.x = static_cast<float>(tick) / 60;
    run(1);
  }
  EXPECT_NEAR(position(crate).x, 1.9, 0.05);
  run(90);
  EXPECT_EQ(position(tray), (Vec3{2, 0, 0}));
  EXPECT_EQ(world.get<RigidBody>(tray)->velocity, Vec3());
  EXPECT_TRUE(all_asleep());
}

TEST_F(Bodies, AKinematicBodyThatTeleportsThrowsNothing) {
  const Entity tray = add_body(world, {}, kinematic, {.half_extents = {3, 0.5F, 3}});
  const Entity crate = add_body(world, {{0, 1, 0}});
  run(60);
  world.edit<Transform>(tray)->position.y = 20;
  mark_teleport(world, tray);
  run(30);
  EXPECT_LT(position(crate).y, 0);
}

TEST_F(Bodies, UnderATurnedScaledAndMirroredParentABodyFallsInTheWorld) {
  add_ground(world);
  const Entity parent = world.spawn(
      Transform{{5, 4, 0}, Quat::from_axis_angle({0, 0, 1}, math::pi_f / 2), {2, -2, 2}});
  const Entity crate = add_body(world, {{0, 1, 0}}, {.angular_velocity = {0, 1, 0}});
  const Entity twin = add_body(world, {{7, 4, 9}, {}, {2, 2, 2}}, {.angular_velocity = {0, 1, 0}});
  must(set_parent(world, crate, parent));
  run(180);
  EXPECT_TRUE(near(position(crate), {7, 1, 0}, 0.03F));
  EXPECT_TRUE(near(world_matrix(world, crate).z, world_matrix(world, twin).z, 0.05F));
  EXPECT_TRUE(all_asleep());
}

TEST_F(Bodies, CollidersAndBodiesFollowAParentThatIsMoved) {
  add_ground(world);
  const Entity group = world.spawn(Transform());
  const Entity shelf = add_fixed(world, {{0, 3, 0}});
  const Entity carried = add_body(world, {{0, 0.5F, 5}});
  must(set_parent(world, shelf, group));
  must(set_parent(world, carried, group));
  const Entity dropped = add_body(world, {{0, 4, 0}});
  run(60);
  world.edit<Transform>(group)->position.x = 10;
  const Entity caught = add_body(world, {{10, 5, 0}});
  run(120);
  EXPECT_TRUE(near(position(dropped), {0, 0.5F, 0}, 0.03F));
  EXPECT_TRUE(near(position(caught), {10, 4, 0}, 0.03F));
  EXPECT_TRUE(near(position(carried), {10, 0.5F, 5}, 0.03F));
}

TEST_F(Bodies, ADynamicChildStaysPutWhileTheStepMovesItsParent) {
  add_ground(world);
  const Entity child = add_body(world, {{5, 0.5F, 0}});
  const Entity parent =
      add_body(world, {{0, 0, 0}},
               {.velocity = {0, 1, 0}, .angular_velocity = {0, 1, 0}, .gravity_scale = 0},
               {.offset = {0, 2, 0}});
  must(set_parent(world, child, parent));
  run(180);
  EXPECT_NEAR(position(parent).y, 3, 1e-3);
  EXPECT_TRUE(near(position(child), {5, 0.5F, 0}, 0.01F));
}

TEST_F(Bodies, ACollisionIsSentOnceAlsoThroughSleepAndEdits) {
  const Entity ground = add_ground(world);
  const Entity crate = add_body(world, {{2, 0.7F, 3}});
  run(90);
  ASSERT_EQ(collisions.size(), 1U);
  EXPECT_EQ(std::pair(collisions[0].a, collisions[0].b), std::pair(ground, crate));
  EXPECT_TRUE(near(collisions[0].point, {2, 0, 3}, 0.04F));
  EXPECT_TRUE(near(collisions[0].normal, {0, 1, 0}, 1e-3F));

  ASSERT_TRUE(all_asleep());
  world.edit<RigidBody>(crate)->velocity.x = 1;
  run(5);
  world.edit<Collider>(crate)->friction = 1;
  run(90);
  EXPECT_EQ(collisions.size(), 1U);

  world.edit<Transform>(crate)->position.y = 1;
  run(60);
  EXPECT_EQ(collisions.size(), 2U);
}

TEST_F(Bodies, AnImpulseChangesVelocityByItselfOverTheMass) {
  world.add(add_ground(world), Identity{"ground", "Ground"});
  const Entity crate = add_body(world, {{0, 0.5F, 0}}, {.mass = 2});
  world.add(crate, Identity{"crate", "Crate"});
  run(60);
  const std::string_view example =
      must(physics_registry()->command("physics.impulse"))->info.example;
  must(call("physics.impulse", example));
  run(1);
  EXPECT_NEAR(world.get<RigidBody>(crate)->velocity.y, 2.5 - gravity * tick_seconds, 1e-4);

  must(call("physics.impulse", R"({"entity": "Crate", "impulse": [1e12, 0, 0]})"));
  EXPECT_NEAR(world.get<RigidBody>(crate)->velocity.x, max_speed, 0.01);
  EXPECT_TRUE(fails(call("physics.impulse", R"({"entity": "Ground", "impulse": [0, 1, 0]})"),
                    "not_dynamic", {"Ground"}));
}

}  // namespace
}  // namespace orrery::test
