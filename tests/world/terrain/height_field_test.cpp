#include <orrery/base/core/random.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/services.hpp>
#include <orrery/world/terrain/height_field.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <cmath>
#include <thread>

namespace orrery::test {
namespace {

const Terrain rugged{.size = 300,
                     .resolution = 128,
                     .noise = {.seed = 3, .height = 40, .wavelength = 70, .ridges = 0.5F}};

std::uint64_t hash_of_heights(const HeightField& field) {
  std::uint64_t hash = 0;
  for (std::int32_t z = 0; z <= field.cells(); ++z) {
    for (std::int32_t x = 0; x <= field.cells(); ++x) {
      hash = hash_combine(hash, static_cast<std::int64_t>(field.height(x, z) / height_step));
    }
  }
  return hash;
}

TEST(HeightField, NoiseIsTheSameUnderEveryCompiler) {
  EXPECT_EQ(hash_of_heights(*must(HeightField::of({}, rugged))), 3015092854524329725U);
  Terrain other = rugged;
  other.noise.seed = 4;
  EXPECT_NE(hash_of_heights(*must(HeightField::of({}, other))),
            hash_of_heights(*must(HeightField::of({}, rugged))));
}

TEST(HeightField, ThreadsThatReadItAtOnceSeeTheSameHeights) {
  const auto field = must(HeightField::of({}, rugged));
  std::uint64_t theirs = 0;
  std::thread other([&] { theirs = hash_of_heights(*field); });
  const std::uint64_t ours = hash_of_heights(*field);
  other.join();
  EXPECT_EQ(ours, theirs);
}

TEST(HeightField, ARayFindsTheFirstGroundAlongIt) {
  const auto field = must(HeightField::of({}, rugged));
  Random random{1};
  int hits = 0;
  for (int ray = 0; ray < 200; ++ray) {
    const Vec3 origin{random.range(-140, 140), 41, random.range(-140, 140)};
    const Vec3 way = Vec3{random.range(-150, 150), -5, random.range(-150, 150)} - origin;
    const std::optional<GroundHit> hit = field->raycast(origin, way);
    const float end = hit ? hit->fraction : 1;
    for (int step = 0; step < 200; ++step) {
      const Vec3 point = origin + way * (end * static_cast<float>(step) / 200);
      ASSERT_GT(point.y, field->under(point.x, point.z).value_or({}).point.y - 1e-3F);
    }
    if (hit) {
      const Vec3 point = origin + way * end;
      EXPECT_NEAR(point.y, field->under(point.x, point.z).value_or({}).point.y, 1e-3F);
      ++hits;
    }
  }
  EXPECT_GT(hits, 100);
}

TEST(HeightField, NoRaySlipsThroughAPointOrAnEdgeOfTheGrid) {
  const auto field = must(HeightField::of({}, rugged));
  for (std::int32_t at = 0; at <= 128; ++at) {
    for (const Vec3 point : {field->vertex(at, 128 - at), field->vertex(0, at),
                             lerp(field->vertex(at, at), field->vertex(128, 128), 0.01F)}) {
      EXPECT_TRUE(field->raycast({point.x, 100, point.z}, {0, -200, 0})) << at;
    }
  }
  EXPECT_FALSE(field->raycast({0, -100, 0}, {0, 200, 0}));
  EXPECT_FALSE(field->under(150.1F, 0));
  EXPECT_FALSE(field->under(NAN, 0));
}

TEST(HeightField, AnEditMakesOnlyItsOwnChunkAgain) {
  const TemporaryFolder folder;
  Services services;
  services.provide(std::make_shared<Assets>(Folder(folder.path()), Assets::Cook()));
  std::vector<std::int32_t> steps(terrain_chunk_samples);
  steps[place_in_chunk(5, 6)] = 1024 * 100;
  Terrain terrain = rugged;
  const auto plain = must(HeightField::of(services, terrain));
  write_chunk(terrain.sculpted, 0, 0, steps);
  const auto once = must(HeightField::of(services, terrain));
  write_chunk(terrain.sculpted, 2, 1, steps);
  const auto twice = must(HeightField::of(services, terrain));

  EXPECT_EQ(twice->height(69, 38), plain->height(69, 38) + 100);
  EXPECT_EQ(once->height(69, 38), plain->height(69, 38));
  EXPECT_GE(twice->bounds().high.y, twice->height(69, 38));
  EXPECT_EQ(&twice->chunk(0, 0), &once->chunk(0, 0));
  EXPECT_EQ(&twice->chunk(3, 3), &plain->chunk(3, 3));
  EXPECT_EQ(must(HeightField::of(services, terrain)), twice);
  // What is cached never affects a result.
  EXPECT_EQ(hash_of_heights(*twice), hash_of_heights(*must(HeightField::of({}, terrain))));
  EXPECT_EQ(twice->hash(), must(HeightField::of({}, terrain))->hash());
}

TEST(TerrainChunks, HoldAnyNumbersAndDropZeros) {
  Random random{2};
  std::vector<std::int32_t> planes(2 * terrain_chunk_samples);
  for (std::int32_t& number : std::span(planes).subspan(300, 1000)) {
    number = static_cast<std::int32_t>(random.next() >> random.below(64));
  }
  TerrainChunks chunks;
  EXPECT_TRUE(write_chunk(chunks, 4, 1, planes));
  EXPECT_TRUE(write_chunk(chunks, 7, 0, planes));
  EXPECT_FALSE(write_chunk(chunks, 4, 1, planes));
  EXPECT_EQ(read_chunk(chunks, 4, 1, 2), planes);
  EXPECT_TRUE(check_chunks("it", chunks, 2));
  EXPECT_FALSE(check_chunks("it", chunks, 1));
  EXPECT_FALSE(check_chunks("it", {chunks[1], chunks[0]}, 2));
  const std::string_view text = chunks[0].data.view();
  EXPECT_FALSE(check_chunks("it", {{0, 0, text.substr(0, text.size() - 8)}}, 2));
  std::ranges::fill(planes, 0);
  EXPECT_TRUE(write_chunk(chunks, 4, 1, planes));
  EXPECT_EQ(chunks.size(), 1U);
}

}  // namespace
}  // namespace orrery::test
