#include <tests/world/scene/fixture.hpp>

namespace orrery::test {
namespace {

using Unread = SceneFile;

TEST_F(Unread, WhatIsUnknownSurvivesEditsAndSaves) {
  const auto faults = load_leniently(json(R"({"author": "Ada", "entities": [
    {"name": "A", "tags": [1, 2], "components": {
      "Wobble": {"by": {"$entity": "B"}},
      "Transform": {"position": [1, 2, 3], "from_the_future": 4}}}]})"));
  EXPECT_EQ(faults.size(), 4U);
  EXPECT_FALSE(std::ranges::contains(faults, true, &SceneFault::grave));
  EXPECT_EQ(origin(find("A")), (Vec3{1, 2, 3}));
  must(set(find("A"), R"({"Transform": {"position": [5, 5, 5]}})"));

  const Value saved = save_scene(world);
  const Value& entry = saved["entities"].items()[0];
  EXPECT_EQ(saved["author"], Value("Ada"));
  EXPECT_EQ(entry["tags"], json("[1, 2]"));
  EXPECT_EQ(entry["components"]["Wobble"], json(R"({"by": {"$entity": "B"}})"));
  EXPECT_EQ(entry["components"]["Transform"]["from_the_future"], Value(4));
  EXPECT_EQ(entry["components"]["Transform"]["position"], json("[5.0, 5.0, 5.0]"));
  load_leniently(saved);
  EXPECT_EQ(save_scene(world), saved);
}

TEST_F(Unread, ACommandCanDropWhatIsUnknownButNotAddIt) {
  load_leniently(json(R"({"entities": [{"name": "A", "components": {
    "Wobble": {}, "Transform": {"postion": [1, 2, 3]}}}]})"));
  EXPECT_TRUE(fails(set(find("A"), R"({"Wobble": {"by": 1}})"), "unknown_component", {}));
  must(set(find("A"), R"({"Wobble": null, "Transform": {"postion": null}})"));
  EXPECT_FALSE(has_unread(world));
}

TEST_F(Unread, ACorruptEntityLeavesTheOthersAndLosesNothing) {
  const std::string corrupt[] = {
      "7",
      R"({"id": "x", "name": 5, "components": {}})",
      R"({"id": "x", "components": []})",
      R"({"id": "x", "parent": "Nobody", "components": {}})",
      R"({"id": "x", "components": {"Camera": "wide"}})",
      R"({"id": "x", "components": {"MeshRenderer": {"mesh": "builtin:blob"}}})",
      R"({"id": "x", "components": {"Prefab": {"source": "gone.prefab"}}, "overrides": {"a": null}})",
      R"({"id": "x", "components": {"Follow": {"target": "Nobody", "notes": {}}}})"};
  for (const std::string& entry : corrupt) {
    const auto faults = load_leniently(json(R"({"entities": [{"name": "A"},)" + ("\n" + entry) +
                                            R"(, {"name": "B", "parent": "A"}]})"));
    ASSERT_FALSE(faults.empty()) << entry;
    EXPECT_TRUE(faults[0].grave) << entry;
    EXPECT_EQ(faults[0].error.line, 2) << entry;
    EXPECT_EQ(parent_of(world, find("B")), find("A"));
    const Value saved = save_scene(world)["entities"].items()[1];
    for (const auto& [key, value] : json(entry).members()) {
      Value kept = saved[key.view()];
      kept.erase("Transform");
      EXPECT_EQ(kept, value) << entry;
    }
    EXPECT_EQ(saved.is_object(), json(entry).is_object());
  }
}

TEST_F(Unread, MendingOneFieldKeepsTheOthers) {
  load_leniently(json(R"({"entities": [{"name": "A", "components": {
    "Transform": {"position": "up", "scale": [2, 2, 2]}}}]})"));
  EXPECT_EQ(must(call("entity.get",
                      R"({"entity": "A"})"))["unread"]["components"]["Transform"]["position"],
            Value("up"));
  EXPECT_TRUE(
      fails(set(find("A"), R"({"Transform": {"scale": [3, 3, 3]}})"), "wrong_type", {"position"}));
  must(set(find("A"), R"({"Transform": {"position": [0, 1, 0]}})"));
  EXPECT_EQ(world.get<Transform>(find("A"))->scale, (Vec3{2, 2, 2}));
  EXPECT_FALSE(has_unread(world));
}

TEST_F(Unread, AMisspellingIsGrave) {
  const auto faults = load_leniently(json(R"({"entities": [{"components": {"Camra": {}}}]})"));
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_TRUE(faults[0].grave);
}

TEST_F(SceneFile, SiblingsKeepTheirOrderThroughASave) {
  must(load_entities(R"({"name": "P"}, {"name": "A"}, {"name": "B", "parent": "P"})"));
  must(call("entity.reparent", R"({"entity": "A", "parent": "P"})"));
  reload();
  EXPECT_EQ(children_of(world, find("P")), (std::vector{find("B"), find("A")}));
}

}  // namespace
}  // namespace orrery::test
