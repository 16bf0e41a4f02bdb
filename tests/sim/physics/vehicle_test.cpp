#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {
namespace {

class Vehicles : public Physics {
 protected:
  Vehicles() { run(120); }
  Vehicle& controls() { return *world.edit<Vehicle>(car); }
  const Vehicle& state() { return *world.get<Vehicle>(car); }

  Entity ground = add_fixed(world, {{0, -0.5F, 0}}, {.half_extents = {2000, 0.5F, 2000}});
  Entity car = add_car(world, {0, 1, 0});
};

TEST_F(Vehicles, ItSettlesOnItsSpringsAndSleeps) {
  run(120);
  EXPECT_TRUE(all_asleep());
  EXPECT_EQ(state().grounded_wheels, 4U);
  // Between fully pressed, at 0.55 m, and hanging free.
  EXPECT_NEAR(position(car).y, 0.7, 0.1);
  EXPECT_TRUE(collisions.empty());
  EXPECT_TRUE(fork_tracks(10));
}

TEST_F(Vehicles, ItDrivesForwardThroughItsGearsAndBrakesToAStop) {
  controls().throttle = 1;
  run(900);
  EXPECT_GE(state().gear, 3);
  EXPECT_GT(state().speed, 25);
  EXPECT_LT(position(car).z, -200);
  EXPECT_NEAR(position(car).x, 0, 2);
  controls().throttle = 0;
  controls().brake = 1;
  run(400);
  EXPECT_NEAR(state().speed, 0, 0.05);
}

TEST_F(Vehicles, ItTurnsOnTheCircleOfItsWheelbaseAndReverses) {
  controls().steer = 0.5F;
  controls().throttle = 0.1F;
  run(180);
  const float radius = state().speed / -world.get<RigidBody>(car)->angular_velocity.y;
  EXPECT_NEAR(radius, 2.6 / math::tan(0.3), 1.2);
  EXPECT_GT(position(car).x, 0.3);
  controls().throttle = -0.5F;
  run(300);
  EXPECT_EQ(state().gear, -1);
  EXPECT_LT(state().speed, -1);
}

TEST_F(Vehicles, AManualGearboxStaysInItsGear) {
  controls().automatic = false;
  controls().throttle = 1;
  run(60);
  EXPECT_NEAR(state().speed, 0, 0.01);
  controls().gear = 1;
  run(900);
  EXPECT_EQ(state().gear, 1);
  EXPECT_NEAR(state().speed, 6000 * 2 * math::pi / 60 / 2.7 / 3.4 * 0.35, 1);
}

TEST_F(Vehicles, ItsWheelsAreShownRollingAndSteering) {
  const Entity shown = world.spawn(Transform{.scale = {2, 2, 2}});
  must(set_parent(world, shown, car));
  controls().wheels.edit()[0].visual = shown;
  controls().steer = 1;
  run(2);
  const Transform at = *world.get<Transform>(shown);
  EXPECT_NEAR(position(shown).y, 0.35, 0.01);
  EXPECT_TRUE(near(at.rotation * Vec3{1, 0, 0}, {math::cos(0.6F), 0, math::sin(0.6F)}, 1e-3F));
  EXPECT_EQ(at.scale.x, 2);
}

TEST_F(Vehicles, ItCanBeRetunedAndMadeKinematicOnTheMove) {
  controls().throttle = 1;
  run(120);
  const float speed = state().speed;
  const float rpm = state().rpm;
  controls().gears = {2.7F};
  world.edit<RigidBody>(car)->mass = 1300;
  EXPECT_TRUE(fork_tracks(2));
  EXPECT_GT(state().speed, speed);
  EXPECT_NEAR(state().rpm, rpm, 300);
  world.edit<RigidBody>(car)->motion = Motion::kinematic;
  EXPECT_TRUE(fork_tracks(10));
  world.edit<RigidBody>(car)->motion = Motion::dynamic;
  EXPECT_TRUE(fork_tracks(60));
  EXPECT_EQ(state().grounded_wheels, 4U);
}

TEST_F(Vehicles, AForkAfterAJointBrokeWithTheCarMovingTracksItsParentForAThousandTicks) {
  // A trailer on a rope that snaps, and three hanging weights whose order in Jolt that shuffles.
  const Entity trailer = add_body(world, {{0, 0.5F, 5}}, {.mass = 3000});
  world.add(trailer, Joint{.type = JointType::distance,
                           .other = car,
                           .limited = true,
                           .min = 0,
                           .max = 9,
                           .break_force = 20'000});
  Entity above;
  for (const float y : {4.0F, 2.5F, 1.0F}) {
    const Entity link = add_body(world, {{0.3F, y, -30}}, {.mass = 40});
    world.add(link, Joint{.type = JointType::ball, .other = above, .anchor = {0, 0.75F, 0}});
    above = link;
  }
  controls().throttle = 1;
  while (broken.empty()) {
    run(1);
    ASSERT_LT(world.tick(), 600U);
  }
  run(20);
  ASSERT_GT(state().speed, 1);
  EXPECT_TRUE(fork_tracks(1000));
  EXPECT_TRUE(
      std::ranges::any_of(collisions, [&](const Collision& hit) { return hit.b == above; }));
}

TEST_F(Vehicles, OneThatCannotBeIsRefusedByName) {
  const auto spoilt = [&](const std::function<void(Vehicle&)>& spoil) {
    return [this, spoil] {
      spoil(controls());
      return car;
    };
  };
  EXPECT_TRUE(refuses(spoilt([](Vehicle& v) { v.wheels.edit()[0].radius = 0; }), "Wheel.radius"));
  EXPECT_TRUE(refuses(spoilt([](Vehicle& v) { v.wheels = {Wheel()}; }), "driven"));
  EXPECT_TRUE(refuses(spoilt([](Vehicle& v) { v.gears = {}; }), "0 gears"));
  EXPECT_TRUE(refuses(spoilt([](Vehicle& v) { v.throttle = 2; }), "Vehicle.throttle"));
  EXPECT_TRUE(refuses(spoilt([](Vehicle& v) { v.automatic = false, v.gear = 6; }), "no gear 6"));
  EXPECT_TRUE(refuses(spoilt([&](Vehicle&) { world.remove<Collider>(car); }), "no Collider"));
}

}  // namespace
}  // namespace orrery::test
