#include <orrery/base/json/json.hpp>
#include <orrery/world/scene/spatial_index.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

using EntityCommands = Game;

TEST_F(EntityCommands, SpawnReturnsTheEntityAsStored) {
  const Entity parent =
      spawn(R"({"name": "Cart", "components": {"Transform": {"position": [1, 0, 0]}}})");
  const Value reply = must(call("entity.spawn", R"({"name": "Eye", "parent": "Cart",
      "components": {"ActiveCamera": {}, "Transform": {"position": [0, 2, 0]}}})"));
  EXPECT_EQ(reply["parent"].as_entity(), parent);
  EXPECT_EQ(reply["world_position"], json("[1.0, 2.0, 0.0]"));
  EXPECT_EQ(reply["components"]["Camera"]["fov"], Value(1.0));
  EXPECT_EQ(reply["components"].members().size(), 3U);
  EXPECT_EQ(must(call("entity.get", R"({"entity": "Cart"})"))["children"],
            Value::array({reply["entity"]}));
  for (const char* key : {"entity", "id", "name"}) {
    EXPECT_EQ(must(call("entity.get", Value::object({{"entity", reply[key]}})))["components"],
              reply["components"]);
  }
}

TEST_F(EntityCommands, SetMergesFieldByFieldAndRemovesWithNull) {
  const Entity crate = spawn(R"({"components": {"Transform": {"position": [1, 2, 3]}}})");
  must(set(crate, R"({"Transform": {"scale": [2, 2, 2]}, "MeshRenderer": {"visible": false}})"));
  EXPECT_EQ(*world.get<Transform>(crate), (Transform{{1, 2, 3}, {}, {2, 2, 2}}));
  EXPECT_FALSE(world.get<MeshRenderer>(crate)->visible);
  const Value reply = must(set(crate, R"({"Transform": null, "MeshRenderer": null, "Sun": null})"));
  EXPECT_EQ(reply["components"], Value::object());
  EXPECT_FALSE(world.has<WorldTransform>(crate));
}

TEST_F(EntityCommands, ARefusedSetChangesNothing) {
  const Entity crate = spawn(R"({"name": "Crate", "components": {"MeshRenderer": {}}})");
  const std::uint64_t before = world.hash();
  const auto after_a_good_change = [&](const std::string& bad) {
    return set(crate, R"({"Camera": {"fov": 0.5}, )" + bad + "}");
  };
  EXPECT_TRUE(fails(after_a_good_change(R"("Transfrom": {})"), "unknown_component",
                    {"Crate", "'Transform'"}));
  EXPECT_TRUE(fails(after_a_good_change(R"("Transform": {"positon": [0, 0, 0]})"), "unknown_field",
                    {"'position'"}));
  EXPECT_TRUE(fails(after_a_good_change(R"("Transform": {"position": 1})"), "wrong_type"));
  EXPECT_TRUE(fails(after_a_good_change(R"("MeshRenderer": {"mesh": "a.glb#0"})"), "no_importer",
                    {"MeshRenderer.mesh"}));
  EXPECT_TRUE(fails(after_a_good_change(R"("Transform": null)"), "needed_component", {"needs it"}));
  EXPECT_TRUE(fails(after_a_good_change(R"("WorldTransform": {})"), "derived_component"));
  EXPECT_TRUE(fails(set(crate, "[]"), "wrong_type"));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(EntityCommands, ARefusedSpawnLeavesNoEntity) {
  EXPECT_TRUE(
      fails(call("entity.spawn", R"({"name": "Eye", "components": {"Camera": {"fof": 1}}})"),
            "unknown_field", {"'Eye'", "'fov'"}));
  EXPECT_TRUE(fails(call("entity.spawn", R"({"parent": "Nobody"})"), "unknown_entity"));
  EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(EntityCommands, StaleHandlesAndSharedNamesAreRefused) {
  const Value gone = Value::object({{"entity", to_string(spawn("{}"))}});
  must(call("entity.despawn", gone));
  spawn(R"({"name": "Twin"})");
  spawn(R"({"name": "Twin"})");
  for (const char* command : {"entity.get", "entity.set", "entity.reparent", "entity.despawn"}) {
    EXPECT_TRUE(fails(call(command, gone), "stale_entity"));
    EXPECT_TRUE(fails(call(command, R"({"entity": "Twin"})"), "ambiguous_name"));
  }
  EXPECT_EQ(world.entity_count(), 2U);
}

using EntityQuery = Game;

TEST_F(EntityQuery, FiltersByComponentsAndPlace) {
  spawn(R"({"name": "Near", "components": {"MeshRenderer": {}}})");
  spawn(
      R"({"name": "Far", "components": {"MeshRenderer": {}, "Transform": {"position": [9, 0, 0]}}})");
  spawn(R"({"name": "Eye", "components": {"Camera": {}}})");
  spawn(R"({"name": "Idea"})");
  const auto names = [&](const char* parameters) {
    std::string all;
    for (const Value reply = must(call("entity.query", parameters));
         const Value& entity : reply["entities"].items()) {
      all += entity["name"].as_string();
    }
    return all;
  };
  EXPECT_EQ(names("{}"), "NearFarEyeIdea");
  EXPECT_EQ(names(R"({"with": ["Transform"], "without": ["Camera"]})"), "NearFar");
  EXPECT_EQ(names(R"({"with": ["MeshRenderer"], "within": {"radius": 1}})"), "Near");
  EXPECT_EQ(names(R"({"within": {"entity": "Far", "center": [1, 0, 0], "radius": 1}})"), "Far");
  EXPECT_TRUE(
      fails(call("entity.query", R"({"with": ["Camra"]})"), "unknown_component", {"'Camera'"}));
  EXPECT_TRUE(fails(call("entity.query", R"({"cursor": "x"})"), "wrong_type"));
}

TEST_F(EntityQuery, PagesStayUnder16KilobytesUnlessALimitIsGiven) {
  for (int i = 0; i < 200; ++i) {
    spawn(R"({"components": {"MeshRenderer": {}}})");
  }
  std::vector<Entity> seen;
  for (Value cursor = ""; !cursor.is_null();) {
    const Value reply = must(call("entity.query", Value::object({{"cursor", cursor}})));
    EXPECT_LT(write_json(reply).size(), 16'000U);
    EXPECT_EQ(reply["total"], Value(200));
    for (const Value& entity : reply["entities"].items()) {
      seen.push_back(entity["entity"].as_entity());
    }
    cursor = reply["cursor"];
  }
  EXPECT_EQ(seen, world.entities());
  const Value large = must(call("entity.query", R"({"limit": 150})"));
  EXPECT_EQ(large["entities"].items().size(), 150U);
  EXPECT_GT(write_json(large).size(), 16'384U);
  EXPECT_EQ(large["cursor"], Value(std::to_string(seen[150].index)));
}

TEST_F(EntityQuery, WithinAgreesWithBruteForceWhateverHappensToTheWorld) {
  Random random = RandomStreams().stream("points");
  const auto point = [&] {
    const auto part = [&] { return static_cast<float>(random.below(20)); };
    return Vec3{part(), part(), part()};
  };
  // Enough questions for the index to build its trees.
  const auto ask = [&](const char* when) {
    for (int i = 0; i < 20; ++i) {
      const Vec3 center = point();
      const auto radius = static_cast<float>(i == 0 ? 100 : random.below(9));
      std::vector<Entity> expected = world.entities();
      std::erase_if(expected, [&](Entity entity) {
        return dot(origin(entity) - center, origin(entity) - center) > radius * radius;
      });
      ASSERT_TRUE(entities_within(world, center, radius) == expected) << when << ", question " << i;
    }
  };
  std::vector<Entity> entities(2500);
  std::ranges::generate(entities, [&] { return world.spawn(Transform{point()}); });
  step();
  ask("still");
  const Snapshot earlier = world.snapshot();
  for (std::size_t i = 0; i < entities.size(); i += 7) {
    world.edit<Transform>(entities[i])->position = point();
  }
  step();
  ask("moved by a tick");
  must(set(entities[5], R"({"Transform": {"position": [500, 0, 0]}})"));
  ask("moved by a command");
  world.despawn(entities[2498]);
  ask("one despawned");
  world.despawn(entities[2497]);
  world.despawn(entities[2499]);
  ask("the last despawned");
  world.despawn_many(std::span(entities).subspan(100, 900));
  ask("many despawned");
  world.spawn(Transform());
  ask("one spawned");
  world.restore(earlier);
  ask("restored");
}

}  // namespace
}  // namespace orrery::test
