#include <orrery/base/core/base64.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <tests/support/sessions.hpp>

#include <thread>

namespace orrery::test {
namespace {

class View : public Workbench {
 protected:
  View() { spawn("Box", R"({"Transform": {"position": [0, 2, 0]}, "MeshRenderer": {}})"); }

  Result<Value> shoot(const char* parameters, const Caller& caller = {}) const {
    Value all = json(parameters);
    all.set("size", "160x90");
    return session->call("view.screenshot", all, caller);
  }
  static float distance(const Value& point, Vec3 to) {
    return length(must(from_value<Vec3>(point)) - to);
  }
};

TEST_F(View, APictureComesInTheReplyOrForAnAdminInAFile) {
  const Caller observer{"guest", Role::observer};
  const Value reply = must(shoot("{}", observer));
  EXPECT_EQ(reply.find("warnings"), nullptr);
  EXPECT_TRUE(fails(shoot(R"({"path": "a.png"})", observer), "forbidden"));
  const Value written = must(shoot(R"({"path": "a.png"})"));
  EXPECT_EQ(written.find("png"), nullptr);
  EXPECT_TRUE(parse_base64(reply["png"].as_string()) == must(project.folder.read("a.png")));
  EXPECT_NE(must(shoot(R"({"labels": true})"))["png"].hash(), reply["png"].hash());
  EXPECT_NE(must(shoot(R"({"frame": "Box"})"))["png"].hash(), reply["png"].hash());
}

TEST_F(View, APictureOfNothingSaysSo) {
  EXPECT_EQ(column(must(shoot(R"({"look_at": [0, 3, 99]})"))["warnings"], "code"), "sees_nothing");
  spawn("Inner",
        R"({"Transform": {"position": [0, 2, 0], "scale": [0.5, 0.5, 0.5]}, "MeshRenderer": {}})");
  EXPECT_EQ(column(must(shoot(R"({"frame": "Inner"})"))["warnings"], "code"), "sees_nothing");
  must(call("entity.despawn", R"({"entity": "Camera"})"));
  EXPECT_EQ(column(must(shoot("{}"))["warnings"], "code"), "no_camera");
  EXPECT_EQ(must(shoot(R"({"frame": true})")).find("warnings"), nullptr);
}

TEST_F(View, BadViewpointsAreRefused) {
  EXPECT_TRUE(fails(shoot(R"({"camera": "Box"})"), "not_a_camera"));
  EXPECT_TRUE(fails(shoot(R"({"camera": "Camera", "frame": true})"), "conflicting_fields"));
  EXPECT_TRUE(fails(shoot(R"({"frame": "Bx"})"), "unknown_entity", {"frame", "Box"}));
  EXPECT_TRUE(fails(shoot(R"({"position": [0, 2, 0], "look_at": "Box"})"), "out_of_range"));
  EXPECT_TRUE(fails(shoot(R"({"frame": [0, 1, 0]})"), "wrong_type", {"look_at"}));
  EXPECT_TRUE(fails(shoot(R"({"labels": "Box"})"), "wrong_type"));
  EXPECT_TRUE(fails(call("view.pick", R"({"pixel": [1280, 0]})"), "out_of_range"));
}

TEST_F(View, ALabelsPixelPicksItsEntityAndAModelCountsAsOne) {
  folder.write("crate.glb",
               must(read_file(source_folder() + "/samples/courtyard/assets/crate.glb")));
  const Entity model =
      spawn("Cargo", R"({"Transform": {"position": [4, 2, 2]}, "Model": {"source": "crate.glb"}})");
  spawn("Start", R"({"Transform": {"position": [-4, 2, 0]}})");
  const Value labels = must(shoot(R"({"labels": true})"))["labels"];
  ASSERT_EQ(column(labels, "name"), "Cargo Box");
  const Value hit =
      must(call("view.pick", {{"pixel", labels.items()[0]["pixel"]}, {"size", "160x90"}}));
  EXPECT_EQ(hit["model"]["entity"], Value(model));
  EXPECT_NE(hit["entity"], Value(model));
  EXPECT_EQ(column(must(shoot(R"({"labels": ["Start", "Cargo"]})"))["labels"], "hidden"),
            "true null");
}

TEST_F(View, PickingGivesThePointOrNull) {
  const Value hit = must(
      call("view.pick",
           R"({"pixel": [50, 50], "size": [101, 101], "position": [0, 12, 0], "look_at": "Box"})"));
  EXPECT_EQ(hit["name"], Value("Box"));
  EXPECT_LT(distance(hit["point"], {0, 2.5F, 0}), 1e-4);
  EXPECT_LT(distance(hit["normal"], {0, 1, 0}), 1e-4);
  EXPECT_NEAR(hit["distance"].as_number(), 9.5, 1e-4);
  const Value flat =
      must(call("view.pick",
                R"({"pixel": [60, 50], "size": [101, 101], "from": [0, 0, 1], "height": 2.02})"));
  EXPECT_LT(distance(flat["point"], {0.2F, 2, 0.5F}), 1e-4);
  EXPECT_EQ(must(call("view.pick", R"({"pixel": [0, 0]})")), json(R"({"entity": null})"));
}

TEST_F(View, ACameraIsAimedInTheWorldWhateverItsParentAndUndoTakesThatBack) {
  spawn("Rig",
        R"({"Transform": {"position": [5, 0, 0], "rotation": [0, 1, 0, 1], "scale": [2, 2, 2]}})");
  must(call("entity.reparent", R"({"entity": "Camera", "parent": "Rig"})"));
  const Value before = must(call("camera.get"));
  const Value aimed = must(call("camera.look_at", R"({"position": [0, 2, 9], "target": "Box"})"));
  EXPECT_LT(distance(aimed["position"], {0, 2, 9}), 1e-4);
  EXPECT_LT(distance(aimed["forward"], {0, 0, -1}), 1e-4);
  EXPECT_TRUE(fails(call("camera.look_at", R"({"target": "Box", "fov": 9})"), "out_of_range"));
  must(call("undo"));
  EXPECT_EQ(must(call("camera.get")), before);
}

TEST_F(View, FramingMakesACameraIfThereIsNone) {
  must(call("entity.despawn", R"({"entity": "Camera"})"));
  EXPECT_TRUE(fails(call("camera.get"), "no_camera"));
  EXPECT_EQ(must(call("camera.frame", R"({"entity": "Box", "from": [0, 0, 1]})"))["created"],
            Value(true));
  EXPECT_EQ(must(call("view.pick", R"({"pixel": [640, 60]})"))["name"], Value("Box"));
  EXPECT_EQ(must(call("view.pick", R"({"pixel": [640, 20]})"))["entity"], Value());
}

TEST_F(View, SeveralWorldsAreDrawnAtOnce) {
  must(call("world.fork", R"({"name": "other"})"));
  const Value expected = must(shoot("{}"))["png"];
  std::vector<std::jthread> threads;
  for (const char* parameters : {R"({"world": "main"})", R"({"world": "other"})"}) {
    threads.emplace_back([this, parameters, &expected] {
      for (int i = 0; i < 4; ++i) {
        EXPECT_TRUE(shoot(parameters).value_or(Value())["png"] == expected);
      }
    });
  }
  threads.clear();
}

}  // namespace
}  // namespace orrery::test
