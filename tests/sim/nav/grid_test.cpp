#include <tests/sim/nav/fixture.hpp>

#include <cmath>
#include <queue>

namespace orrery::test {
namespace {

using NavGrids = Navigation;

/// The cheapest way from one cell to each, by the textbook.
std::vector<double> dijkstra(const std::vector<std::string>& rows, int start, bool diagonals) {
  const int width = static_cast<int>(rows[0].size());
  const auto cost = [&](int x, int z) {
    const bool inside = x >= 0 && z >= 0 && x < width && z < std::ssize(rows);
    const char mark = inside ? rows[z][x] : '#';
    return mark == '#' ? 0 : mark == '.' ? 1 : mark - '0';
  };
  std::vector<double> best(rows.size() * width, HUGE_VAL);
  std::priority_queue<std::pair<double, int>> open;
  open.emplace(best[start] = 0, start);
  for (; !open.empty();) {
    const int cell = open.top().second;
    open.pop();
    const int x = cell % width;
    const int z = cell / width;
    for (int way = 0; way < 9; ++way) {
      const int dx = way % 3 - 1;
      const int dz = way / 3 - 1;
      if (cost(x + dx, z + dz) * cost(x + dx, z) * cost(x, z + dz) == 0 ||
          (dx * dz != 0 && !diagonals)) {
        continue;
      }
      const double total =
          best[cell] + std::hypot(dx, dz) * (cost(x, z) + cost(x + dx, z + dz)) / 2;
      if (const int next = cell + dz * width + dx; total < best[next]) {
        best[next] = total;
        open.emplace(-total, next);
      }
    }
  }
  return best;
}

Vec3 middle_of(int cell, int width) {
  const int row = cell / width;
  return {static_cast<float>(cell % width) + 0.5F, 0, static_cast<float>(row) + 0.5F};
}

TEST_F(NavGrids, PathsCostWhatDijkstrasDo) {
  constexpr int width = 45;
  const Entity owner = put({}, NavGrid{});
  int reached = 0;
  int cut_off = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random{seed};
    const bool costs = seed % 3 != 0;
    NavGrid grid{.diagonals = seed % 2 == 0};
    std::vector<std::string> rows(37, std::string(width, '.'));
    for (std::string& row : rows) {
      for (char& mark : row) {
        const double draw = random.unit();
        mark = draw < 0.3 ? '#' : costs && draw < 0.6 ? "123456789"[random.below(9)] : '.';
      }
      grid.rows.edit().emplace_back(row);
    }
    world.add(owner, grid);
    const auto open_cell = [&] {
      for (;;) {
        if (const int cell = static_cast<int>(random.below(rows.size() * width));
            rows[cell / width][cell % width] != '#') {
          return cell;
        }
      }
    };
    const int goal = open_cell();
    const std::vector<double> best = dijkstra(rows, goal, grid.diagonals);
    for (int trial = 0; trial < 25; ++trial) {
      const int start = open_cell();
      const Vec3 from = middle_of(start, width);
      const Vec3 to = middle_of(goal, width);
      const NavPath exact = must(find_path(world, from, to, {.flow = trial % 2 == 0}, false));
      ASSERT_EQ(exact.reachable, best[start] < HUGE_VAL) << seed << " " << trial;
      ++(exact.reachable ? reached : cut_off);
      if (exact.reachable) {
        EXPECT_NEAR(costs ? exact.cost : exact.length, best[start], 2e-3) << seed << " " << trial;
        EXPECT_LE(path(from, to).cost, exact.cost * 1.002F);
      }
    }
  }
  EXPECT_GT(reached, 150);
  EXPECT_GT(cut_off, 10);
}

TEST_F(NavGrids, AnAgentWalksAMazeClearOfItsWalls) {
  const SharedArray<SharedString> rows{".#.....", ".#.###.", ".#...#.", ".###.#.", ".....#."};
  put({{10, 2, 10}}, NavGrid{.rows = rows});
  const Entity mouse = walker({10.5F, 2, 10.5F}, {16.5F, 2, 14.5F}, {.radius = 0.3F});
  ASSERT_TRUE(settle({mouse}, 600, [&] {
    for (const Vec3 off :
         {Vec3{0.1F, 0, 0.1F}, {-0.1F, 0, 0.1F}, {0.1F, 0, -0.1F}, {-0.1F, 0, -0.1F}}) {
      const Vec3 place = at(mouse) + off - Vec3{10, 0, 10};
      ASSERT_EQ(rows[static_cast<int>(place.z)].view().at(static_cast<int>(place.x)), '.');
    }
  }));
  EXPECT_EQ(status(mouse), NavStatus::arrived);
  EXPECT_LT(length(at(mouse) - Vec3{16.5F, 2, 14.5F}), 0.05F);
}

TEST_F(NavGrids, FlatCollidersBlockJustTheCellsThatTheyAreIn) {
  put({}, NavGrid{.size = {10, 6}, .plane = NavPlane::xy, .colliders = true});
  put({{3.5F, -2, 0}}, Collider2D{.size = {1, 4}});
  // A tile map's outlines are such chains.
  put({}, Collider2D{.shape = ColliderShape2D::chain,
                     .points = {{6, -6}, {7, -6}, {7, -2}, {6, -2}, {6, -6}}});
  EXPECT_EQ(must(call("nav.bake", "{}"))["surfaces"].items()[0]["cells"], Value(52));
  const Entity sprite = walker({0.5F, -0.5F, 3}, {9.5F, -5.5F, 0});
  float lowest = 0;
  ASSERT_TRUE(settle({sprite}, 600,
                     [&] { lowest = at(sprite).x < 4 ? std::min(lowest, at(sprite).y) : lowest; }));
  EXPECT_LT(lowest, -4);
  EXPECT_LT(length(at(sprite) - Vec3{9.5F, -5.5F, 3}), 0.05F);
  EXPECT_EQ(world.get<Transform>(sprite)->rotation, Quat());
}

TEST_F(NavGrids, CollidersObstaclesAndLinksCountOnTheGround) {
  box({0, -0.5F, 0}, {20, 0.5F, 20});
  put({}, NavGrid{.size = {9, 3}, .colliders = true});
  box({4.5F, 1, 1}, {0.5F, 1, 1});
  EXPECT_GT(path({0.5F, 0, 0.5F}, {8.5F, 0, 0.5F}).length, 8.5F);
  put({{4.5F, 0, 2.5F}}, NavObstacle{});
  EXPECT_FALSE(path({0.5F, 0, 0.5F}, {8.5F, 0, 0.5F}).reachable);
  put({{3.5F, 0, 0.5F}}, NavLink{{2, 0, 0}});
  EXPECT_FLOAT_EQ(path({0.5F, 0, 0.5F}, {8.5F, 0, 0.5F}).length, 8);
}

}  // namespace
}  // namespace orrery::test
