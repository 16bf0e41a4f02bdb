#include <orrery/base/core/bytes.hpp>
#include <orrery/sim/modelling/module.hpp>
#include <orrery/sim/modelling/shape.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <tests/support/game.hpp>

#include <thread>

namespace orrery::test {
namespace {

class Shapes : public Game {
 public:
  Shapes() : Game({register_physics, register_modelling}) {}

  /// A wall of 12 m³ with a door of 2 m³ cut out of it by a modifier.
  void build_wall() {
    must(call("shape.create", R"({"name": "Wall", "shape": {"size": [4, 3, 1]}})"));
    must(call("shape.create", R"({"name": "Door", "parent": "Wall", "position": [0, -0.5, 0],
                                  "shape": {"size": [1, 2, 1]}})"));
    must(call("shape.add_modifier",
              R"({"entity": "Wall", "modifier": {"kind": "boolean", "operand": "Door"}})"));
  }
  Value inspect(std::string_view name) {
    return must(call("shape.inspect", Value::object({{"entity", name}})));
  }
  double volume(std::string_view name) { return inspect(name)["volume"].as_number(); }
  bool blocks_at(float x) {
    const Value ray = Value::object(
        {{"origin", Value::array({x, -1, 5})}, {"direction", Value::array({0, 0, -1})}});
    return !must(call("physics.raycast", ray))["hits"].items().empty();
  }
  /// The error, after which the world must be as it was even with no snapshot to go back to.
  Result<Value> refused(std::string_view command, const char* parameters) {
    const Value before = save_scene(world);
    Result<Value> result = call(command, parameters);
    EXPECT_EQ(save_scene(world), before);
    return result;
  }
};

TEST_F(Shapes, ABooleanFollowsItsOperandAtOnceInMeshAndCollider) {
  build_wall();
  EXPECT_EQ(volume("Wall"), 10);
  EXPECT_FALSE(blocks_at(0));
  EXPECT_TRUE(blocks_at(1.2F));
  must(set(find("Door"), R"({"Transform": {"position": [1.2, -0.5, 0]}})"));
  EXPECT_TRUE(blocks_at(0));
  EXPECT_FALSE(blocks_at(1.2F));
  must(set(find("Door"),
           R"({"Shape": {"modifiers": [{"kind": "mirror", "offset": [-1.2, 0, 0]}]}})"));
  EXPECT_NEAR(volume("Wall"), 8, 1e-5);
  must(call("entity.despawn", R"({"entity": "Door"})"));
  EXPECT_EQ(volume("Wall"), 12);
}

TEST_F(Shapes, ATickFollowsWhatSystemsWriteButNotAMoveOfBoth) {
  build_wall();
  step(2);
  const AssetRef before = world.get<MeshRenderer>(find("Wall"))->mesh;
  *world.edit<Transform>(find("Wall")) = {{91.3F, 7, 0.1F}, Quat::from_euler(1, 2, 3)};
  step();
  EXPECT_TRUE(world.get<MeshRenderer>(find("Wall"))->mesh == before);
  world.edit<Transform>(find("Door"))->position.y = -1.5F;
  step();
  EXPECT_EQ(volume("Wall"), 11);
  world.edit<Shape>(find("Wall"))->size.x = 6;
  step();
  EXPECT_EQ(volume("Wall"), 17);
  world.edit<Shape>(find("Wall"))->segments = 0;
  step();
  EXPECT_EQ(volume("Wall"), 17);
  EXPECT_TRUE(inspect("Wall")["failure"].as_string().contains("out of range"));
}

TEST_F(Shapes, AFileHoldsTheRecipeAndLoadsAsItWasEdited) {
  build_wall();
  must(call("shape.bevel", R"({"entity": "Door", "select": {"facing": [0, 1, 0]}, "width": 0.1})"));
  const AssetRef mesh = world.get<MeshRenderer>(find("Wall"))->mesh;
  const Value saved = reload();
  EXPECT_EQ(saved["entities"].items()[0]["components"]["MeshRenderer"]["mesh"], "builtin:shape");
  EXPECT_TRUE(world.get<MeshRenderer>(find("Wall"))->mesh == mesh);
  EXPECT_TRUE(world.get<Collider>(find("Wall"))->source == mesh);
  EXPECT_FALSE(world.has<Collider>(find("Door")));
}

TEST_F(Shapes, ASavedWorldGoesOnAlikeWithAssetsThatHaveNeverSeenIt) {
  must(call("shape.create", R"({"name": "Bowl", "shape": {"size": [3, 1, 3]}})"));
  must(call("shape.inset", R"({"entity": "Bowl", "select": {"facing": [0, 1, 0]}, "width": 0.5})"));
  must(call("shape.create", R"({"name": "Nut", "position": [0, 1.2, 0], "shape": {"kind": "cone"},
                                "components": {"RigidBody": {}}})"));
  step(30);
  // Physics has yet to hear of this, so its own state still names the mesh from before.
  must(call("shape.extrude", R"({"entity": "Bowl", "distance": -0.5,
    "select": {"facing": [0, 1, 0], "within": [[-1, 0, -1], [1, 1, 1]]}})"));
  ByteWriter writer;
  write_world(writer, world.snapshot());
  auto fresh = std::make_shared<Services>();
  fresh->provide(std::make_shared<Assets>(Folder(folder.path()), Assets::Cook()));
  World loaded(registry, fresh);
  ByteReader reader(writer.bytes());
  must(read_world(reader, loaded));
  for (int tick = 0; tick < 60; ++tick) {
    step();
    must(loaded.step());
    ASSERT_EQ(loaded.hash(), world.hash()) << tick;
  }
  EXPECT_NEAR(origin(find("Nut")).y, 0.5F, 0.03F);
}

TEST_F(Shapes, EachInstanceOfAPrefabHasItsOwnOperandAndNoOverride) {
  folder.write("wall.prefab", R"({"kind": "prefab", "version": 1, "entities": [
    {"id": "a", "components": {"Shape": {"size": [4, 3, 1], "modifiers": [{"kind": "boolean", "operand": "b"}]}}},
    {"id": "b", "parent": "a", "components": {"Shape": {"collides": false}}}]})");
  spawn(R"({"name": "One", "prefab": "wall.prefab"})");
  const Entity two = spawn(R"({"name": "Two", "prefab": "wall.prefab"})");
  EXPECT_EQ(must(call("prefab.overrides", R"({"entity": "One"})"))["components"], Value::object());
  must(set(two, R"({"Shape": {"size": [5, 3, 1]}})"));
  reload();
  EXPECT_EQ(volume("One"), 11);
  EXPECT_EQ(volume("Two"), 14);
}

TEST_F(Shapes, TheColliderIsAHullOnADynamicBodyAndCanBeTakenOver) {
  const Entity block = spawn(R"({"components": {"Shape": {}, "Collider": {"friction": 0.9}}})");
  EXPECT_EQ(world.get<Collider>(block)->shape, ColliderShape::mesh);
  must(set(block, R"({"RigidBody": {}})"));
  EXPECT_EQ(world.get<Collider>(block)->shape, ColliderShape::hull);
  EXPECT_EQ(world.get<Collider>(block)->friction, 0.9F);
  must(set(block, R"({"Collider": {"shape": "sphere", "source": ""}})"));
  EXPECT_FALSE(world.get<Shape>(block)->collides);
  must(set(block, R"({"Shape": {"kind": "cone"}})"));
  EXPECT_EQ(world.get<Collider>(block)->shape, ColliderShape::sphere);
  EXPECT_TRUE(fails(set(block, R"({"MeshRenderer": {"mesh": "builtin:cube"}})"),
                    "conflicting_components", {"Remove the Shape"}));
}

TEST_F(Shapes, AnEmptyResultIsNothingToDrawOrHit) {
  build_wall();
  must(set(find("Door"), R"({"Shape": {"size": [9, 9, 9]}})"));
  EXPECT_EQ(inspect("Wall")["faces"], Value(0));
  step(2);
  EXPECT_FALSE(blocks_at(1));
}

TEST_F(Shapes, BadMeshesAreRefusedWithTheirPlaceAndChangeNothing) {
  build_wall();
  must(call("shape.create", R"({"name": "Cup"})"));
  must(call("shape.delete", R"({"entity": "Cup", "select": {"facing": [0, 1, 0]}})"));
  EXPECT_TRUE(fails(
      refused("shape.boolean", R"({"entity": "Wall", "operation": "union", "with": ["Cup"]})"),
      "open_mesh", {"'Cup'", ", 0.5, ", "shape.repair"}));
  EXPECT_TRUE(
      fails(refused("shape.add_modifier",
                    R"({"entity": "Wall", "modifier": {"kind": "boolean", "operand": "Cup"}})"),
            "open_mesh", {"'Wall'", "'Cup'"}));
  EXPECT_TRUE(fails(refused("shape.delete", R"({"entity": "Door", "select": {"faces": [0]}})"),
                    "open_mesh", {"'Door'"}));
  EXPECT_TRUE(
      fails(refused("shape.add_modifier",
                    R"({"entity": "Door", "modifier": {"kind": "boolean", "operand": "Wall"}})"),
            "operand_cycle"));
  EXPECT_TRUE(fails(refused("shape.bevel", R"({"entity": "Door", "width": 0.6})"),
                    "degenerate_mesh", {"'Door'", "at ["}));
  EXPECT_TRUE(
      fails(refused("shape.inset", R"({"entity": "Wall", "select": {"facing": [1, 1, 1]}})"),
            "invalid_selection"));
  EXPECT_TRUE(fails(refused("shape.create", R"({"shape": {"kind": "mesh",
    "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "faces": [{"vertices": [0, 1, 3]}]}})"),
                    "invalid_mesh", {"face 0", "vertex 3"}));
  EXPECT_TRUE(fails(refused("shape.create", R"({"shape": {"kind": "sphere",
    "modifiers": [{"kind": "array", "count": 1000}]}})"),
                    "mesh_too_large", {"250000"}));
  EXPECT_EQ(volume("Wall"), 10);

  EXPECT_EQ(inspect("Cup")["faults"].items()[0]["code"], "open_mesh");
  EXPECT_EQ(must(call("shape.repair", R"({"entity": "Cup"})"))["repairs"]["filled"], Value(1));
  EXPECT_EQ(inspect("Cup")["fault_count"], Value(0));
}

TEST_F(Shapes, JoiningAndSeparatingKeepEachPartWhereItIs) {
  must(call("shape.create", R"({"name": "A", "position": [1, 0, 0]})"));
  spawn(R"({"name": "B", "components": {"Transform": {"position": [4, 0, 0], "scale": [-2, 1, 1]},
                                        "MeshRenderer": {}}})");
  must(call("shape.join", R"({"entity": "A", "with": ["B"]})"));
  EXPECT_FALSE(find_entity(world, "B"));
  EXPECT_EQ(inspect("A")["faces"], Value(12));
  EXPECT_EQ(volume("A"), 3);
  must(call("shape.separate", R"({"entity": "A"})"));
  EXPECT_EQ(volume("A"), 1);
  EXPECT_EQ(inspect("A 2")["bounds"], json("[[2.0, -0.5, -0.5], [4.0, 0.5, 0.5]]"));
  EXPECT_EQ(origin(find("A 2")), (Vec3{1, 0, 0}));
  must(call("shape.separate", R"({"entity": "A", "select": {"facing": [0, 1, 0]}})"));
  EXPECT_EQ(inspect("A 3")["faces"], Value(1));
}

TEST_F(Shapes, BuiltInMeshesBecomeEditableSolids) {
  for (const char* name : {"cube", "sphere", "cylinder", "cone", "capsule"}) {
    const Entity entity = spawn("{}");
    must(set(entity, format_text(R"({{"MeshRenderer": {{"mesh": "builtin:{}"}}}})", name)));
    const Value about = Value::object({{"entity", entity}});
    must(call("shape.convert", about));
    EXPECT_EQ(world.get<Shape>(entity)->kind, ShapeKind::mesh);
    EXPECT_EQ(must(call("shape.inspect", about))["fault_count"], Value(0)) << name;
  }
}

TEST_F(Shapes, NormalsAreSmoothedFlattenedAndTurned) {
  must(call("shape.create", R"({"name": "Can", "shape": {"kind": "cylinder", "segments": 8}})"));
  const auto drawn_vertices = [&] {
    const AssetRef mesh = world.get<MeshRenderer>(find("Can"))->mesh;
    return must(services->get<Assets>().mesh(mesh.path.view())).mesh().vertices.size();
  };
  EXPECT_EQ(drawn_vertices(), 2U * 9 + 16);
  must(call("shape.normals", R"({"entity": "Can", "mode": "flat"})"));
  EXPECT_EQ(drawn_vertices(), 4U * 8 + 16);
  must(call("shape.normals", R"({"entity": "Can", "mode": "flip"})"));
  EXPECT_LT(volume("Can"), 0);
  must(call("shape.normals", R"({"entity": "Can", "mode": "outward"})"));
  EXPECT_GT(volume("Can"), 0);
}

TEST_F(Shapes, TheCacheForgetsWhatNothingUsesAndServesManyThreads) {
  const Assets& assets = services->get<Assets>();
  const auto box_of = [&](int size) {
    const polygons::Recipe recipe({.size = {1, 1, float(size)}}, 1);
    return must(assets.mesh(reference_to(recipe))).model;
  };
  const auto held = box_of(1);
  const std::weak_ptr<const ModelAsset> dropped = box_of(2);
  {
    const auto make_many = [&](int first) {
      for (int size = first; size < first + 1800; ++size) {
        EXPECT_EQ(box_of(size)->meshes[0].bounds.high.z, float(size) / 2);
      }
    };
    const std::jthread one(make_many, 3);
    const std::jthread other(make_many, 1500);
  }
  EXPECT_TRUE(dropped.expired());
  EXPECT_EQ(box_of(1), held);
}

}  // namespace
}  // namespace orrery::test
