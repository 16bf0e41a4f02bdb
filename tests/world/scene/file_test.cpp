#include <orrery/base/json/resource.hpp>
#include <tests/world/scene/fixture.hpp>

namespace orrery::test {
namespace {

TEST_F(SceneFile, AHandWrittenFileLoadsAndGetsTheSameIdsEachTime) {
  const Value scene = must(parse_resource(R"({"kind": "scene", "version": 1, "entities": [
      {"name": "Ground", "components": {"Transform": {"position": [0, -0.5, 0]}}},
      {"name": "Crate", "components": {
        "Transform": {"position": [0, 5, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
        "MeshRenderer": {"mesh": "builtin:cube", "color": [0.8, 0.3, 0.1, 1]}}},
      {"name": "Eye", "components": {"Transform": {"position": [0, 2, 10]}, "Camera": {}}}]})",
                                          scene_kind, scene_version))
                          .body;
  must(load(scene));
  EXPECT_EQ(origin(find("Eye")), (Vec3{0, 2, 10}));
  EXPECT_EQ(world.get<MeshRenderer>(find("Crate"))->color.g, 0.3F);
  const Value saved = reload();
  must(load(scene));
  EXPECT_EQ(save_scene(world), saved);
}

TEST_F(SceneFile, ParentsAndReferencesGoByNameOrIdAndMayPointForwards) {
  must(load_entities(R"(
      {"name": "Hat", "parent": "Head", "components": {"Follow": {"target": "b"}, "Transform": {}}},
      {"name": "Head", "parent": "b", "components": {"Follow": {"target": "Hat"}}},
      {"id": "b", "name": "Body", "components": {"Transform": {"position": [0, 1, 0]}}})"));
  reload();
  EXPECT_EQ(parent_of(world, find("Hat")), find("Head"));
  EXPECT_EQ(origin(find("Hat")), (Vec3{0, 1, 0}));
  EXPECT_EQ(world.get<Follow>(find("Hat"))->target, find("Body"));
  EXPECT_EQ(world.get<Follow>(find("Head"))->target, find("Hat"));
}

TEST_F(SceneFile, AReferenceToWhatIsGoneIsSavedAsNull) {
  must(load_entities(R"({"name": "A"}, {"name": "B", "components": {"Follow": {"target": "A"}}})"));
  world.despawn(find("A"));
  reload();
  EXPECT_EQ(world.get<Follow>(find("B"))->target, Entity());
}

TEST_F(SceneFile, AnErrorNamesItsLineAndEntity) {
  const struct {
    const char* entry;
    const char* code;
    const char* words;
  } cases[] = {
      {R"({"name": "B", "id": "a"})", "duplicate_id", "entity 'B'"},
      {R"({"name": "B", "components": {"Camra": {}}})", "unknown_component", "entity 'B'"},
      {R"({"id": "b", "components": {"Camera": {"fof": 1}}})", "unknown_field", "entity 'b'"},
      {R"({"nam": "B"})", "unknown_field", "entity number 2"},
      {R"({"name": 5})", "wrong_type", "entity number 2"},
      {"7", "wrong_type", "entity number 2"},
      {R"({"name": "B", "overrides": []})", "wrong_type", "overrides"},
      {R"({"name": "B", "parent": "B"})", "hierarchy_cycle", "entity 'B'"},
      {R"({"name": "B", "parent": "Nobody"})", "unknown_entity", "Nobody"},
      {R"({"name": "B", "parent": "0v1"})", "unknown_entity", "is a handle"},
      {R"({"name": "B", "components": {"Follow": {"target": "B2"}}})", "unknown_entity",
       "Follow.target"},
  };
  for (const auto& [entry, code, words] : cases) {
    const Result<> loaded = load_entities(std::string(R"({"id": "a"},)") + "\n" + entry);
    ASSERT_TRUE(fails(loaded, code, {words})) << entry;
    EXPECT_EQ(loaded.error().line, 2) << entry;
  }
  EXPECT_TRUE(fails(load(json("{}")), "wrong_type", {"entities"}));
}

TEST_F(SceneFile, AWorldBuiltByCommandsHasTheHashOfItsSavedScene) {
  spawn(R"({"name": "Cart", "components": {"Transform": {"position": [0.1, 2, 3]}}})");
  spawn(R"({"name": "Wheel", "parent": "Cart", "components": {"MeshRenderer": {}}})");
  spawn(R"({"parent": "Cart", "components": {"Follow": {"target": "Wheel"}, "ActiveCamera": {}}})");
  const std::uint64_t built = world.hash();
  reload();
  EXPECT_EQ(world.hash(), built);
}

TEST_F(SceneFile, ReadingTheTextGivesJustWhatReadingItsValueDoes) {
  const char* const entries[] = {
      R"({"id": "b", "name": "é", "parent": "A", "components": {"Transform": {"position": [1, -0, 1e-3]}}})",
      R"({"components": {"MeshRenderer": {"metallic": 1, "roughness": null, "mesh": "builtin:sphere"}}})",
      R"({"components": {"Transform": {"scale": [2, 2, 2], "rotation": [0, 1, 0, 1]}, "Camera": {}}})",
      R"({"components": {"Text": {"text": "a", "align": "right", "color": [1, 0, 0]}, "ActiveCamera": {}}})",
      R"({"components": {"Follow": {"target": "A", "notes": {"a": [1]}}}})",
      R"({"components": {"Follow": {"target": null, "notes": 5}}, "name": ""})",
      R"({"components": {"Camera": {"far": 5000, "near": 3000}}})",
      R"({"components": {"Camera": {"near": 3000}}})",
      R"({"components": {"Camera": {"near": 0}}})",
      R"({"components": {"Camera": {"fov": 1, "fov": 2}}})",
      R"({"components": {"Camera": {}, "Camera": {}}})",
      R"({"components": {"Camera": null, "Hierarchy": {}}})",
      R"({"components": {"Transform": {"position": [1, 2]}}})",
      R"({"components": {"Transform": {"position": [1, 2, 3, 4, 5]}}})",
      R"({"components": {"Transform": {"position": [1, [2], "3"]}}})",
      R"({"components": {"Transform": {"position": [1e39, 0, 0]}}})",
      R"({"components": {"Transform": {"position": {"x": 1}}}})",
      R"({"components": {"MeshRenderer": {"color": [-1, 0, 0, 1], "mesh": "builtin:blob"}}})",
      R"({"components": {"MeshRenderer": {"mesh": "builtin:blob"}}})",
      R"({"name": {"components": {}}, "tags": {"Camera": {}}})",
      R"({"name": "B", "name": "C"})",
      R"({"id": "a"})",
      R"({"parent": "Nobody"})",
      R"({"parent": ""})",
      "[{}]",
      "7"};
  for (const std::string entry : entries) {
    const std::string text =
        R"({"kind": "scene", "version": 1, "entities": [{"id": "a", "name": "A"},)" + entry +
        ", {}]}";
    World quick(registry, services);
    const Result<LoadedScene> loaded = load_scene_text(quick, text, scene_kind);
    const Result<Resource> file = parse_resource(text, scene_kind, scene_version);
    ASSERT_EQ(loaded.has_value(), file.has_value()) << entry;
    if (file) {
      EXPECT_EQ(load_leniently(file->body).size(), loaded->faults.size()) << entry;
      EXPECT_EQ(quick.hash(), world.hash()) << entry;
    }
  }
}

TEST_F(SceneFile, AnEntityAddedByHandNeverTakesASavedId) {
  spawn(R"({"name": "Crate"})");
  const Value saved = save_scene(world)["entities"].items()[0];
  must(load(Value::object({{"entities", Value::array({json(R"({"name": "Crate"})"), saved})}})));
  EXPECT_EQ(find(saved["id"].as_string()), world.entities()[1]);
  reload();
}

}  // namespace
}  // namespace orrery::test
