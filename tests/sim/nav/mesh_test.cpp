#include <orrery/world/overlay/overlay.hpp>
#include <tests/sim/nav/fixture.hpp>

namespace orrery::test {
namespace {

using NavMeshes = Navigation;

TEST_F(NavMeshes, APathOnOpenFloorIsStraight) {
  yard();
  const NavPath found = path({-9, 0, -7}, {10, 0, 8});
  EXPECT_TRUE(found.reachable);
  EXPECT_EQ(found.points, (std::vector<Vec3>{{-9, 0, -7}, {10, 0, 8}}));
}

TEST_F(NavMeshes, APathGoesRoundABoxAtTheAgentsRadius) {
  yard();
  box({0, 1, 0}, {2, 1, 3});
  const NavPath found = path({-6, 0, 0}, {6, 0, 0});
  ASSERT_TRUE(found.reachable);
  const float taut = 2 * length(Vec2{3.8F, 3.4F}) + 4.4F;
  EXPECT_NEAR(found.length, taut, 0.35F);
  for (const Vec3 point : found.points) {
    EXPECT_GE(length(max(abs(point) - Vec3{2, 0, 3}, {})), 0.3F);
  }
}

TEST_F(NavMeshes, EachSizeOfAgentHasItsOwnDoors) {
  yard();
  put({}, NavMesh{.agent_radius = 1});
  wall(1.6F);
  EXPECT_TRUE(path({-5, 0, 4}, {5, 0, 4}).reachable);
  const NavPath big = path({-5, 0, 4}, {5, 0, 4}, {.radius = 0.9F});
  EXPECT_FALSE(big.reachable);
  EXPECT_LT(big.points.back().x, -1.2F);
  EXPECT_GT(big.points.back().x, -2);
}

TEST_F(NavMeshes, SlopeStepAndHeadroomDecideWhatIsFloor) {
  const Entity mesh = yard();
  box({-8, 0.125F, -8}, {2, 0.125F, 2});
  box({-8, 0.25F, 8}, {2, 0.25F, 2});
  box({8, 0, -8}, {3, 0.1F, 2}, Quat::from_axis_angle({0, 0, 1}, 0.5F));
  box({8, 1.6F, 8}, {2, 0.1F, 2});
  const auto reached = [&] {
    return std::array{path({}, {-8, 0.25F, -8}).reachable, path({}, {-8, 0.5F, 8}).reachable,
                      path({}, {10, 1.2F, -8}).reachable, path({}, {8, 0, 8}).reachable};
  };
  world.edit<NavMesh>(mesh)->snap = 0.2F;
  EXPECT_EQ(reached(), (std::array{true, false, true, false}));
  must(set(mesh, R"({"NavMesh": {"step_height": 0.55, "max_slope": 0.4, "agent_height": 1.4}})"));
  EXPECT_EQ(reached(), (std::array{true, true, false, true}));
}

TEST_F(NavMeshes, OneFloorLiesOverAnother) {
  yard();
  box({7, 2.9F, 0}, {3, 0.1F, 6});
  box({0, 1.4F, 4}, {4.3F, 0.1F, 1.5F}, Quat::from_axis_angle({0, 0, 1}, math::atan2(3.0F, 8.0F)));
  EXPECT_LT(path({7, 0, -10}, {7, 0, -3}).length, 7.01F);
  const Entity climber = walker({7, 0, -3}, {7, 3, -3});
  float steepest = 0;
  ASSERT_TRUE(settle({climber}, 900, [&] {
    steepest = std::max(steepest, math::abs(world.get<NavProgress>(climber)->velocity.y));
  }));
  EXPECT_EQ(status(climber), NavStatus::arrived);
  EXPECT_LT(length(at(climber) - Vec3{7, 3, -3}), 0.05F);
  EXPECT_LT(steepest, 9);
}

TEST_F(NavMeshes, NoFloorIsLeftInsideASolidAndAGoalThereSnapsOut) {
  yard();
  box({0, 2, 0}, {1, 2, 1});
  box({7, 2, 7}, {3, 2, 3});
  EXPECT_TRUE(path({-8, 0, 0}, {0, 0, 0}).reachable);
  EXPECT_FALSE(must(nearest_floor(world, {7, 0, 7}, 2)));
  EXPECT_FALSE(path({-8, 0, 0}, {7, 0, 7}).reachable);
  EXPECT_TRUE(path({-8, 0, 0}, {7, 0, 7}, {.within = 2}).reachable);
  EXPECT_FALSE(path({-8, 0, 0}, {7, 4, 7}).reachable);
}

TEST_F(NavMeshes, AGoalJustBehindAWallIsUnreachable) {
  yard();
  wall(0);
  EXPECT_FALSE(path({-5, 0, 0}, {0.4F, 0, 0}).reachable);
  EXPECT_TRUE(path({-5, 0, 0}, {-0.4F, 0, 0}).reachable);
}

TEST_F(NavMeshes, CostsBendAPathAndAnAgentMayHaveItsOwn) {
  yard();
  put({}, NavArea{{2, 1, 4}, "mud", 10});
  const auto length_with = [&](SharedArray<NavCost> costs) {
    return path({-6, 0, 0}, {6, 0, 0}, {.costs = std::move(costs)}).length;
  };
  EXPECT_NEAR(length_with({}), 2 * length(Vec2{4, 4}) + 4, 0.4F);
  EXPECT_FLOAT_EQ(length_with({{"mud", 1}}), 12);
  const NavPath barred = path({-6, 0, 0}, {0, 0, 0}, {.costs = {{"mud", 0}}});
  EXPECT_FALSE(barred.reachable);
  EXPECT_NEAR(barred.points.back().x, -2, 0.1F);
}

TEST_F(NavMeshes, ALinkLeadsOneWayOrBothWhileItIsOpen) {
  yard();
  wall(0);
  const Entity link = put({{-1.5F, 0, 3}}, NavLink{{3, 0, 0}, false, NavLinkKind::jump});
  for (const bool flow : {false, true}) {
    EXPECT_EQ(path({-5, 0, 0}, {5, 0, 0}, {.flow = flow}).links, std::vector{link});
    EXPECT_FALSE(path({5, 0, 0}, {-5, 0, 0}, {.flow = flow}).reachable);
  }
  const Entity jumper = walker({-5, 0, 0}, {5, 0, 0});
  float highest = 0;
  int taken = 0;
  ASSERT_TRUE(settle({jumper}, 400, [&] {
    highest = std::max(highest, at(jumper).y);
    taken += static_cast<int>(world.events<NavLinkTaken>().size());
  }));
  EXPECT_EQ(status(jumper), NavStatus::arrived);
  EXPECT_GT(highest, 0.5F);
  EXPECT_EQ(taken, 1);
  world.edit<NavLink>(link)->both_ways = true;
  EXPECT_TRUE(path({5, 0, 0}, {-5, 0, 0}).reachable);
  world.edit<NavLink>(link)->open = false;
  EXPECT_FALSE(path({5, 0, 0}, {-5, 0, 0}).reachable);
}

TEST_F(NavMeshes, EditsGiveWhatAFreshBakeGives) {
  yard();
  const Entity crate = box({3, 1, 3}, {1, 1, 1});
  const Entity cart = put({{-4, 0, 0}}, NavObstacle{});
  const auto baked = [&] { return must(call("nav.bake", "{}"))["surfaces"].items()[0]; };
  const Value first = baked();
  must(set(crate, R"({"Transform": {"position": [6.3, 1, -0.2]}})"));
  const Value second = baked();
  must(set(cart, R"({"Transform": {"position": [-6.4, 0, 6.4]}})"));
  EXPECT_NE(first["signature"], second["signature"]);
  EXPECT_NE(second["signature"], baked()["signature"]);

  struct Fresh : Navigation {
    void TestBody() override {}
  } fresh;
  must(fresh.load(save_scene(world)));
  const Value again = must(fresh.call("nav.bake", "{}"))["surfaces"].items()[0];
  for (const std::string_view key : {"signature", "patches", "cells", "regions"}) {
    EXPECT_EQ(again[key], baked()[key]) << key;
  }
}

TEST_F(NavMeshes, WhatMovesOrIsMaskedOutIsNotBaked) {
  yard();
  put({{0, 1, 0}}, Collider{.half_extents = {1, 1, 1}}, RigidBody{});
  put({{3, 1, 0}}, Collider{.half_extents = {1, 1, 1}, .trigger = true});
  put({{-3, 0, 0}}, Collider{}, NavAgent{});
  EXPECT_FLOAT_EQ(path({-6, 0, 0}, {6, 0, 0}).length, 12);
}

TEST_F(NavMeshes, BadSettingsAreNamed) {
  const Entity mesh = yard();
  EXPECT_TRUE(fails(set(mesh, R"({"NavMesh": {"step_height": 1}})"), "out_of_range", {"NavLink"}));
  EXPECT_TRUE(
      fails(set(mesh, R"({"NavGrid": {"rows": ["..", ".x"]}})"), "unknown_value", {"rows[1]"}));
  box({0, -2, 0}, {2000, 0.5F, 2000});
  EXPECT_TRUE(fails(call("nav.bake", "{}"), "too_large", {"half_extents"}));
  must(set(mesh, R"({"NavMesh": {"half_extents": [5, 1, 5]}})"));
  EXPECT_NEAR(must(call("nav.bake", "{}"))["surfaces"].items()[0]["area"].as_number(), 100, 0.1);
}

TEST_F(NavMeshes, CommandsAndFormulasAnswer) {
  yard();
  wall(0);
  const auto value = [&](std::string_view formula) {
    return must(call("formula.eval", Value::object({{"formula", formula}})))["value"];
  };
  EXPECT_EQ(value("reachable([-5, 0, 0], [5, 0, 0])"), Value(false));
  EXPECT_EQ(value("path_length([-5, 0, 0], [-5, 0, 4])").as_number(), 4);
  EXPECT_EQ(value("walkable([-5, 0, 0]) and not walkable([0, 0, 0])"), Value(true));
  const Value sight = must(call("nav.raycast", R"({"from": [-5, 0, 0], "to": [5, 0, 0]})"));
  EXPECT_FALSE(sight["clear"].as_boolean());
  EXPECT_NEAR(sight["end"].items()[0].as_number(), -0.8, 0.05);
  const Value flow = must(call("nav.flow", R"({"to": [-5, 0, 0], "at": [[-5, 0, 3], [5, 0, 0]]})"));
  EXPECT_EQ(flow["samples"].items()[0]["direction"].items()[2].as_number(), -1);
  EXPECT_FALSE(flow["samples"].items()[1]["reachable"].as_boolean());
}

TEST_F(NavMeshes, LinesAreDrawnOnlyWhenAskedForAndChangeNothing) {
  yard();
  walker({-5, 0, 0}, {5, 0, 0});
  step();
  Overlay overlay;
  must(registry->paint(world, overlay));
  EXPECT_TRUE(overlay.lines.empty());
  world.spawn(NavDebug{});
  const std::uint64_t before = world.hash();
  must(registry->paint(world, overlay));
  EXPECT_GT(overlay.lines.size(), 16U);
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace orrery::test
