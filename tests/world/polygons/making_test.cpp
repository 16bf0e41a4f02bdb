#include <orrery/world/polygons/modifiers.hpp>
#include <orrery/world/polygons/recipe.hpp>
#include <tests/world/polygons/solids.hpp>

namespace orrery::polygons {
namespace {

class CountingMemory : public MeshMemory {
 public:
  SharedMesh recall(std::uint64_t key) override { return kept[key]; }
  void keep(std::uint64_t key, SharedMesh mesh) override {
    kept[key] = std::move(mesh);
    ++made;
  }

  std::map<std::uint64_t, SharedMesh> kept;
  int made = 0;
};

TEST(Primitives, FillTheirBoxesAndHaveTheVolumesOfTheirFormulas) {
  using enum Form::Kind;
  constexpr double pi = math::pi;
  const Vec3 size{2, 3, 2};
  const std::pair<Form, double> cases[] = {
      {{Form::Kind::box, size}, 12},
      {{sphere, size, 64, 32}, 2 * pi},
      {{cylinder, size, 64}, 3 * pi},
      {{cone, size, 64}, pi},
      {{.kind = cone, .size = size, .segments = 64, .top = 0.5F}, pi * 1.75},
      {{torus, size, 64, 32, 1, 0.5F}, 2 * pi * 0.75 * pi * 0.25 * 1.5},
      {{.kind = stairs, .size = size, .steps = 4}, 7.5},
      {{arch, size, 64, 3, 1, 0.5F}, 4 + pi * 0.75},
      {{arch, size, 64, 3, 1, 0.5F, 0, true}, 8 - pi / 4},
      {{arch, {4, 1, 2}, 64, 3, 1, 0.5F}, pi * 1.25}};
  for (const auto& [form, volume] : cases) {
    SCOPED_TRACE(volume);
    const PolygonMesh mesh = placed(form);
    EXPECT_TRUE(is_solid(mesh));
    EXPECT_NEAR(volume_of(mesh), volume, volume / 100);
    EXPECT_EQ(bounds_of(mesh).high, form.size / 2);
    EXPECT_EQ(bounds_of(mesh).low, form.size / -2);
  }
  EXPECT_TRUE(
      fails(make_primitive({.kind = torus, .thickness = 0.5F}), "degenerate_mesh", {"0.5"}));
}

TEST(Modifiers, AMirrorClosesAHalfAndCopiesThatTouchBecomeOne) {
  const Affine mirror{.x = {-1, 0, 0}};
  PolygonMesh half = box({0, 0, 0}, {1, 1, 1});
  EXPECT_EQ(must(repeat(half, {&mirror, 1})).faces.size(), 6U);
  take_faces(half, facing(half, {-1, 0, 0}));
  const PolygonMesh whole = must(repeat(half, {&mirror, 1}));
  EXPECT_TRUE(is_solid(whole));
  EXPECT_DOUBLE_EQ(volume_of(whole), 2);

  const std::array overlapping{Affine{.origin = {0.5F, 0, 0}}, Affine{.origin = {5, 0, 0}}};
  const PolygonMesh row = must(repeat(box(), overlapping));
  EXPECT_TRUE(is_solid(row));
  EXPECT_EQ(loose_parts(row).size(), 2U);
  EXPECT_DOUBLE_EQ(volume_of(row), 2.5);
}

TEST(Modifiers, SubdividingFollowsCatmullAndClark) {
  const PolygonMesh rounded = must(subdivide(box({-1, -1, -1}, {1, 1, 1}), true));
  EXPECT_TRUE(is_solid(rounded));
  EXPECT_EQ(rounded.faces.size(), 24U);
  EXPECT_NEAR(math::abs(rounded.vertices[0].x), 5.0 / 9, 1e-6);
  EXPECT_NEAR(length(rounded.vertices[8]), 0.75 * 1.41421356, 1e-6);
  const PolygonMesh arch = placed({Form::Kind::arch});
  const PolygonMesh split = must(subdivide(arch, false));
  EXPECT_TRUE(is_solid(split));
  EXPECT_NEAR(volume_of(split), volume_of(arch), 1e-6);
}

TEST(Faults, AreFoundWithTheirPlacesAndRepaired) {
  const auto expect_repair = [](PolygonMesh mesh, std::size_t Repairs::* what, double volume) {
    EXPECT_FALSE(is_solid(mesh));
    EXPECT_GT(must(repair(mesh, 1e-4F)).*what, 0U);
    EXPECT_TRUE(is_solid(mesh));
    EXPECT_NEAR(volume_of(mesh), volume, 1e-4);
  };
  PolygonMesh cup = box();
  PolygonMesh lid = take_faces(cup, facing(cup, {0, 1, 0}));
  EXPECT_EQ(find_openings(cup).at(0).place.y, 0.5F);
  expect_repair(cup, &Repairs::filled, 1);
  EXPECT_TRUE(fails(repair(lid, 0), "open_mesh", {"no inside", "0.5"}));

  PolygonMesh cracked = cup;
  PolygonMesh other = box({-0.5F, -0.5F, -0.5F}, {0.5F, 0.50005F, 0.5F});
  append(cracked, take_faces(other, facing(other, {0, 1, 0})));
  expect_repair(cracked, &Repairs::welded, 1);

  PolygonMesh misturned = box();
  flip(misturned.faces[0]);
  EXPECT_EQ(find_openings(misturned).at(0).kind, Fault::Kind::misturned);
  expect_repair(misturned, &Repairs::turned, 1);

  PolygonMesh crossed = box();
  append(crossed, box({0, 0, 0}, {1, 1, 1}));
  const Vec3 place = must(find_crossings(crossed)).at(0).place;
  EXPECT_EQ(min(max(place, {}), {0.5F, 0.5F, 0.5F}), place);
  expect_repair(crossed, &Repairs::uncrossed, 1.875);

  PolygonMesh slivered = box();
  const Edge edge{slivered.faces[0].at(0), slivered.faces[0].at(1)};
  const Index middle =
      slivered.add_vertex((slivered.vertices[edge.from] + slivered.vertices[edge.to]) / 2);
  slivered.faces[0].corners.insert(slivered.faces[0].corners.begin() + 1, {middle});
  expect_repair(slivered, &Repairs::filled, 1);
  slivered.add_face({edge.from, edge.to, middle});
  EXPECT_EQ(find_degenerate_faces(slivered).at(0).face, 6U);
  expect_repair(slivered, &Repairs::dropped, 1);
}

TEST(Faults, AHollowIsNone) {
  PolygonMesh hollow = must(combine({box({-1, -1, -1}, {1, 1, 1}), box()}, Operation::subtract));
  EXPECT_EQ(turn_outward(hollow), 0U);
  std::ranges::for_each(hollow.faces, flip);
  must(repair(hollow, 0));
  EXPECT_DOUBLE_EQ(volume_of(hollow), 7);
}

TEST(Faults, AnyScrambledSolidIsRepairedOrRefused) {
  std::uint64_t repaired = 0;
  for (std::uint64_t seed = 0; seed < rounds(100); ++seed) {
    Random random{seed};
    PolygonMesh mesh = random_solid(random, seed % 2 == 0);
    const auto any_vertex = [&]() -> Vec3& {
      return mesh.vertices[random.below(mesh.vertices.size())];
    };
    const Vec3 twin = any_vertex();
    any_vertex() = twin;
    any_vertex().y += 0.5F;
    flip(mesh.faces[random.below(mesh.faces.size())]);
    mesh.faces.erase(mesh.faces.begin() + random.below(mesh.faces.size()));
    if (const Result<Repairs> done = repair(mesh, 1e-4F)) {
      EXPECT_TRUE(is_solid(mesh)) << seed;
      ++repaired;
    } else {
      EXPECT_TRUE(done.error().message.contains("at [")) << done.error().message;
    }
  }
  EXPECT_GT(repaired, rounds(100) * 3 / 4);
}

Recipe wall_with_holes(float last_place) {
  const Recipe ball({Form::Kind::sphere, {1, 1, 1}, 6, 4}, 1);
  Recipe wall(box({0, -1, -0.1F}, {3, 1, 0.1F}));
  wall.boolean(Operation::subtract, ball.bytes(), {.origin = {1, 0, 0}});
  wall.mirror(0, {});
  wall.array(2, {0, 3, 0}, 1, 0.5F);
  wall.subdivide(1, false);
  wall.boolean(Operation::subtract, ball.bytes(), {.origin = {last_place, 0, 0}});
  return wall;
}

TEST(Recipe, GoesOnFromTheLastStepThatIsRemembered) {
  CountingMemory memory;
  must(follow_recipe(wall_with_holes(2).bytes(), memory));
  EXPECT_EQ(memory.made, 7);
  const SharedMesh moved = must(follow_recipe(wall_with_holes(2.1F).bytes(), memory));
  EXPECT_EQ(memory.made, 8);
  CountingMemory fresh;
  EXPECT_EQ(Recipe(*moved).bytes(),
            Recipe(*must(follow_recipe(wall_with_holes(2.1F).bytes(), fresh))).bytes());
  EXPECT_TRUE(is_solid(*moved));
}

TEST(Recipe, DamageGivesAMeshOrAnError) {
  const std::string good(wall_with_holes(2).bytes());
  std::uint64_t refused = 0;
  for (std::uint64_t seed = 0; seed < rounds(100); ++seed) {
    Random random{seed};
    std::string bytes = good;
    const std::size_t at = random.below(bytes.size());
    bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.below(8));
    bytes.resize(seed % 4 == 0 ? at : bytes.size());
    CountingMemory memory;
    const Result<SharedMesh> mesh = follow_recipe(bytes, memory);
    EXPECT_TRUE(mesh ? check_structure(**mesh).has_value() : !mesh.error().hint.empty()) << seed;
    refused += mesh ? 0 : 1;
  }
  EXPECT_GT(refused, 0U);
}

}  // namespace
}  // namespace orrery::polygons
