// Paths on two levels that were made for another library's demo, judged by physics rays against
// their real triangles.

#include <orrery/sim/physics/queries.hpp>
#include <tests/sim/nav/fixture.hpp>

#include <fstream>
#include <sstream>

namespace orrery::test {
namespace {

Mesh read_obj(const std::string& path) {
  Mesh mesh;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    if (kind == "v") {
      Vec3& point = mesh.vertices.emplace_back().position;
      words >> point.x >> point.y >> point.z;
      mesh.bounds.include(point);
    }
    std::vector<std::uint32_t> face;
    for (std::string word; kind == "f" && words >> word;) {
      face.push_back(std::stoi(word) - 1);
      if (face.size() >= 3) {
        mesh.indices.append_range(std::array{face[0], face[face.size() - 2], face.back()});
      }
    }
  }
  mesh.primitives.push_back({0, static_cast<std::uint32_t>(mesh.indices.size())});
  return mesh;
}

class PublicLevels : public Navigation, public ::testing::WithParamInterface<const char*> {
 protected:
  PublicLevels()
      : Navigation([this](std::string_view) -> Result<CookedModel> {
          CookedModel cooked;
          cooked.model.meshes.push_back(level);
          cooked.model.materials.emplace_back();
          cooked.model.nodes.push_back({.mesh = 0});
          return cooked;
        }) {}

  std::optional<PhysicsHit> ray(Vec3 from, Vec3 way) {
    const auto hits = must(query_physics(world, {from, normalize(way), length(way)}));
    return hits.empty() ? std::nullopt : std::optional(hits[0]);
  }

  /// There is ground within a step of the feet, and room for a body above and round it.
  ::testing::AssertionResult is_walkable(Vec3 feet) {
    const auto failure = [&] {
      return ::testing::AssertionFailure() << feet.x << " " << feet.y << " " << feet.z << ": ";
    };
    // A ray may slip between two triangles, so a second is cast 5 mm from it.
    auto ground = ray(feet + Vec3{0, step_height, 0}, {0, -2 * step_height, 0});
    ground =
        ground ? ground : ray(feet + Vec3{0.004F, step_height, 0.003F}, {0, -2 * step_height, 0});
    if (!ground) {
      return failure() << "no ground";
    }
    ++samples;
    steep += ground->normal.y < math::cos(0.8F) ? 1 : 0;
    if (ray(ground->point + Vec3{0, 0.05F, 0}, {0, 1.9F, 0})) {
      return failure() << "no headroom";
    }
    for (const Vec3 way : {Vec3{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
      if (ray(feet + Vec3{0, 1.5F, 0}, way * 0.3F)) {
        return failure() << "too near a wall";
      }
    }
    return ::testing::AssertionSuccess();
  }

  Vec3 any_floor(Random& random) {
    for (;;) {
      const Vec3 point = level.vertices[level.indices[random.below(level.indices.size())]].position;
      if (const auto floor = must(nearest_floor(world, point, 2))) {
        return *floor;
      }
    }
  }

  static constexpr float step_height = 0.9F;
  Mesh level;
  int samples = 0;
  int steep = 0;
};

TEST_P(PublicLevels, PathsAndAgentsStayOnWalkableGround) {
  if (data_folder().empty()) {
    GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
  }
  level = read_obj(data_folder() + "/obj/recast/" + GetParam() + ".obj");
  ASSERT_GT(level.indices.size(), 3000U);
  folder.write("level.glb", "");
  put({}, Collider{.shape = ColliderShape::mesh, .source = {"level.glb"}});
  put({}, NavMesh{.agent_radius = 0.6F, .agent_height = 2, .step_height = step_height});
  Random random{7};
  std::vector<Entity> agents;
  float walked = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Vec3 from = any_floor(random);
    const Vec3 to = any_floor(random);
    const NavPath found = path(from, to, {.flow = trial % 4 == 0});
    walked += found.length;
    for (std::size_t next = 1; next < found.points.size(); ++next) {
      const Vec3 way = found.points[next] - found.points[next - 1];
      const int pieces = 1 + static_cast<int>(length(way) * 3);
      for (int piece = 0; piece < pieces; ++piece) {
        const float part = static_cast<float>(piece) / static_cast<float>(pieces);
        ASSERT_TRUE(is_walkable(found.points[next - 1] + way * part)) << trial;
      }
      ASSERT_FALSE(length(way) > 0 && ray(found.points[next - 1] + Vec3{0, 1.5F, 0}, way)) << trial;
    }
    if (found.reachable) {
      EXPECT_LT(length(found.points.back() - to), 0.5F) << trial;
      agents.push_back(walker(from, to, {.speed = 9, .radius = 0.6F, .avoid = false}));
    }
  }
  EXPECT_GT(agents.size(), 25U);
  EXPECT_GT(walked, 2000);
  // A step's bevel may be steep.
  EXPECT_LT(steep, samples / 50);
  EXPECT_TRUE(settle(agents, 2500,
                     [&] { EXPECT_TRUE(is_walkable(at(agents[world.tick() % agents.size()]))); }));
  for (const Entity one : agents) {
    EXPECT_EQ(status(one), NavStatus::arrived);
    EXPECT_LT(length(at(one) - world.get<NavAgent>(one)->destination), 0.5F);
    EXPECT_LE(world.get<NavProgress>(one)->plans, 3U);
  }
}

INSTANTIATE_TEST_SUITE_P(Levels, PublicLevels, ::testing::Values("dungeon", "nav_test"));

}  // namespace
}  // namespace orrery::test
