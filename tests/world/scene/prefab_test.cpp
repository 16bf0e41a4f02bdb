#include <orrery/world/scene/prefab.hpp>
#include <tests/world/scene/fixture.hpp>

namespace orrery::test {
namespace {

struct Prefabs : SceneFile {
  Prefabs() {
    write("wheel.prefab", R"(
      {"name": "Wheel", "components": {"MeshRenderer": {"mesh": "builtin:sphere"}, "Follow": {"target": "Hub"}}},
      {"name": "Hub", "parent": "Wheel", "components": {"PointLight": {"range": 2}}})");
    write("cart.prefab", R"(
      {"name": "Cart", "components": {"Transform": {"scale": [2, 2, 2]}, "MeshRenderer": {},
        "Follow": {"target": "Left", "notes": {"speed": 1, "load": 5}}}},
      {"name": "Left", "parent": "Cart", "components": {"Prefab": {"source": "wheel.prefab"}}},
      {"name": "Right", "parent": "Cart", "components": {"Prefab": {"source": "wheel.prefab"},
        "Transform": {"position": [1, 0, 0]}}, "overrides": {"Hub": {"components": {"PointLight": {"range": 3}}}}})");
    write("racer.prefab", R"(
      {"name": "Racer", "components": {"Prefab": {"source": "cart.prefab"}, "Follow": {"notes": {"speed": 9}}},
       "overrides": {"Left/Hub": null}},
      {"name": "Fin", "parent": "Right", "components": {"MeshRenderer": {}}})");
  }

  [[nodiscard]] float range(Entity cart, std::string_view wheel) const {
    return world.get<PointLight>(child(child(cart, wheel), "Hub"))->range;
  }
};

TEST_F(Prefabs, EachInstanceIsTheRootAndRefersToItsOwnParts) {
  const Entity first = spawn(R"({"prefab": "cart.prefab"})");
  const Entity second = spawn(R"({"prefab": "cart.prefab", "name": "Second",
                                  "components": {"Transform": {"position": [0, 5, 0]}}})");
  EXPECT_EQ(find("Cart"), first);
  EXPECT_EQ(world.entity_count(), 10U);
  EXPECT_EQ(origin(child(second, "Right")), (Vec3{2, 5, 0}));
  for (const Entity cart : {first, second}) {
    EXPECT_EQ(world.get<Follow>(cart)->target, child(cart, "Left"));
    EXPECT_EQ(world.get<Follow>(child(cart, "Right"))->target, child(child(cart, "Right"), "Hub"));
    EXPECT_EQ(range(cart, "Left"), 2);
    EXPECT_EQ(range(cart, "Right"), 3);
    EXPECT_EQ(must(find_entity_near(world, child(cart, "Left"), "Right")), child(cart, "Right"));
  }
  world.despawn(first);
  EXPECT_EQ(world.entity_count(), 5U);
}

TEST_F(Prefabs, OneInheritsFromAnother) {
  const Entity racer = spawn(R"({"prefab": "racer.prefab"})");
  EXPECT_EQ(find("Racer"), racer);
  EXPECT_EQ(world.get<Follow>(racer)->notes, json(R"({"speed": 9, "load": 5})"));
  EXPECT_FALSE(child(child(racer, "Left"), "Hub"));
  EXPECT_EQ(parent_of(world, find("Fin")), find("Right"));
  const Value entry = reload()["entities"].items()[0];
  EXPECT_EQ(entry["components"], json(R"({"Prefab": {"source": "racer.prefab"}})"));
  EXPECT_TRUE(entry["overrides"].is_null());
}

TEST_F(Prefabs, ASaveHoldsOnlyOverridesSoTheRestFollowsTheFile) {
  const Entity cart = spawn(R"({"prefab": "cart.prefab"})");
  must(set(cart, R"({"MeshRenderer": null, "Camera": {}, "Follow": {"notes": {"speed": 4}}})"));
  must(set(child(child(cart, "Left"), "Hub"), R"({"PointLight": {"intensity": 7}})"));
  must(call("entity.spawn", R"({"name": "Flag", "parent": "Left"})"));
  const Value saved = reload();
  ASSERT_EQ(saved["entities"].items().size(), 2U);
  const Value& entry = saved["entities"].items()[0];
  EXPECT_EQ(entry["components"]["Follow"], json(R"({"notes": {"speed": 4}})"));
  EXPECT_EQ(entry["overrides"],
            json(R"({"Left/Hub": {"components": {"PointLight": {"intensity": 7.0}}}})"));

  write("wheel.prefab", R"({"id": "w", "name": "Wheel"},
    {"id": "h", "name": "Hub", "parent": "w", "components": {"PointLight": {"range": 6}}})");
  forget_files();
  must(load(saved));
  const Entity hub = child(find("Left"), "Hub");
  EXPECT_EQ(world.get<PointLight>(hub)->range, 6);
  EXPECT_EQ(world.get<PointLight>(hub)->intensity, 7);
  EXPECT_EQ(range(find("Cart"), "Right"), 3);
  EXPECT_FALSE(world.has<MeshRenderer>(find("Cart")));
  EXPECT_EQ(parent_of(world, find("Flag")), find("Left"));
}

TEST_F(Prefabs, AnOverrideOfAPartThatIsGoneWaitsForItsReturn) {
  const Value scene = json(R"({"entities": [{"id": "a", "name": "Wheel",
    "components": {"Prefab": {"source": "wheel.prefab"}}, "overrides": {"Tyre": {"name": "Flat"}}}]})");
  const auto faults = load_leniently(scene);
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_FALSE(faults[0].grave);
  EXPECT_EQ(save_scene(world), scene);
}

TEST_F(Prefabs, AnotherSourceKeepsWhatWasTheEntitysOwn) {
  const Entity thing = spawn(R"({"components": {"Transform": {"position": [1, 2, 3]}}})");
  must(set(thing, R"({"Prefab": {"source": "cart.prefab"}})"));
  EXPECT_EQ(world.get<Transform>(thing)->scale, (Vec3{2, 2, 2}));
  must(set(thing, R"({"Prefab": {"source": "wheel.prefab"}})"));
  EXPECT_EQ(world.entity_count(), 2U);
  EXPECT_EQ(world.get<Transform>(thing)->scale, (Vec3{1, 1, 1}));
  EXPECT_EQ(origin(thing), (Vec3{1, 2, 3}));
}

TEST_F(Prefabs, RevertDropsOverridesAndUnpackDropsTheLink) {
  spawn(
      R"({"prefab": "cart.prefab", "components": {"Camera": {}, "Transform": {"position": [1, 2, 3]}}})");
  must(call("entity.despawn", R"({"entity": "Left"})"));
  EXPECT_TRUE(fails(call("prefab.revert", R"({"entity": "Right"})"), "not_an_instance", {"Cart"}));
  must(call("prefab.revert", R"({"entity": "Cart"})"));
  EXPECT_EQ(
      reload()["entities"].items()[0]["components"],
      json(R"({"Prefab": {"source": "cart.prefab"}, "Transform": {"position": [1.0, 2.0, 3.0]}})"));
  must(call("prefab.unpack", R"({"entity": "Cart"})"));
  const Value saved = reload();
  EXPECT_EQ(saved["entities"].items().size(), 5U);
  EXPECT_FALSE(write_json(saved).contains("Prefab"));
  EXPECT_EQ(range(find("Cart"), "Right"), 3);
}

TEST_F(Prefabs, ABadOneSpawnsNothingAndNamesItsFile) {
  write("loop.prefab",
        R"({"name": "A"}, {"parent": "A", "components": {"Prefab": {"source": "loop.prefab"}}})");
  write("two.prefab", R"({"name": "A"}, {"name": "B"})");
  write("typo.prefab", R"({"name": "A"}, {"parent": "A", "components": {"Camra": {}}})");
  write("outside.prefab", R"({"components": {"Follow": {"target": "Other"}}})");
  for (int level = 0; level < 30; ++level) {
    const std::string inner = format_text(
        R"({{"parent": "A", "components": {{"Prefab": {{"source": "{}.prefab"}}}}}})", level + 1);
    write(format_text("{}.prefab", level), format_text(R"({{"name": "A"}}, {0}, {0})", inner));
  }
  write("30.prefab", "{}");
  spawn(R"({"name": "Other"})");
  for (const auto& [path, code] :
       {std::pair("loop.prefab", "prefab_cycle"), std::pair("two.prefab", "invalid_prefab"),
        std::pair("typo.prefab", "unknown_component"),
        std::pair("outside.prefab", "unknown_entity"), std::pair("0.prefab", "too_large")}) {
    const Result<Value> made = call("entity.spawn", Value::object({{"prefab", path}}));
    ASSERT_TRUE(fails(made, code, {})) << path;
    EXPECT_TRUE(made.error().file.ends_with(".prefab"));
    EXPECT_EQ(world.entity_count(), 1U) << path;
  }
}

using Scenes = SceneFile;

TEST_F(Scenes, OneAddedTwiceHasItsOwnIdsAndReferencesEachTime) {
  write("room.scene", R"({"id": "door", "name": "Door", "components": {"Transform": {}}},
    {"id": "key", "name": "Key", "components": {"Follow": {"target": "door"}}})");
  must(load_entities(R"({"id": "door", "name": "Gate"})"));
  must(call("scene.add", R"({"path": "room.scene", "name": "East", "position": [9, 0, 0]})"));
  EXPECT_EQ(must(call("scene.add", R"({"path": "room.scene"})"))["entities"], Value(2));
  EXPECT_EQ(reload()["entities"].items().size(), 3U);
  EXPECT_EQ(find("door"), find("Gate"));
  for (const Entity room : {find("East"), find("room")}) {
    EXPECT_EQ(world.get<Follow>(child(room, "Key"))->target, child(room, "Door"));
  }
  EXPECT_EQ(origin(child(find("East"), "Door")).x, 9);
}

TEST_F(Scenes, OneThatIsBrokenAddsNothing) {
  write("room.scene",
        R"({"name": "Door"}, {"components": {"Camera": {"fov": "wide"}}}, {"name": "Key"})");
  EXPECT_TRUE(fails(call("scene.add", R"({"path": "room.scene"})"), "wrong_type", {"fov"}));
  EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Scenes, PersistentEntitiesCarryOverAndAreNeverDoubled) {
  const std::string first =
      R"({"name": "Floor", "components": {"Transform": {"position": [0, 3, 0]}}},
    {"name": "Hero", "parent": "Floor", "components": {"Persistent": {}, "Transform": {}}},
    {"name": "Hat", "parent": "Hero"},
    {"name": "Dog", "components": {"Follow": {"target": "Hero"}}})";
  write("first.scene", first);
  write("second.scene", R"({"name": "Wolf", "components": {"Follow": {"target": "Hero"}}})");
  must(load_entities(first));
  const Entity hero = find("Hero");
  must(call("scene.change", R"({"path": "second.scene"})"));
  step();
  EXPECT_EQ(world.entity_count(), 3U);
  EXPECT_EQ(world.get<Follow>(find("Wolf"))->target, hero);
  EXPECT_EQ(origin(hero).y, 3);
  must(call("scene.change", R"({"path": "first.scene"})"));
  step();
  EXPECT_EQ(world.entity_count(), 4U);
  EXPECT_EQ(world.get<Follow>(find("Dog"))->target, hero);
  EXPECT_EQ(children_of(world, hero), std::vector{find("Hat")});
  EXPECT_TRUE(fails(call("scene.change", R"({"path": "third.scene"})"), "missing_file", {}));
}

}  // namespace
}  // namespace orrery::test
