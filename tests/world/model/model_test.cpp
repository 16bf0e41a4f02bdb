#include <orrery/world/model/model.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

Result<CookedModel> cook(std::string_view path) {
  ModelAsset model{.meshes = {Mesh()}};
  if (path == "ship.glb") {
    model.nodes = {{.name = "Hull", .source_index = 2, .mesh = 0, .position = {0, 1, 0}},
                   {.name = "Mast", .source_index = 0, .parent = 0, .position = {0, 2, 0}},
                   {.name = "Flag", .source_index = 1, .parent = 1, .mesh = 0}};
  } else if (path == "raft.glb") {
    model.nodes = {{.name = "Log", .mesh = 0}};
  } else {
    return fail("missing_file", "there is no file '{}'", path).hint("Add it.");
  }
  return CookedModel{std::move(model)};
}

struct Ship : Game {
  Ship() : Game({register_model}, cook) {
    must(load(json(R"({"entities": [{"name": "Sailor"}, {"id": "s", "name": "Ship", "components": {
        "Model": {"source": "ship.glb"}, "Transform": {"position": [5, 0, 0]}}}]})")));
  }

  Value reload_overrides() { return reload()["entities"].items()[1]["overrides"]; }
  void reparent(std::string_view child, std::string_view parent) {
    must(set_parent(world, find(child), find(parent)));
  }
};

TEST_F(Ship, EachNodeBecomesAnEntityWithADerivedId) {
  EXPECT_EQ(subtree_of(world, find("Ship")),
            (std::vector{find("s"), find("s/2"), find("s/0"), find("s/1")}));
  EXPECT_EQ(origin(find("Flag")), (Vec3{5, 3, 0}));
  EXPECT_EQ(world.get<MeshRenderer>(find("Hull"))->mesh.path.view(), "ship.glb#0");
  EXPECT_FALSE(world.has<MeshRenderer>(find("Mast")));
}

TEST_F(Ship, UntouchedNodesAreNotSaved) {
  const std::uint64_t before = world.hash();
  EXPECT_EQ(reload_overrides(), Value());
  EXPECT_EQ(save_scene(world)["entities"].items().size(), 2U);
  EXPECT_EQ(world.hash(), before);
}

TEST_F(Ship, OnlyAnotherSourceReplacesTheNodes) {
  const Entity hull = find("Hull");
  must(set(find("Ship"), R"({"Model": {"source": "ship.glb"}})"));
  EXPECT_TRUE(fails(set(find("Ship"), R"({"Model": {"source": "boat.glb"}})"), "missing_file",
                    {"Model.source"}));
  EXPECT_TRUE(world.alive(hull));
  must(set(find("Ship"), R"({"Model": {"source": "raft.glb"}})"));
  EXPECT_EQ(children_of(world, find("Ship")), std::vector{find("Log")});
  EXPECT_EQ(world.entity_count(), 3U);
}

TEST_F(Ship, NodesGoWithTheModelWhereverTheyAre) {
  reparent("Flag", "Sailor");
  const Snapshot whole = world.snapshot();
  for (const char* change : {R"({"Model": null})", R"({"Model": {"source": ""}})"}) {
    must(set(find("Ship"), change));
    EXPECT_EQ(world.entity_count(), 2U);
    world.restore(whole);
  }
  world.despawn(find("Ship"));
  EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Ship, OnlyWhatDiffersIsSavedAsAnOverride) {
  must(set(find("Hull"), R"({"MeshRenderer": {"visible": false}})"));
  must(set(find("Flag"), R"({"MeshRenderer": null})"));
  must(call("entity.set",
            R"({"entity": "Mast", "name": "Pole", "components": {"ActiveCamera": {}}})"));
  const Value overrides = reload_overrides();
  EXPECT_EQ(overrides["2"], json(R"({"components": {"MeshRenderer": {"visible": false}}})"));
  EXPECT_FALSE(world.get<MeshRenderer>(find("Hull"))->visible);
  EXPECT_FALSE(world.has<MeshRenderer>(find("Flag")));
  EXPECT_TRUE(world.has<ActiveCamera>(find("Pole")));
}

TEST_F(Ship, ANodeMovedFromUnderADespawnedOneSurvivesASave) {
  reparent("Flag", "Sailor");
  world.despawn(find("Mast"));
  reload();
  EXPECT_EQ(parent_of(world, find("Flag")), find("Sailor"));
  EXPECT_TRUE(fails(find_entity(world, "Mast"), "unknown_entity"));
}

TEST_F(Ship, ATreeTurnedUpsideDownSurvivesASave) {
  reparent("Flag", "Sailor");
  reparent("Ship", "Flag");
  reparent("Mast", "Ship");
  reparent("Hull", "Mast");
  reload();
  EXPECT_EQ(subtree_of(world, find("Flag")),
            (std::vector{find("Flag"), find("Ship"), find("Mast"), find("Hull")}));
}

TEST_F(Ship, AnEntityUnderANodeSurvivesASave) {
  reparent("Sailor", "Mast");
  reload();
  EXPECT_EQ(parent_of(world, find("Sailor")), find("Mast"));
}

TEST_F(Ship, AModelOnANodeHasOverridesAndChildrenOfItsOwn) {
  must(set(find("Mast"), R"({"Model": {"source": "raft.glb"}})"));
  must(set(find("Log"), R"({"Sun": {}})"));
  reparent("Sailor", "Log");
  reload();
  EXPECT_TRUE(world.has<Sun>(find("s/0/0")));
  EXPECT_EQ(parent_of(world, find("Sailor")), find("Log"));
}

TEST_F(Ship, AFileNamesARenamedNodeByItsNewName) {
  must(load(json(
      R"({"entities": [{"name": "Hull"}, {"name": "A", "parent": "Hull"}, {"name": "B", "parent": "Keel"},
      {"id": "s", "components": {"Model": {"source": "ship.glb"}}, "overrides": {"2": {"name": "Keel"}}}]})")));
  EXPECT_EQ(parent_of(world, find("A")), world.entities()[0]);
  EXPECT_EQ(parent_of(world, find("B")), find("s/2"));
}

TEST_F(Ship, AnOverrideOfANodeThatIsGoneIsAnError) {
  const Result<> loaded =
      load(json(R"({"entities": [{"name": "Ship", "components": {"Model": {"source": "raft.glb"}},
      "overrides": {"2": {"name": "Keel"}}}]})"));
  ASSERT_TRUE(fails(loaded, "unknown_entity", {"'Ship'", "part '2'", "Remove this override"}));
  EXPECT_GT(loaded.error().line, 1);
}

}  // namespace
}  // namespace orrery::test
