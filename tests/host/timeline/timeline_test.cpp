#include <orrery/base/files/folder.hpp>
#include <orrery/world/ecs/difference.hpp>
#include <tests/host/timeline/fixture.hpp>
#include <tests/support/folders.hpp>

#include <thread>

namespace orrery::test {
namespace {

TEST_F(TimelineTest, RewindingRevivesTheSameHandles) {
  const auto timeline = make();
  const Entity first = spawn(*timeline);
  must(timeline->step(70));
  const std::uint64_t at_70 = timeline->world().hash();
  must(edit(*timeline, "entity.despawn", R"({"entity": "0v1"})"));
  const Entity second = spawn(*timeline);
  must(timeline->step(70));
  const std::uint64_t at_140 = timeline->world().hash();

  must(timeline->rewind(70));
  EXPECT_EQ(timeline->world().hash(), at_70);
  EXPECT_TRUE(timeline->world().alive(first) && !timeline->world().alive(second));
  must(timeline->step(70));
  EXPECT_EQ(timeline->world().hash(), at_140);
  EXPECT_TRUE(timeline->world().alive(second));
}

TEST_F(TimelineTest, OnlyAnEditThatSucceedsDiscardsTheFuture) {
  const auto timeline = make();
  must(timeline->step(100));
  must(timeline->rewind(30));
  EXPECT_TRUE(fails(edit(*timeline, "entity.despawn", R"({"entity": "9v1"})"), "stale_entity"));
  EXPECT_EQ(timeline->last_tick(), 100U);
  spawn(*timeline);
  const std::uint64_t edited = timeline->world().hash();
  EXPECT_TRUE(fails(timeline->rewind(31), "tick_out_of_range", {"0 to 30", "31"}));
  EXPECT_EQ(timeline->world().hash(), edited);
}

TEST_F(TimelineTest, AStepThatFailsChangesNothing) {
  const auto timeline = make();
  must(timeline->step(5));
  spawn(*timeline, R"({"Transform": {}, "Fuse": {"ticks": -1}})");
  const std::uint64_t before = timeline->world().hash();
  EXPECT_TRUE(fails(timeline->step(200), "broken", {"tick 104"}));
  EXPECT_EQ(timeline->world().hash(), before);
  EXPECT_EQ(timeline->last_tick(), 5U);
}

TEST_F(TimelineTest, TheFirstDifferenceIsFoundLongAfterwards) {
  const auto trunk = make();
  spawn(*trunk);
  must(trunk->step(130));
  const auto branch = trunk->fork();
  must(branch->step(7));
  must(edit(*branch, "entity.set",
            R"({"entity": "0v1", "components": {"Transform": {"scale": [2, 1, 1]}}})"));
  must(branch->step(200));
  must(trunk->step(207));
  const auto parting = must(Timeline::first_difference(*trunk, *branch));
  ASSERT_TRUE(parting);
  const Difference first = find_differences(parting->first, parting->second).front();
  EXPECT_EQ(parting->first.tick(), 137U);
  EXPECT_EQ(first.place(), "entity 0v1, Transform.scale");
  EXPECT_EQ(first.b, json("[2.0, 1.0, 1.0]"));
  EXPECT_EQ(trunk->world().tick(), 337U);
}

TEST_F(TimelineTest, KeyframesKeepToTheirBudgetAndTheLogSpills) {
  const TemporaryFolder folder;
  constexpr std::size_t budget = 100'000;
  const auto timeline = make({budget, folder.path() + "/temp"});
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 3000; ++tick) {
    hashes.push_back(timeline->world().hash());
    spawn(*timeline, R"({"Transform": {"position": [1, 2, 3]}, "Fuse": {"ticks": 20}})");
    must(timeline->step());
    ASSERT_LE(timeline->usage().keyframe_bytes, budget);
    ASSERT_LT(timeline->usage().log_bytes_in_memory, 70'000U);
  }
  EXPECT_GT(timeline->usage().keyframes, 3U);
  EXPECT_GT(timeline->usage().log_bytes_on_disk, 200'000U);
  EXPECT_TRUE(list_folder(folder.path() + "/temp").empty());
  for (const std::uint64_t tick : {2999U, 1U, 777U, 776U, 2400U, 0U}) {
    must(timeline->rewind(tick));
    EXPECT_EQ(timeline->world().hash(), hashes[tick]) << tick;
  }
}

/// A timeline beside the hash that each of its ticks had when it was first played.
struct Wanderer {
  void act(TimelineTest& test, Random& random) {
    World& world = timeline->world();
    const std::uint64_t choice = random.below(10);
    if (choice < 5) {
      const std::vector<Entity> all = world.entities();
      const std::string target = all.empty() ? "" : to_string(all[random.below(all.size())]);
      // Long names fill the log's segments quickly.
      const std::string name(random.below(9000), 'n');
      const std::array<std::pair<std::string_view, std::string>, 5> edits = {
          {{"entity.spawn",
            format_text(R"({{"name": "{}", "components": {{"Transform": {{}}}}}})", name)},
           {"entity.spawn",
            format_text(R"({{"parent": "{}", "components": {{"Transform": {{}}}}}})", target)},
           {"entity.set",
            format_text(R"({{"entity": "{}", "components": {{"Fuse": {{"ticks": 30}}}}}})",
                        target)},
           {"entity.set",
            format_text(R"({{"entity": "{}", "components": {{"Fuse": null}}}})", target)},
           {"entity.despawn", format_text(R"({{"entity": "{}"}})", target)}}};
      if (test.edit(*timeline, edits[choice].first, edits[choice].second)) {
        hashes.resize(world.tick() + 1);
      }
    } else if (choice < 9) {
      for (std::uint64_t left = random.below(25); left > 0; --left) {
        must(timeline->step());
        hashes.resize(std::max<std::size_t>(hashes.size(), world.tick() + 1), world.hash());
        ASSERT_EQ(world.hash(), hashes[world.tick()]);
      }
    } else {
      const std::size_t reach = random.below(20) == 0 ? 300 : 30;
      must(timeline->rewind(hashes.size() - 1 - random.below(std::min(hashes.size(), reach))));
      ASSERT_EQ(world.hash(), hashes[world.tick()]);
    }
    ASSERT_EQ(timeline->last_tick() + 1, hashes.size());
  }

  std::unique_ptr<Timeline> timeline;
  std::vector<std::uint64_t> hashes;
};

TEST_F(TimelineTest, RandomEditsRewindsAndForksAgreeWithWhatWasPlayed) {
  const TemporaryFolder folder;
  for (std::uint64_t seed = 1; seed <= 4 && !HasFailure(); ++seed) {
    Wanderer trunk{make({seed * 30'000, folder.path()})};
    trunk.hashes = {trunk.timeline->world().hash()};
    const auto wander = [&](Wanderer& wanderer, std::uint64_t stream) {
      Random random{mix_bits(seed * 100 + stream)};
      for (int i = 0; i < 150 && !HasFailure(); ++i) {
        wanderer.act(*this, random);
      }
    };
    for (std::uint64_t round = 0; round < 3; ++round) {
      Wanderer branch{trunk.timeline->fork(), trunk.hashes};
      branch.hashes.resize(trunk.timeline->world().tick() + 1);
      const std::jthread other([&] { wander(branch, 2 * round); });
      wander(trunk, 2 * round + 1);
    }
    EXPECT_GT(trunk.timeline->usage().keyframes, 1U);
  }
}

}  // namespace
}  // namespace orrery::test
