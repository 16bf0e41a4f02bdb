#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <tests/sim/physics/busy_scene.hpp>

namespace orrery::test {
namespace {

using Queries = Physics;

std::vector<Entity> entities_of(const std::vector<PhysicsHit>& hits) {
  std::vector<Entity> entities;
  std::ranges::transform(hits, std::back_inserter(entities), &PhysicsHit::entity);
  return entities;
}

TEST_F(Queries, ARayGivesItsHitsInOrderAndObeysItsFilter) {
  const Entity ground = add_ground(world);
  const Entity mist = add_fixed(world, {{0, 8, 0}}, {.trigger = true});
  const Entity roof = add_fixed(world, {{0, 5, 0}}, {.layer = "roofs"});
  const Entity hero = add_character(world, {});
  for (const int ticks : {0, 1}) {
    run(ticks);
    const auto found = [&](const QueryFilter& filter, float distance = 99) {
      return entities_of(must(query_physics(world, {.position = {0, 20, 0},
                                                    .direction = {0, -3, 0},
                                                    .distance = distance,
                                                    .filter = filter})));
    };
    EXPECT_EQ(found({}), std::vector{roof});
    EXPECT_EQ(found({.triggers = true, .limit = 9}), (std::vector{mist, roof, hero, ground}));
    EXPECT_EQ(found({.limit = 9}, 19), (std::vector{roof, hero}));
    EXPECT_EQ(found({.mask = {"!roofs"}, .ignore = {hero}}), std::vector{ground});
    const PhysicsHit hit = rays({0.2F, 20, 0.1F}).at(0);
    EXPECT_TRUE(near(hit.point, {0.2F, 5.5F, 0.1F}, 1e-4F) && near(hit.normal, {0, 1, 0}, 0));
    EXPECT_NEAR(hit.distance, 14.5, 1e-4);
    EXPECT_EQ(rays({0, 1, 0}).at(0).entity, ground);
  }
}

TEST_F(Queries, ShapesAreCastAndOverlapped) {
  const Entity ground = add_ground(world);
  const Entity crate = add_fixed(world, {{5, 0.5F, 0}});
  run(1);
  const Collider ball = {.shape = ColliderShape::sphere, .radius = 0.4F};
  const auto cast = must(query_physics(
      world, {.position = {0, 0.5F, 0}, .direction = {1, 0, 0}, .distance = 9, .shape = ball}));
  ASSERT_EQ(entities_of(cast), std::vector{crate});
  EXPECT_NEAR(cast[0].distance, 4.1, 1e-3);
  EXPECT_TRUE(near(cast[0].point, {4.5F, 0.5F, 0}, 1e-2F) &&
              near(cast[0].normal, {-1, 0, 0}, 1e-3F));

  const auto inside = must(
      query_physics(world, {.position = {4.4F, 0.3F, 0}, .shape = ball, .filter = {.limit = 9}}));
  ASSERT_EQ(entities_of(inside), (std::vector{crate, ground}));
  EXPECT_NEAR(inside[0].distance, -0.3, 1e-3);
  EXPECT_NEAR(inside[1].distance, -0.1, 1e-3);
}

TEST_F(Queries, TheySeeEditsThatNoStepHasSeenYet) {
  const Entity crate = add_body(world, {}, {.gravity_scale = 0});
  run(1);
  EXPECT_NEAR(height_at(0, 0), 0.5, 1e-4);
  world.edit<Transform>(crate)->position.x = 9;
  EXPECT_TRUE(rays({0, 50, 0}).empty());
  world.edit<Collider>(crate)->half_extents.y = 2;
  EXPECT_NEAR(height_at(9, 0), 2, 1e-4);
  world.remove<Collider>(crate);
  EXPECT_TRUE(rays({9, 50, 0}).empty() && rays({0, 50, 0}).empty());
  const Entity other = add_fixed(world, {});
  run(1);
  world.despawn(other);
  EXPECT_TRUE(rays({0, 50, 0}).empty());
}

TEST(PhysicsQueries, TheyChangeNothingAndAForkAnswersAsItsParentDoes) {
  std::vector<PhysicsQuery> queries;
  for (int i = 0; i < 200; ++i) {
    const int row = i / 20;
    queries.push_back({.position = {float(i % 20) * 0.4F - 4, 9, float(row) - 5},
                       .direction = {0, -1, 0},
                       .distance = i % 5 == 0 ? 0.0F : 20,
                       .filter = {.limit = 2}});
    if (i % 5 < 2) {
      queries.back().shape = Collider{.half_extents = {0.3F, i % 5 == 0 ? 9 : 0.3F, 0.3F}};
    }
  }
  World asked(physics_registry(), services_with(2));
  World unasked(physics_registry());
  build_busy_scene(asked);
  build_busy_scene(unasked);
  for (int tick = 0; tick < 100; ++tick) {
    meddle(asked);
    World fork(asked.snapshot());
    const auto answers = must(query_physics(asked, queries));
    for (std::size_t i = 0; i < queries.size(); i += 7) {
      const auto again = must(query_physics(fork, queries[i]));
      ASSERT_FALSE(again.empty());
      ASSERT_EQ(entities_of(again), entities_of(answers[i]));
      ASSERT_EQ(again[0].point, answers[i][0].point);
    }
    Overlay overlay;
    must(draw_physics(asked, PhysicsDebug(), overlay));
    must(asked.step());
    play_tick(unasked);
    ASSERT_EQ(asked.hash(), unasked.hash());
  }
}

TEST_F(Queries, TheCommandsSayWhenThereAreMoreAndRefuseBadOnes) {
  add_ground(world);
  add_fixed(world, {{0, 3, 0}});
  const Value one =
      must(call("physics.raycast", R"({"origin": [0, 9, 0], "direction": [0, -1, 0]})"));
  EXPECT_EQ(one["hits"].items().size(), 1U);
  EXPECT_TRUE(one["more"].as_boolean());
  const Value many = must(call("physics.batch", R"({
      "raycasts": [{"origin": [0, 9, 0], "direction": [0, 1, 0]}, {"origin": [5, 9, 0], "direction": [0, -1, 0]}],
      "overlaps": [{"collider": {"half_extents": [1, 9, 1]}, "position": [0, 0, 0]}]})"));
  EXPECT_TRUE(many["raycasts"].items()[0].items().empty());
  EXPECT_NEAR(many["raycasts"].items()[1].items()[0]["distance"].as_number(), 9, 1e-3);
  EXPECT_EQ(many["overlaps"].items()[0].items().size(), 2U);

  const Error error =
      call("physics.batch", R"({"raycasts": [{"origin": [0, 9, 0], "direction": [0, 0, 0]}]})")
          .error();
  EXPECT_EQ(error.message, "raycasts: query 1: a cast has no direction");
  EXPECT_EQ(call("physics.overlap", R"({"position": [0, 0, 0], "collider":
                 {"shape": "mesh", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}})")
                .error()
                .code,
            "invalid_shape");
}

TEST_F(Queries, DebugLinesFollowShapesContactsAndJoints) {
  const auto lines = [&](const PhysicsDebug& wanted) {
    Overlay overlay;
    const Entity asker = world.spawn(wanted);
    must(draw_physics(world, overlay));
    world.despawn(asker);
    return overlay.lines;
  };
  add_ground(world);
  const Entity crate = add_body(world, {{3, 0.5F, 0}});
  world.add(
      crate,
      Joint{.type = JointType::distance, .other_anchor = {9, 9, 9}, .limited = true, .max = 99});
  run(2);
  const auto edges = lines({true, false, false});
  ASSERT_EQ(edges.size(), 24U);
  EXPECT_TRUE(near(abs(edges.back().to - position(crate)), {0.5F, 0.5F, 0.5F}, 1e-3F));
  // A cross and a normal at each of four corners.
  const auto contacts = lines({false, true, false});
  ASSERT_EQ(contacts.size(), 16U);
  EXPECT_TRUE(near(abs(contacts.back().from - Vec3{3, 0, 0}), {0.5F, 0, 0.5F}, 0.01F));
  EXPECT_TRUE(
      std::ranges::contains(lines({false, false, true}), Vec3{9, 9, 9}, &Overlay::Line::to));
  EXPECT_TRUE(lines({false, false, false}).empty());
}

}  // namespace
}  // namespace orrery::test
