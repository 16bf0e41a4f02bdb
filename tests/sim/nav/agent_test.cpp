#include <orrery/base/core/bytes.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/nav/fixture.hpp>

namespace orrery::test {
namespace {

class NavAgents : public Navigation {
 protected:
  [[nodiscard]] float least_gap(const std::vector<Entity>& agents) const {
    float least = 100;
    for (std::size_t one = 0; one < agents.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        least = std::min(least, length(at(agents[one]) - at(agents[other])));
      }
    }
    return least;
  }

  [[nodiscard]] std::size_t arrivals(const std::vector<Entity>& agents) const {
    return std::ranges::count(agents, NavStatus::arrived, [&](Entity one) { return status(one); });
  }

  static Vec3 in_block(int number, int across) {
    const int row = number / across;
    return {static_cast<float>(row), 0, static_cast<float>(number % across)};
  }
};

TEST_F(NavAgents, OneWalksAtItsSpeedFacesItsWayAndSaysOnceThatItHasArrived) {
  const Entity one = walker({0, 1, 0}, {7, 0, 0});
  step(60);
  EXPECT_NEAR(world.get<NavProgress>(one)->velocity.x, 3.5F, 1e-3F);
  EXPECT_NEAR((world.get<Transform>(one)->rotation * Vec3{0, 0, -1}).x, 1, 1e-4F);
  std::size_t events = 0;
  for (int tick = 0; tick < 120; ++tick) {
    step();
    events += world.events<NavArrived>().size();
  }
  EXPECT_EQ(events, 1U);
  EXPECT_LT(length(at(one) - Vec3{7, 1, 0}), 0.03F);
  const auto stamps = [&] {
    std::vector<std::uint64_t> all;
    Query<With<NavAgent>>(world).each_chunk(
        [&](const Chunk& chunk) { all = {chunk.stamp<NavProgress>(), chunk.stamp<Transform>()}; });
    return all;
  };
  const auto before = stamps();
  step();
  EXPECT_EQ(stamps(), before);
}

TEST_F(NavAgents, AShutDoorMakesAGoalUnreachableUntilItOpens) {
  yard();
  wall(2);
  const Entity door = put({{0, 1, 0}}, NavObstacle{{0.2F, 1, 1}, 0, false}, Collider{});
  const Entity one = walker({-9, 0, 3}, {5, 0, 3});
  step(20);
  EXPECT_EQ(status(one), NavStatus::moving);
  world.edit<NavObstacle>(door)->enabled = true;
  std::size_t events = 0;
  ASSERT_TRUE(settle({one}, 300, [&] { events += world.events<NavUnreachable>().size(); }));
  EXPECT_EQ(status(one), NavStatus::unreachable);
  EXPECT_EQ(events, 1U);
  EXPECT_NEAR(at(one).x, -0.8F, 0.25F);
  world.edit<NavObstacle>(door)->enabled = false;
  step(5);
  ASSERT_TRUE(settle({one}, 300));
  EXPECT_EQ(status(one), NavStatus::arrived);
}

TEST_F(NavAgents, AMovingObstaclePushesOneAside) {
  yard();
  const Entity idler = put({{0, 0, 0.3F}}, NavAgent{});
  const Entity cart = put({{-3, 0, 0}}, NavObstacle{.radius = 1});
  for (int tick = 0; tick < 180; ++tick) {
    world.edit<Transform>(cart)->position.x += 1.0F / 60;
    step();
  }
  EXPECT_GT(length(at(idler) - at(cart)), 1.1F);
}

TEST_F(NavAgents, ARingChangesSidesWithoutWalkingThroughEachOther) {
  yard();
  std::vector<Entity> ring;
  for (int place = 0; place < 16; ++place) {
    const float angle = static_cast<float>(place) * math::pi_f / 8;
    const Vec3 from{8 * math::cos(angle), 0, 8 * math::sin(angle)};
    ring.push_back(walker(from, -from));
  }
  float least = 100;
  ASSERT_TRUE(settle(ring, 600, [&] { least = std::min(least, least_gap(ring)); }));
  EXPECT_EQ(arrivals(ring), ring.size());
  EXPECT_GT(least, 0.55F);
}

TEST_F(NavAgents, TwoWhoMeetHeadOnDoNotTouch) {
  const std::vector pair{walker({-5, 0, 0}, {5, 0, 0}), walker({5, 0, 0}, {-5, 0, 0})};
  float least = 100;
  ASSERT_TRUE(settle(pair, 220, [&] { least = std::min(least, least_gap(pair)); }));
  EXPECT_GT(least, 0.75F);
}

TEST_F(NavAgents, OneGoesRoundARowThatStandsFast) {
  yard();
  for (int place = -4; place <= 4; ++place) {
    const auto along = static_cast<float>(place);
    put({{-0.08F * along * along, 0, 0.8F * along}}, NavAgent{.holds_ground = true});
  }
  const Entity one = walker({-6, 0, 0.3F}, {5, 0, 0});
  ASSERT_TRUE(settle({one}, 500));
  EXPECT_LT(length(at(one) - Vec3{5, 0, 0}), 0.05F);
}

TEST_F(NavAgents, FollowersSpreadRoundTheirTarget) {
  yard();
  const Entity prey = put({{5, 0, 0}}, NavAgent{.holds_ground = true});
  std::vector<Entity> pack;
  pack.reserve(8);
  for (int place = 0; place < 8; ++place) {
    pack.push_back(put({Vec3{-8, 0, -1} + in_block(place, 2)},
                       NavAgent{.order = NavOrder::follow, .target = prey, .within = 1.5F}));
  }
  step(480);
  EXPECT_EQ(arrivals(pack), pack.size());
  EXPECT_GT(least_gap(pack), 0.7F);
  order_agent(world, prey, NavOrder::go, {9, 0, 9});
  step(500);
  for (const Entity one : pack) {
    EXPECT_LT(length(at(one) - at(prey)), 2.5F);
  }
  world.despawn(prey);
  step();
  EXPECT_EQ(status(pack[0]), NavStatus::unreachable);
}

TEST_F(NavAgents, TwoGroupsPassThroughOneDoorAndNeverThroughTheWall) {
  yard();
  wall(2.4F);
  std::vector<Entity> all;
  for (int place = 0; place < 12; ++place) {
    const Vec3 from = Vec3{4, 0, 1} + in_block(place, 4);
    all.push_back(walker(from, {-8, 0, 4}, {.flow = true}));
    all.push_back(walker(-from, {8, 0, -4}));
  }
  ASSERT_TRUE(settle(all, 1500, [&] {
    for (const Entity one : all) {
      ASSERT_TRUE(math::abs(at(one).x) > 0.5F || math::abs(at(one).z) < 1.2F);
    }
  }));
  EXPECT_EQ(arrivals(all), all.size());
  for (const Entity one : all) {
    EXPECT_LT(length(at(one) - world.get<NavAgent>(one)->destination), 4);
  }
}

TEST_F(NavAgents, OneWhoIdlesInADoorIsPushedOutOfIt) {
  yard();
  wall(1.4F);
  put({}, NavAgent{});
  const Entity one = walker({-4, 0, 0}, {6, 0, 4});
  ASSERT_TRUE(settle({one}, 600));
  EXPECT_LT(length(at(one) - Vec3{6, 0, 4}), 0.05F);
}

TEST_F(NavAgents, OrdersToFleeWanderDriveAndStop) {
  yard();
  const Entity one = spawn(R"({"name": "One", "components": {"NavAgent": {}}})");
  must(call("nav.flee", R"({"entity": "One", "from": [1, 0, 0], "distance": 6})"));
  step(150);
  EXPECT_EQ(status(one), NavStatus::arrived);
  EXPECT_NEAR(at(one).x, -5, 0.1F);
  must(call("nav.wander", R"({"entity": "One", "radius": 3})"));
  float walked = 0;
  for (int tick = 0; tick < 400; ++tick) {
    step();
    walked += length(world.get<NavProgress>(one)->velocity) / 60;
    ASSERT_LT(length(at(one) - Vec3{-5, 0, 0}), 3.3F);
  }
  EXPECT_GT(walked, 10);
  must(call("nav.drive", R"({"entity": "One", "direction": [-3, 0, 1]})"));
  step(900);
  EXPECT_LT(length(at(one) - Vec3{-11.6F, 0, 11.6F}), 0.05F);
  must(call("nav.stop", R"({"entity": "One"})"));
  EXPECT_EQ(must(call("nav.inspect", R"({"entity": "One"})"))["status"], Value("idle"));
  spawn(R"({"name": "Rock"})");
  EXPECT_FALSE(call("nav.go", R"({"entity": "Rock", "to": [0, 0, 0]})"));
}

TEST_F(NavAgents, HaltingAndPausingKeepTheOrder) {
  const Entity one = walker({}, {20, 0, 0});
  step(30);
  const Vec3 place = at(one);
  world.edit<NavAgent>(one)->halted = true;
  step(10);
  EXPECT_EQ(at(one), place);
  world.edit<NavAgent>(one)->halted = false;
  world.edit_resource<GameTime>().paused = true;
  step(10);
  EXPECT_EQ(at(one), place);
  world.edit_resource<GameTime>().paused = false;
  step(10);
  EXPECT_GT(at(one).x, place.x + 0.2F);
}

TEST_F(NavAgents, CharactersBodiesAndChildrenArriveToo) {
  yard();
  wall(3);
  const Entity person = walker({-5, 0, 5}, {5, 0, 5});
  world.add(person, Character{});
  const Entity puck = walker({-9, 0.5F, -5}, {5, 0, -5});
  world.add(puck, Collider{.shape = ColliderShape::sphere, .radius = 0.3F, .friction = 0});
  world.add(puck, RigidBody{.lock_rotation = Axes::xyz});
  const Entity child = walker({0, 0, 0}, {-9, 0, 9});
  must(set_parent(world, child, put({{9, 0, 0}, Quat::from_axis_angle({0, 1, 0}, 1)})));
  ASSERT_TRUE(settle({person, puck, child}, 600));
  step(30);
  EXPECT_LT(length(at(person) - Vec3{5, 0, 5}), 0.1F);
  EXPECT_LT(length(at(puck) - Vec3{5, 0.3F, -5}), 0.1F);
  EXPECT_LT(length(at(child) - Vec3{-9, 0, 9}), 0.1F);
}

TEST_F(NavAgents, ForksRewindsSavesAndThreadsAllAgree) {
  yard();
  wall(3);
  put({{-1.5F, 0, 8}}, NavLink{{3, 0, 0}, true, NavLinkKind::jump});
  const Entity cart = put({{-6, 0, -9}}, NavObstacle{});
  for (int place = 0; place < 300; ++place) {
    const Entity one =
        walker(Vec3{-11, 0, -10} + in_block(place, 20) * 0.7F, {8, 0, 8}, {.flow = place % 2 == 0});
    // Three chunks, so that threads share them.
    if (place % 3 == 0) {
      world.add(one, NavArea{});
      order_agent(world, one, NavOrder::wander, {}, {}, 9);
    } else if (place % 3 == 1) {
      world.add(one, NavDebug{});
    }
  }
  const auto play = [&](World& played) {
    for (int tick = 0; tick < 40; ++tick) {
      played.edit<Transform>(cart)->position.z += 0.1F;
      must(played.step());
    }
    return played.hash();
  };
  play(world);
  const Snapshot then = world.snapshot();
  ByteWriter saved;
  write_world(saved, then);
  const std::uint64_t expected = play(world);

  World fork(then);
  const auto threaded = std::make_shared<Services>(*services);
  threaded->provide(std::make_shared<Scheduler>(3));
  fork.set_services(threaded);
  EXPECT_EQ(play(fork), expected);
  world.restore(then);
  EXPECT_EQ(play(world), expected);
  struct Elsewhere : Navigation {
    void TestBody() override {}
  } elsewhere;
  ByteReader reader(saved.bytes());
  must(read_world(reader, elsewhere.world));
  EXPECT_EQ(play(elsewhere.world), expected);
}

}  // namespace
}  // namespace orrery::test
