// Levels that are thrown together by chance, and values at the ends of their ranges.

#include <orrery/world/overlay/overlay.hpp>
#include <tests/sim/nav/fixture.hpp>

namespace orrery::test {
namespace {

class NavClutter : public Navigation, public ::testing::WithParamInterface<int> {
 protected:
  NavClutter() {
    if (GetParam() % 3 == 2) {
      put({{-12, 0, -12}}, NavGrid{.cell_size = 0.75F, .size = {32, 32}, .colliders = true});
    } else {
      yard();
    }
    for (int count = 0; count < 16; ++count) {
      const float angle = GetParam() % 3 == 0 ? 0 : random.range(0, 3);
      box(anywhere(), {random.range(0.2F, 2.5F), 2, 0.3F}, Quat::from_axis_angle({0, 1, 0}, angle));
    }
  }

  Vec3 anywhere() { return {random.range(-11, 11), 0, random.range(-11, 11)}; }
  Vec3 any_floor() { return must(nearest_floor(world, anywhere(), 9)).value_or(Vec3()); }

  Random random{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(NavClutter, EachLegIsClearAndAPathIsAboutAsLongEitherWay) {
  float there = 0;
  float difference = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Vec3 from = any_floor();
    const Vec3 to = any_floor();
    const NavPath found = path(from, to);
    const NavPath back = path(to, from, {.flow = trial % 2 == 0});
    ASSERT_EQ(found.reachable, back.reachable);
    there += found.length;
    difference += found.reachable ? math::abs(found.length - back.length) : 0;
    for (const NavPath* one : {&found, &back}) {
      for (std::size_t at = 1; at < one->points.size(); ++at) {
        EXPECT_TRUE(must(walk_straight(world, one->points[at - 1], one->points[at])).clear)
            << trial;
      }
    }
  }
  EXPECT_LT(difference, there / 25);
}

TEST_P(NavClutter, ACrowdGetsThrough) {
  std::vector<Entity> all;
  all.reserve(40);
  for (int count = 0; count < 40; ++count) {
    const Vec3 from = any_floor();
    all.push_back(walker(from, any_floor()));
  }
  EXPECT_TRUE(settle(all, 1800, [&] {
    const Vec3 place = at(all[world.tick() % all.size()]);
    EXPECT_EQ(must(nearest_floor(world, place, 1)), place);
  }));
}

INSTANTIATE_TEST_SUITE_P(Seeds, NavClutter, ::testing::Range(0, 6));

TEST_F(Navigation, ValuesAtTheEndsOfTheirRangesLeaveAllFinite) {
  std::vector<Entity> all;
  for (const Vec3 far : {Vec3{3e38F, 0, -3e38F}, {1e9F, 1e9F, 0}, {}}) {
    for (int order = 1; order < 6; ++order) {
      for (const float size : {0.0F, 1e30F}) {
        all.push_back(put({}, NavAgent{static_cast<NavOrder>(order),
                                       far,
                                       {},
                                       size,
                                       std::min(size, 1000.0F),
                                       std::clamp(size, 0.01F, 50.0F)}));
      }
    }
    all.push_back(walker(far, {}));
    put({far}, NavLink{-far}, NavArea{}, NavObstacle{});
  }
  for (int kind = 0; kind < 3; ++kind) {
    step(20);
    Overlay overlay;
    must(draw_navigation(world, {}, overlay));
    for (const Entity one : all) {
      ASSERT_TRUE(is_finite(at(one)) && is_finite(world.get<NavProgress>(one)->velocity)) << one;
      world.edit<Transform>(one)->position = {};
    }
    world.despawn(find_entity(world, "Grid").value_or(Entity()));
    kind == 0 ? spawn(R"({"name": "Grid", "components": {"NavGrid": {"size": [9, 9]}}})") : yard();
  }
}

}  // namespace
}  // namespace orrery::test
