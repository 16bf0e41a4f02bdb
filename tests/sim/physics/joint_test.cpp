#include <orrery/sim/physics/forces.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test::joints {
namespace {

using enum JointType;

class Joints : public Physics {
 protected:
  Entity hang(Vec3 place, const Joint& joint, RigidBody body = {}, const Collider& collider = {}) {
    body.angular_damping = 0;
    const Entity entity = add_body(world, {place}, body, collider);
    world.add(entity, joint);
    return entity;
  }
  const Joint& joint_of(Entity entity) { return *world.get<Joint>(entity); }

  /// The mean time between rising crossings of zero.
  float period_of(const std::function<float()>& value, int ticks) {
    std::vector<float> crossings;
    for (int tick = 0; tick < ticks; ++tick) {
      const float before = value();
      run(1);
      if (before < 0 && value() >= 0) {
        crossings.push_back((float(tick) + before / (before - value())) * tick_seconds);
      }
    }
    EXPECT_GE(crossings.size(), 3U);
    return (crossings.back() - crossings.front()) / float(crossings.size() - 1);
  }
};

TEST_F(Joints, APendulumHasThePeriodOfTheFormula) {
  const Vec3 bob = Vec3{math::sin(0.1F), -math::cos(0.1F), 0} * 2;
  const Collider small = {.shape = ColliderShape::sphere, .radius = 0.02F};
  for (const Joint& joint : {Joint{.type = distance}, Joint{.type = ball, .anchor = -bob},
                             Joint{.type = hinge, .anchor = -bob, .axis = {0, 0, 1}}}) {
    const Entity entity = hang(bob, joint, {.can_sleep = false}, small);
    EXPECT_NEAR(period_of([&] { return position(entity).x; }, 900),
                2 * math::pi * math::sqrt(2 / gravity), 0.005);
    EXPECT_NEAR(length(position(entity)), 2, 0.002);
    EXPECT_NEAR(joint_of(entity).force, gravity, 0.2);
    world.despawn(entity);
  }
}

TEST_F(Joints, AFixedJointHoldsALoadAndReportsIt) {
  const Entity post = add_fixed(world, {});
  const Entity arm = hang({2, 0, 0}, {.other = post, .anchor = {-2, 0, 0}}, {.mass = 10});
  run(25);
  EXPECT_TRUE(near(position(arm), {2, 0, 0}, 0.01F));
  EXPECT_NEAR(joint_of(arm).force, 10 * gravity, 3);
  EXPECT_NEAR(joint_of(arm).torque, 20 * gravity, 6);
}

TEST_F(Joints, LimitsNeedNotLieAroundZero) {
  const Entity door = hang({}, {.type = hinge,
                                .anchor = {-1, 0, 0},
                                .limited = true,
                                .min = 0.5F,
                                .max = 2,
                                .motor_speed = 3,
                                .motor_force = 50,
                                .position = 1});
  const Entity lift =
      hang({9, 0, 0}, {.type = slider, .limited = true, .min = -3, .max = -1, .position = -1});
  run(120);
  EXPECT_NEAR(joint_of(door).position, 2, 0.01);
  // It has turned by 1, anticlockwise about Y.
  EXPECT_TRUE(near(position(door), {math::cos(1.0F) - 1, 0, -math::sin(1.0F)}, 0.02F));
  EXPECT_NEAR(joint_of(lift).position, -3, 0.01);
  EXPECT_TRUE(near(position(lift), {9, -2, 0}, 0.01F));

  world.edit<Joint>(door)->motor_speed = -3;
  world.edit<Joint>(lift)->min = -5;
  run(120);
  EXPECT_NEAR(joint_of(door).position, 0.5, 0.01);
  EXPECT_NEAR(position(lift).y, -4, 0.01);
}

TEST_F(Joints, AMotorReachesItsSpeedOnlyWithinItsForce) {
  const Entity strong =
      hang({}, {.type = slider, .motor_speed = 2, .motor_force = 150}, {.mass = 10});
  const Entity weak =
      hang({3, 0, 0}, {.type = slider, .motor_speed = 2, .motor_force = 50}, {.mass = 10});
  const Entity stuck = hang({6, 0, 0}, {.type = slider, .friction = 150}, {.mass = 10});
  const Entity top = hang({9, 0, 0}, {.type = ball, .motor_speed = 4, .motor_force = 10});
  run(60);
  EXPECT_NEAR(world.get<RigidBody>(strong)->velocity.y, 2, 1e-3);
  EXPECT_NEAR(world.get<RigidBody>(weak)->velocity.y, 5 - gravity, 1e-2);
  EXPECT_NEAR(position(stuck).y, 0, 1e-3);
  EXPECT_TRUE(near(world.get<RigidBody>(top)->angular_velocity, {0, 4, 0}, 1e-2F));
}

TEST_F(Joints, ASpringSwingsAtItsFrequencyAndSettlesAtItsTarget) {
  const RigidBody afloat = {.gravity_scale = 0, .can_sleep = false};
  const Entity bob =
      hang({}, {.type = slider, .spring_frequency = 0.5F, .spring_damping = 0, .spring_target = 1},
           afloat);
  const Entity flap =
      hang({3, 0, 0}, {.type = hinge, .spring_frequency = 2, .spring_target = -1}, afloat);
  const Entity cord =
      hang({6, 0, 0},
           {.type = distance, .other_anchor = {6, 1, 0}, .spring_frequency = 2, .spring_target = 3},
           afloat);
  EXPECT_NEAR(period_of([&] { return position(bob).y - 1; }, 500), 2, 0.01);
  EXPECT_NEAR(joint_of(flap).position, -1, 1e-3);
  EXPECT_NEAR(position(cord).y, -2, 1e-3);
}

TEST_F(Joints, ARopeHangsSlackAndABallStaysInItsCone) {
  const Entity weight =
      hang({}, {.type = distance, .other_anchor = {0, 1, 0}, .limited = true, .min = 0, .max = 4});
  const Entity limb =
      hang({9, 0, 0},
           {.type = ball, .anchor = {-1, 0, 0}, .axis = {1, 0, 0}, .limited = true, .swing = 0.4F});
  run(30);
  EXPECT_NEAR(world.get<RigidBody>(weight)->velocity.y, -gravity / 2, 1e-3);
  run(150);
  EXPECT_NEAR(position(weight).y, -3, 0.01);
  EXPECT_NEAR(joint_of(limb).position, 0.4, 0.02);
}

TEST_F(Joints, OneBreaksAboveItsForceAndCanBeMended) {
  const Entity hook = add_fixed(world, {{0, 3, 0}});
  const Entity load = hang({}, {.other = hook, .break_force = 105}, {.mass = 10});
  run(60);
  EXPECT_TRUE(broken.empty());
  world.edit<RigidBody>(load)->mass = 11;
  run(30);
  ASSERT_EQ(broken.size(), 1U);
  EXPECT_TRUE(broken[0].joint == load && broken[0].body == load && broken[0].other == hook);
  EXPECT_TRUE(joint_of(load).broken);
  const float height = position(load).y;
  EXPECT_LT(height, -1);

  *world.edit<Joint>(load) = {.other = hook};
  run(30);
  EXPECT_NEAR(position(load).y, height, 0.01);
}

TEST_F(Joints, OneBreaksWhenItsOtherBodyGoes) {
  const Entity hook = add_fixed(world, {{0, 3, 0}});
  const Entity load = hang({}, {.other = hook});
  run(60);
  ASSERT_TRUE(all_asleep());
  world.despawn(hook);
  EXPECT_TRUE(fork_tracks(30));
  EXPECT_EQ(broken.size(), 1U);
  EXPECT_LT(position(load).y, -1);
}

TEST_F(Joints, ChildrenGiveABodySeveralAndRemovingOneLetsItSwing) {
  const Entity sign = add_body(world, {});
  std::vector<Entity> chains;
  for (const float x : {-0.5F, 0.5F}) {
    chains.push_back(
        world.spawn(Transform{{x, 0.5F, 0}}, Joint{.type = distance, .other_anchor = {x, 2, 0}}));
    must(set_parent(world, chains.back(), sign));
  }
  run(60);
  ASSERT_TRUE(all_asleep());
  EXPECT_NEAR(joint_of(chains[0]).force, gravity / 2, 0.05);
  world.despawn(chains[1]);
  run(20);
  EXPECT_LT(position(sign).y, -0.1);
  EXPECT_TRUE(broken.empty());
}

TEST_F(Joints, ItsBodiesCollideOnlyIfAsked) {
  const Entity base = add_fixed(world, {});
  const Entity piston = hang({0, 2, 0}, {.type = slider, .other = base, .collide = true});
  run(90);
  EXPECT_NEAR(position(piston).y, 1, 0.01);
  world.edit<Joint>(piston)->collide = false;
  run(45);
  EXPECT_LT(position(piston).y, -1);
  EXPECT_EQ(ended.size(), 1U);
}

TEST_F(Joints, OneThatCannotBeIsRefusedByName) {
  const Entity gone = world.spawn(Transform());
  const Entity bare = world.spawn(Transform());
  const Entity flat = world.spawn(Collider2D());
  world.despawn(gone);
  const std::pair<Joint, std::string_view> cases[] = {
      {{.other = gone}, "is gone"},
      {{.other = bare}, "has no Collider"},
      {{.other = flat}, "has no Collider"},
      {{.axis = {}}, "axis cannot be zero"},
      {{.anchor = {std::numeric_limits<float>::quiet_NaN(), 0, 0}}, "Joint.anchor"},
      {{.limited = true}, "no limits"},
      {{.motor_force = 1}, "has no spring, motor"},
      {{.type = hinge, .limited = true, .min = 1, .max = 1}, "must be below"},
      {{.type = hinge, .limited = true, .min = -90, .max = 90}, "within pi"},
      {{.type = slider, .iterations = 0}, "Joint.iterations"}};
  for (const auto& [joint, words] : cases) {
    EXPECT_TRUE(refuses([&] { return hang({}, joint); }, words));
  }
  EXPECT_TRUE(refuses([&] { return world.spawn(Joint()); }, "no RigidBody"));
  EXPECT_TRUE(refuses(
      [&] {
        const Entity knot = hang({}, {});
        return world.edit<Joint>(knot)->other = knot;
      },
      "to itself"));
}

}  // namespace
}  // namespace orrery::test::joints
