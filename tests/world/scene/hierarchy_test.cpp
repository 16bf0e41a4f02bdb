#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

/// Every Sun rises a metre a tick.
void register_sunrise(Registry& registry) {
  registry.add_system("sunrise", Stage::rules, [](Query<Transform, With<Sun>>& suns) {
    suns.each([](Transform& transform) { transform.position.y += 1; });
  });
}

struct Tree : Game {
  Tree() : Game({register_sunrise}) {}

  [[nodiscard]] std::uint64_t stamp_of(Entity entity) const {
    std::uint64_t stamp = 0;
    Query<const WorldTransform>(world).each_chunk([&](const Chunk& chunk) {
      stamp =
          std::ranges::contains(chunk.entities(), entity) ? chunk.stamp<WorldTransform>() : stamp;
    });
    return stamp;
  }

  Entity top = spawn(
      R"({"name": "Top", "components": {"Transform": {"position": [1, 0, 0], "scale": [2, 2, 2]}}})");
  Entity group = spawn(R"({"name": "Group", "parent": "Top"})");
  Entity leaf = spawn(
      R"({"name": "Leaf", "parent": "Group", "components": {"Transform": {"position": [0, 0, 1]}}})");
};

TEST_F(Tree, AParentWithNoTransformPassesOnTheFrameAboveIt) {
  EXPECT_EQ(origin(leaf), (Vec3{1, 0, 2}));
  must(set(top, R"({"Transform": {"position": [5, 0, 0]}})"));
  EXPECT_EQ(origin(leaf), (Vec3{5, 0, 2}));
}

TEST_F(Tree, ChildrenFollowATransformThatComesOrGoes) {
  step();
  must(set(group, R"({"MeshRenderer": {}})"));
  EXPECT_EQ(origin(group), (Vec3{1, 0, 0}));
  must(set(top, R"({"Transform": null})"));
  EXPECT_EQ(origin(leaf), (Vec3{0, 0, 1}));
}

TEST_F(Tree, ReparentingKeepsTheLocalTransform) {
  must(call("entity.reparent", R"({"entity": "Group"})"));
  EXPECT_EQ(origin(leaf), (Vec3{0, 0, 1}));
  EXPECT_TRUE(children_of(world, top).empty());
  must(call("entity.reparent", R"({"entity": "Top", "parent": "Leaf"})"));
  EXPECT_EQ(origin(top), (Vec3{1, 0, 1}));
  EXPECT_EQ(world.get<Hierarchy>(top)->depth, 2U);
}

TEST_F(Tree, CyclesAreRefused) {
  const std::uint64_t before = world.hash();
  EXPECT_TRUE(fails(set_parent(world, top, leaf), "hierarchy_cycle", {"Top", "Leaf"}));
  EXPECT_TRUE(fails(set_parent(world, top, top), "hierarchy_cycle"));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(Tree, TheDepthLimitCountsTheWholeSubtree) {
  std::vector<Entity> chain = {spawn("{}")};
  while (chain.size() <= max_hierarchy_depth) {
    chain.push_back(spawn("{}"));
    must(set_parent(world, chain.back(), chain[chain.size() - 2]));
  }
  EXPECT_TRUE(fails(set_parent(world, top, chain[max_hierarchy_depth - 2]), "too_deep", {"Leaf"}));
  must(set_parent(world, top, chain[max_hierarchy_depth - 3]));
  world.despawn(chain.front());
  EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Tree, DespawningTakesTheSubtreeAndKeepsTheSiblingsLinked) {
  const Entity second = spawn(R"({"parent": "Top"})");
  const Entity third = spawn(R"({"parent": "Top"})");
  const Entity fourth = spawn(R"({"parent": "Top"})");
  world.despawn(second);
  EXPECT_EQ(must(call("entity.despawn", R"({"entity": "Group"})"))["despawned"], Value(2));
  EXPECT_FALSE(world.alive(leaf));
  world.despawn(fourth);
  const Entity fifth = spawn(R"({"parent": "Top"})");
  EXPECT_EQ(children_of(world, top), (std::vector{third, fifth}));
}

TEST_F(Tree, OnlyWhatASystemMovedIsWritten) {
  const Entity still = spawn(R"({"components": {"Camera": {}}})");
  const Entity loner = spawn(R"({"components": {"Sun": {}, "Line": {}}})");
  must(set(top, R"({"Sun": {}})"));
  step();
  const std::uint64_t still_stamp = stamp_of(still);
  const std::uint64_t leaf_stamp = stamp_of(leaf);
  world.edit<Transform>(still)->position = {};
  step(2);
  EXPECT_EQ(origin(leaf), (Vec3{1, 3, 2}));
  EXPECT_EQ(origin(loner), (Vec3{0, 3, 0}));
  EXPECT_EQ(stamp_of(still), still_stamp);
  EXPECT_NE(stamp_of(leaf), leaf_stamp);
}

TEST_F(Tree, AMoveByCommandTeleportsTheSubtreeOnceTimeHasStarted) {
  const auto teleports = [&] { return world.get<WorldTransform>(leaf)->teleports; };
  must(set(top, R"({"Transform": {"position": [2, 0, 0]}})"));
  step();
  must(set(top, R"({"Camera": {}})"));
  must(call(
      "entity.set",
      R"({"entity": "Top", "teleport": false, "components": {"Transform": {"position": [3, 0, 0]}}})"));
  EXPECT_EQ(teleports(), 0U);
  must(set(top, R"({"Transform": {"position": [4, 0, 0]}})"));
  EXPECT_EQ(teleports(), 1U);
  must(call("entity.reparent", R"({"entity": "Group"})"));
  EXPECT_EQ(teleports(), 2U);
}

}  // namespace
}  // namespace orrery::test
