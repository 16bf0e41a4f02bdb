#include <orrery/sim/physics/forces.hpp>
#include <tests/sim/physics/fixture.hpp>

namespace orrery::test::flat {
namespace {

using enum ColliderShape2D;

class Flat : public Physics {
 protected:
  Entity add_floor() { return world.spawn(Transform{{0, -0.5F, 0}}, Collider2D{.size = {100, 1}}); }
  Entity add(Vec3 place, const RigidBody2D& body = {}, const Collider2D& collider = {}) {
    return world.spawn(Transform{place}, body, collider);
  }
  Character2D& hero() { return *world.edit<Character2D>(runner); }
  Entity add_hero(Vec3 feet) { return runner = world.spawn(Transform{feet}, Character2D()); }

  Entity runner;
};

const SharedArray<Vec2>& cup() {
  static const SharedArray<Vec2> points = {{-2, 0},   {2, 0},     {2, 3},     {1.5F, 3},
                                           {1.5F, 1}, {-1.5F, 1}, {-1.5F, 3}, {-2, 3}};
  return points;
}

TEST_F(Flat, EachShapeRestsAtItsHeightAndKeepsItsZ) {
  add_floor();
  add_fixed(world, {{0, 2, 0}}, {.half_extents = {50, 0.1F, 50}});
  const std::pair<Collider2D, float> cases[] = {
      {{.size = {3, 0.4F}}, 0.2F},
      {{.shape = circle, .radius = 0.7F}, 0.7F},
      {{.shape = capsule, .radius = 0.3F, .angle = math::pi_f / 2}, 0.3F},
      {{.shape = polygon, .points = {{0, 1}, {1, -0.6F}, {-1, -0.6F}}}, 0.6F},
      {{.shape = polygon, .points = cup()}, 0}};
  std::vector<Entity> bodies;
  for (const auto& [collider, height] : cases) {
    bodies.push_back(add({6 * float(bodies.size()), 4, float(bodies.size()) * 7}, {}, collider));
  }
  const Entity in_the_cup = add({24, 9, -3});
  EXPECT_TRUE(fork_tracks(50));
  EXPECT_TRUE(fork_tracks(200));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    EXPECT_TRUE(near(position(bodies[i]), {6 * float(i), cases[i].second, float(i) * 7}, 0.03F))
        << i;
  }
  EXPECT_NEAR(position(in_the_cup).y, 1.5, 0.02);
  EXPECT_TRUE(
      std::ranges::all_of(collisions, [](const Collision& hit) { return hit.point.z == 0; }));
  EXPECT_TRUE(world.get<RigidBody2D>(in_the_cup)->sleeping);
}

TEST_F(Flat, BodiesThatStartDeepInEachOtherPartWithinThePlane) {
  const Entity a = add({}, {.gravity_scale = 0}, {.size = {20, 20}});
  const Entity b = add({0.1F, 0, 0}, {.gravity_scale = 0}, {.size = {20, 20}});
  run(240);
  EXPECT_NEAR(position(b).x - position(a).x, 20, 0.02);
}

TEST_F(Flat, MassAndInertiaAreThoseOfAPlate) {
  const auto mass = [&](const Collider2D& collider) {
    return must(mass_properties(world, add({}, {.density = 2}, collider)));
  };
  EXPECT_NEAR(mass({.size = {3, 4}}).inertia.z, 24 * 25 / 12.0, 1e-3);
  EXPECT_NEAR(mass({.shape = circle, .radius = 2, .offset = {5, 0}}).inertia.z, 8 * math::pi * 2,
              1e-3);
  EXPECT_NEAR(mass({.shape = capsule}).mass, 2 * (1 + math::pi / 4), 1e-4);
  EXPECT_NEAR(mass({.shape = polygon, .points = cup()}).mass, 12, 1e-3);
}

TEST_F(Flat, ADiscRollsDownAChainFromEitherSide) {
  // Two thirds of g sin(a), with a slope of 3 in 4. The chain's direction does not matter.
  world.spawn(
      Collider2D{.shape = chain, .points = {{-4, 3}, {0, 0}, {4, -3}, {40, -30}}, .friction = 1});
  world.spawn(Transform{{100, 0, 0}},
              Collider2D{.shape = chain, .points = {{40, -30}, {-4, 3}}, .friction = 1});
  const Entity discs[] = {add({0.3F, 0.4F, 0}, {.angular_damping = 0}, {.shape = circle}),
                          add({100.3F, 0.4F, 0}, {.angular_damping = 0}, {.shape = circle})};
  run(120);
  for (const Entity disc : discs) {
    const RigidBody2D& body = *world.get<RigidBody2D>(disc);
    EXPECT_NEAR(length(body.velocity), 2 * gravity * 0.6 * 2 / 3, 0.05);
    EXPECT_NEAR(body.angular_velocity, -length(body.velocity) / 0.5, 0.1);
  }
}

TEST_F(Flat, JointsHoldTurnAndBreak) {
  const Entity wheel = add({0, 0, 4}, {}, {.shape = circle});
  world.add(wheel, Joint2D{.type = JointType2D::hinge, .motor_speed = 1, .motor_force = 99});
  const Entity arm = add({2, 0, -4});
  world.add(arm, Joint2D{.other = wheel});
  const Entity bead = add({9, 0, 0});
  world.add(bead, Joint2D{.type = JointType2D::slider, .axis = {1, -1}, .limited = true, .max = 2});
  const Entity weight = add({20, 0, 0}, {.mass = 5});
  world.add(weight,
            Joint2D{.type = JointType2D::distance, .other_anchor = {20, 3}, .break_force = 40});
  EXPECT_TRUE(fork_tracks(30));
  EXPECT_TRUE(fork_tracks(60));
  const float angle = world.get<Joint2D>(wheel)->position;
  EXPECT_NEAR(angle, 1.5, 0.15);
  EXPECT_TRUE(near(position(arm), {2 * math::cos(angle), 2 * math::sin(angle), -4}, 0.05F));
  EXPECT_TRUE(near(position(bead), {9 + math::sqrt(2), -math::sqrt(2), 0}, 0.01F));
  EXPECT_TRUE(world.get<Joint2D>(weight)->broken);
}

TEST_F(Flat, ACharacterJumpsUpThroughAOneWayPlatformAndDropsBack) {
  const Entity floor = add_floor();
  const Entity ledge =
      world.spawn(Transform{{0, 0.9F, 0}}, Collider2D{.size = {4, 0.2F}, .one_way = true});
  add_hero({-4, 0, 2});
  hero().move = 4;
  run(60);
  hero().move = 0;
  EXPECT_TRUE(near(position(runner), {0, 0, 2}, 0.01F));
  hero().jump = true;
  EXPECT_TRUE(fork_tracks(20));
  EXPECT_TRUE(fork_tracks(60));
  EXPECT_NEAR(position(runner).y, 1, 0.01);
  EXPECT_EQ(hero().ground, ledge);

  hero().drop = true;
  run(2);
  EXPECT_TRUE(fork_tracks(60));
  EXPECT_NEAR(position(runner).y, 0, 0.01);
  hero().drop = true;
  run(30);
  EXPECT_EQ(hero().ground, floor);
}

TEST_F(Flat, ACharacterKnowsItsWallAndCanJumpJustAfterAnEdge) {
  add_floor();
  world.spawn(Transform{{-3, 5, 0}}, Collider2D{.size = {1, 10}});
  add_hero({});
  hero().move = -5;
  run(60);
  EXPECT_TRUE(near({hero().wall_normal.x, hero().wall_normal.y, 0}, {1, 0, 0}, 1e-3F));
  const auto jumps_after = [&](int ticks) {
    world.edit<Transform>(runner)->position = {49, 0, 0};
    hero().move = 5;
    hero().velocity = {};
    run(2);
    while (hero().grounded) {
      run(1);
    }
    run(ticks);
    hero().jump = true;
    run(1);
    return hero().velocity.y > 4;
  };
  EXPECT_TRUE(jumps_after(4));
  hero().jump = true;
  run(1);
  EXPECT_LT(hero().velocity.y, 4.8);
  EXPECT_FALSE(jumps_after(9));
  EXPECT_EQ(hero().wall_normal, Vec2());
}

TEST_F(Flat, QueriesAndTriggersKeepToTheirDimension) {
  add_fixed(world, {{0, 5, 0}}, {.half_extents = {9, 9, 9}, .trigger = true});
  const Entity zone =
      world.spawn(Transform{{0, 0, 70}}, Collider2D{.size = {4, 4}, .trigger = true});
  const Entity coin = add({0, 1, -70}, {.gravity_scale = 0}, {.shape = circle});
  run(1);
  EXPECT_EQ(entered, (std::vector<TriggerEntered>{{zone, coin}}));
  EXPECT_TRUE(rays({0, 50, 0}).empty());
  const Value hit = must(call(
      "physics2d.raycast", R"({"origin": [0, 9], "direction": [0, -1], "distance": 16})"))["hits"]
                        .items()[0];
  EXPECT_EQ(hit["entity"].as_entity(), coin);
  EXPECT_NEAR(hit["distance"].as_number(), 7.5, 1e-4);
  EXPECT_EQ(hit["normal"].items().size(), 2U);
  const Value cast = must(
      call("physics2d.shape_cast", R"({"collider": {}, "origin": [9, 1], "direction": [-1, 0]})"));
  EXPECT_NEAR(cast["hits"].items()[0]["distance"].as_number(), 8, 1e-2);
  const Value pushed =
      must(call("physics2d.impulse", R"({"entity": "2v1", "impulse": [2, 0], "point": [0, 1.5]})"));
  EXPECT_NEAR(pushed["angular_velocity"].as_number(), -8, 1e-3);
}

TEST_F(Flat, OneThatCannotBeIsRefusedByName) {
  const std::pair<Collider2D, std::string_view> cases[] = {
      {{.size = {0, 1}}, "Collider2D.size"},
      {{.shape = polygon, .points = {{0, 0}, {1, 1}}}, "2 different points"},
      {{.shape = polygon, .points = {{0, 0}, {1, 1}, {2, 2}}}, "no area"},
      {{.shape = polygon, .points = {{0, 0}, {1, 1}, {1, 0}, {0, 1}}}, "meet"},
      {{.shape = chain, .points = {{0, 0}, {1, 1}}}, "cannot be dynamic"}};
  for (const auto& [collider, words] : cases) {
    EXPECT_TRUE(refuses([&] { return add({}, {}, collider); }, words));
  }
  EXPECT_TRUE(refuses([&] { return add({}, {.mass = -1}); }, "RigidBody2D.mass"));
  EXPECT_TRUE(refuses([&] { return world.spawn(RigidBody2D(), Collider()); }, "both 2D and 3D"));
  EXPECT_TRUE(refuses(
      [&] { return world.spawn(Transform{.rotation = Quat::from_euler(3, 0, 0)}, Collider2D()); },
      "turned about X or Y"));
}

}  // namespace
}  // namespace orrery::test::flat
