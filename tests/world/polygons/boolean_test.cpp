#include <orrery/base/core/hash.hpp>
#include <orrery/world/polygons/modifiers.hpp>
#include <orrery/world/polygons/recipe.hpp>
#include <tests/world/polygons/solids.hpp>

namespace orrery::polygons {
namespace {

using enum Operation;

PolygonMesh combined(Operation operation, const PolygonMesh& a, const PolygonMesh& b) {
  return must(combine({a, b}, operation));
}

/// Gives one of the three results.
PolygonMesh expect_volumes_to_add_up(const PolygonMesh& a, const PolygonMesh& b, std::size_t which,
                                     double depth = 2e-6) {
  const std::array results{combined(unite, a, b), combined(subtract, a, b),
                           combined(intersect, a, b)};
  for (const PolygonMesh& result : results) {
    EXPECT_TRUE(is_watertight(result));
    EXPECT_GE(volume_of(result), -1e-6);
  }
  const double slack = depth * (area_of(a) + area_of(b));
  EXPECT_NEAR(volume_of(results[0]) + volume_of(results[2]), volume_of(a) + volume_of(b), slack);
  EXPECT_NEAR(volume_of(results[1]) + volume_of(results[2]), volume_of(a), slack);
  return results[which];
}

TEST(Boolean, RandomSolidsGiveClosedResultsWhoseVolumesAddUp) {
  std::uint64_t overlapping = 0;
  for (std::uint64_t seed = 0; seed < rounds(400); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    PolygonMesh a = random_solid(random, seed % 2 == 0);
    if (seed % 5 == 0) {
      a = must(combine({must(subdivide(a, true))}, unite));
    }
    const PolygonMesh b = random_solid(random, seed % 2 == 0);
    const PolygonMesh result = expect_volumes_to_add_up(a, b, seed % 3);
    EXPECT_TRUE(is_solid(result));
    overlapping += volume_of(combined(intersect, a, b)) > 1e-3 ? 1 : 0;
  }
  EXPECT_GT(overlapping, rounds(400) * 3 / 4);
}

TEST(Boolean, ResultsServeAsOperandsAgainAndAgain) {
  for (std::uint64_t seed = 0; seed < rounds(16); ++seed) {
    Random random{seed + 1000};
    PolygonMesh solid = random_solid(random, seed % 2 == 0);
    for (std::size_t step = 0; step < 8; ++step) {
      SCOPED_TRACE(format_text("seed {}, step {}", seed, step));
      const PolygonMesh tool = random_solid(random, seed % 2 == 0);
      solid = expect_volumes_to_add_up(solid, tool, step % 2);
      // The tool then lies along the faces that it left, but for their rounding.
      expect_volumes_to_add_up(solid, tool, 0, 4e-5);
    }
  }
}

TEST(Boolean, BoxesOnALatticeGiveExactlyTheirCells) {
  constexpr int side = 5;
  for (std::uint64_t seed = 0; seed < rounds(40); ++seed) {
    Random random{seed};
    std::array<bool, side * side * side> cells{};
    PolygonMesh solid;
    for (int step = 0; step < 10; ++step) {
      std::array<float, 6> ends{};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::uint64_t low = random.below(side);
        ends[axis] = float(low);
        ends[axis + 3] = float(low + 1 + random.below(side - low));
      }
      const bool adds = step % 3 != 2;
      solid = combined(adds ? unite : subtract, solid,
                       box({ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]}));
      for (int cell = 0; cell < side * side * side; ++cell) {
        const auto has = [&](std::size_t axis, int at) {
          return float(at) >= ends[axis] && float(at) < ends[axis + 3];
        };
        if (has(0, cell % side) && has(1, cell / side % side) && has(2, cell / side / side)) {
          cells[cell] = adds;
        }
      }
      ASSERT_TRUE(is_solid(solid)) << seed << ", " << step;
      ASSERT_NEAR(volume_of(solid), double(std::ranges::count(cells, true)), 1e-9) << seed;
    }
  }
}

TEST(Boolean, ASolidWithItselfIsItselfOrNothing) {
  for (std::uint64_t seed = 0; seed < rounds(30); ++seed) {
    Random random{seed};
    const PolygonMesh solid = random_solid(random, false);
    EXPECT_TRUE(combined(subtract, solid, solid).faces.empty());
    for (const Operation operation : {unite, intersect}) {
      const PolygonMesh same = combined(operation, solid, solid);
      EXPECT_EQ(same.faces.size(), solid.faces.size()) << seed;
      EXPECT_EQ(same.vertices.size(), solid.vertices.size()) << seed;
      EXPECT_NEAR(volume_of(same), volume_of(solid), 1e-5);
    }
  }
}

TEST(Boolean, BoxesFaceToFaceBecomeOneBox) {
  const PolygonMesh both = combined(unite, box({0, 0, 0}, {1, 1, 1}), box({1, 0, 0}, {3, 1, 1}));
  EXPECT_EQ(both.faces.size(), 6U);
  EXPECT_EQ(both.vertices.size(), 8U);
  EXPECT_DOUBLE_EQ(volume_of(both), 3);
  EXPECT_TRUE(combined(intersect, box(), box({0.5F, 0, 0}, {1, 1, 1})).faces.empty());
}

TEST(Boolean, ADoorThatIsFlushButForRoundingLeavesNoSkin) {
  const PolygonMesh wall = placed({.size = {4, 2.7F, 0.3F}}, {0, 1.35F, 0.1F + 0.05F});
  const PolygonMesh door = placed({.size = {1, 2.1F, 0.299996F}}, {0.3F, 1.050003F, 0.15F});
  const PolygonMesh result = combined(subtract, wall, door);
  EXPECT_TRUE(is_solid(result));
  EXPECT_EQ(result.faces.size(), 10U);
  EXPECT_EQ(result.vertices.size(), 16U);
  EXPECT_EQ(bounds_of(result).high, bounds_of(wall).high);
}

TEST(Boolean, FacesThatAreFlushOnASlantLeaveNoSkinAndNoSheet) {
  for (std::uint64_t seed = 0; seed < rounds(50); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const Vec3 angles{random.range(0, 7), random.range(0, 7), random.range(0, 7)};
    const Quat turn = Quat::from_euler(angles.x, seed % 2 == 0 ? 0 : angles.y, 0);
    const auto block = [&](Vec3 size, Vec3 at) { return placed({.size = size}, turn * at, turn); };
    const PolygonMesh wall = block({4, 3, 0.3F}, {angles.z, 0, 0});
    const PolygonMesh door = block({1, 2, 0.3F}, {angles.z, -0.5F, 0});
    const PolygonMesh cut = combined(subtract, wall, door);
    EXPECT_TRUE(is_solid(cut));
    EXPECT_NEAR(area_of(cut), area_of(wall) - 4 + 1.2, 1e-3);
    EXPECT_TRUE(combined(intersect, cut, door).faces.empty());
    EXPECT_NEAR(area_of(combined(unite, cut, door)), area_of(wall), 1e-3);
  }
}

TEST(Boolean, AHollowAndSolidsThatTouchAlongAnEdgeAreClosed) {
  const PolygonMesh hollow = combined(subtract, box({-1, -1, -1}, {1, 1, 1}), box());
  EXPECT_TRUE(is_solid(hollow));
  EXPECT_DOUBLE_EQ(volume_of(hollow), 7);
  const PolygonMesh hinge = combined(unite, box(), box({0.5F, 0.5F, 0}, {1.5F, 1.5F, 1}));
  EXPECT_TRUE(is_solid(hinge));
  EXPECT_DOUBLE_EQ(volume_of(hinge), 2);
}

TEST(Boolean, KeepsUvsAndSmoothNormals) {
  PolygonMesh block = box();
  project_uvs(block, select_all(block, Element::face), {Mapping::Kind::plane, Vec3{0, 0, 1}});
  const Vec3 center{0.5F, 0.4F, 0.3F};
  const PolygonMesh result =
      combined(subtract, block, placed({Form::Kind::sphere, {1, 1, 1}, 32, 16}, center));
  std::size_t curved = 0;
  for (const Face& face : result.faces) {
    curved += face.smooth ? 1 : 0;
    for (const Corner& corner : face.corners) {
      const Vec3 place = result.vertices[corner.vertex];
      if (face.smooth) {
        EXPECT_GT(dot(corner.normal, normalize(center - place)), 0.9995F);
      } else {
        EXPECT_LT(length(corner.uv - Vec2{place.x, -place.y}), 1e-5F);
      }
    }
  }
  EXPECT_GT(curved, 50U);
}

TEST(Boolean, BentFacesKeepTheirShape) {
  PolygonMesh blob = must(subdivide(must(subdivide(placed({Form::Kind::stairs}), true)), true));
  Random random{7};
  for (Vec3& vertex : blob.vertices) {
    vertex += Vec3{random.range(0, 0.002F), random.range(0, 0.002F), random.range(0, 0.002F)};
  }
  expect_volumes_to_add_up(must(combine({blob}, unite)), box({0, -1, -1}, {1, 0.1F, 1}), 0);
  const PolygonMesh ball = must(subdivide(must(subdivide(box(), true)), true));
  EXPECT_EQ(combined(unite, ball, box({2, 2, 2}, {3, 3, 3})).faces.size(), ball.faces.size() + 6);
}

TEST(Boolean, AnOperandThatCrossesItselfCountsOnceAndAnOpenOneIsRefused) {
  PolygonMesh twice = box({0, 0, 0}, {2, 1, 1});
  append(twice, box({1, 0, 0}, {3, 1, 1}));
  const PolygonMesh result = combined(intersect, twice, box({0.5F, -1, -1}, {9, 2, 2}));
  EXPECT_TRUE(is_solid(result));
  EXPECT_DOUBLE_EQ(volume_of(result), 2.5);

  PolygonMesh inside_out = box();
  std::ranges::for_each(inside_out.faces, flip);
  EXPECT_DOUBLE_EQ(volume_of(combined(unite, inside_out, box({2, 0, 0}, {3, 1, 1}))), 2);

  PolygonMesh cup = box();
  take_faces(cup, facing(cup, {0, 1, 0}));
  EXPECT_TRUE(fails(combine({box(), cup}, unite), "open_mesh", {", 0.5, ", "shape.repair"}));
}

TEST(Boolean, GivesTheSameBitsWithEveryCompiler) {
  Random random{5};
  PolygonMesh solid = random_solid(random, false);
  for (const Operation operation : {unite, subtract, unite}) {
    solid = combined(operation, solid, random_solid(random, operation == subtract));
  }
  EXPECT_EQ(to_hex(hash_text(Recipe(must(subdivide(solid, true))).bytes())), "99fc2235407c1772");
}

}  // namespace
}  // namespace orrery::polygons
