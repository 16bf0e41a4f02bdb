#include <orrery/world/scene/transform.hpp>
#include <tests/support/sessions.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

class Diagnose : public Workbench {
 protected:
  /// It must change nothing, and each finding must say all that it should.
  std::string codes() {
    findings = must(call("diagnose"))["findings"];
    for (const Value& finding : findings.items()) {
      EXPECT_TRUE(finding["severity"].is_string() && finding["message"].is_string() &&
                  !finding["fix"].as_string().empty() && finding.find("entity") != nullptr)
          << finding;
    }
    return column(findings, "code");
  }
  void set(std::string_view entity, std::string_view components) {
    must(call("entity.set", {{"entity", entity}, {"components", json(components)}}));
  }
  Entity scripted(std::string_view text) {
    folder.write("a.lua", text);
    return spawn("A", R"({"Script": {"source": "a.lua"}})");
  }

  Value findings;
};

TEST_F(Diagnose, IsQuietOnTheTemplates) {
  EXPECT_EQ(codes(), "");
  const TemporaryFolder flat;
  project = must(create_project(flat.path(), "empty-2d"));
  open();
  EXPECT_EQ(codes(), "");
}

TEST_F(Diagnose, FindsWhatIsOffTheFloors) {
  spawn("Grid", R"({"NavGrid": {}})");
  EXPECT_EQ(codes(), "no_floor");
  set("Grid", R"({"NavGrid": {"size": [4, 4]}})");
  spawn("Walker", R"({"Transform": {"position": [40, 0, 0]}, "NavAgent": {}})");
  EXPECT_EQ(codes(), "no_floor");
  set("Walker", R"({"Transform": {"position": [1, 0, 1]}})");
  EXPECT_EQ(codes(), "");
  set("Walker", R"({"NavLink": {"end": [50, 0, 0]}})");
  EXPECT_EQ(codes(), "no_floor");
}

TEST_F(Diagnose, FindsPhasesWithNoMatchAndAButtonThatSteers) {
  folder.write("config/game.gameplay",
               R"({"kind": "gameplay", "version": 1, "phases": [{"name": "play"}]})");
  folder.write("config/input.json",
               R"({"kind": "input", "version": 1, "actions": [{"name": "jump"}]})");
  open();
  EXPECT_EQ(codes(), "no_match_state");
  spawn("Hero", R"({"MatchState": {}, "PlayerControl": {"move": "jump"}})");
  EXPECT_EQ(codes(), "wrong_type");
}

TEST_F(Diagnose, FindsWhatIsWrongWithTheView) {
  spawn("Box", R"({"Transform": {"position": [0, 0, 30]}, "MeshRenderer": {}})");
  EXPECT_EQ(codes(), "sees_nothing");
  set("Box", R"({"Transform": {"position": [0, 3, 8]}})");
  EXPECT_EQ(codes(), "camera_inside_mesh");
  must(call("camera.frame"));
  spawn("Other", R"({"Camera": {}})");
  EXPECT_EQ(codes(), "ambiguous_view");
  must(call("camera.use", R"({"camera": "Camera"})"));
  EXPECT_EQ(codes(), "");
  set("Other", R"({"Camera": null})");
  must(call("entity.despawn", R"({"entity": "Camera"})"));
  EXPECT_EQ(codes(), "no_camera");
}

TEST_F(Diagnose, FindsEffectsAndModifiersThatDoNothing) {
  spawn("Lamp", R"({"SpotLight": {"radius": 0.1}})");
  EXPECT_EQ(codes(), "no_effect");
  set("Lamp", R"({"SpotLight": {"shadows": true}, "Cutter": {"groups": ["wals"]}})");
  EXPECT_EQ(codes(), "no_effect");
  spawn("Wall", R"({"Shape": {}, "Cuttable": {"group": "walls"}})");
  EXPECT_EQ(codes(), "no_effect");
  EXPECT_EQ(findings.items()[0]["fix"], "Did you mean 'walls'?");
  set("Lamp", R"({"Cutter": {"groups": ["walls"]}})");
  EXPECT_EQ(codes(), "");
  set("Wall", R"({"Shape": {"modifiers": [{"kind": "boolean"}]}})");
  EXPECT_EQ(codes(), "no_effect");
}

TEST_F(Diagnose, FindsWhatIsWrongWithBodies) {
  const Entity ball = spawn("Ball", R"({"Transform": {"position": [0, 2, 0]}, "RigidBody": {}})");
  EXPECT_EQ(codes(), "no_collider");
  EXPECT_EQ(findings.items()[0]["entity"], Value(ball));
  set("Ball", R"({"Collider": {}})");
  spawn("Floor", R"({"Transform": {"position": [4, 0, 0], "scale": [4, 1, 4]}, "Collider": {},
                     "MeshRenderer": {"mesh": "builtin:plane"}})");
  EXPECT_EQ(codes(), "nothing_below");
  must(call("sim.step", R"({"ticks": 200})"));
  EXPECT_EQ(codes(), "fell_out");
  must(call("sim.stop"));
  set("Floor", R"({"Transform": {"position": [0, 0, 0]}})");
  EXPECT_EQ(codes(), "");
  set("Floor", R"({"Collider": {"half_extents": [2, 0.5, 2]}})");
  EXPECT_EQ(codes(), "collider_size");
}

TEST_F(Diagnose, FindsBadNumbersAndNames) {
  spawn("Twin", R"({"Transform": {"scale": [1, 0, 1]}})");
  const Entity twin = spawn("Twin", R"({"Transform": {}})");
  EXPECT_EQ(codes(), "zero_scale duplicate_name");
  session->main().world().edit<Transform>(twin)->position.y =
      std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(codes(), "not_finite zero_scale duplicate_name");
  EXPECT_TRUE(findings.items()[0]["message"].as_string().contains("Transform.position[1]"));
}

TEST_F(Diagnose, ListsAFaultInAScriptOnce) {
  const Entity entity = scripted("\nreturn {");
  EXPECT_EQ(codes(), "script_error");
  EXPECT_EQ(findings.items()[0]["line"], Value(2));
  EXPECT_EQ(findings.items()[0]["entity"], Value(entity));
  folder.write("a.lua", "return { fixed_update = function() input.held('jmp') end }");
  EXPECT_EQ(codes(), "unknown_action");
}

TEST_F(Diagnose, PlaysAheadWithoutTouchingTheWorld) {
  scripted(R"(local count = 0
    return { fixed_update = function()
      count = count + 1
      print("noise")
      if world.tick() == 30 then error("boom") end
    end })");
  const Value before = must(call("sim.hash"));
  EXPECT_EQ(codes(), "script_error hidden_state");
  EXPECT_EQ(must(call("diagnose", R"({"ticks": 0})"))["total"], Value(0));
  EXPECT_EQ(must(call("sim.hash")), before);
  EXPECT_FALSE(write_json(must(call("log.read"))).contains("noise"));
}

TEST_F(Diagnose, FindsFilesThatHaveChangedOrGone) {
  scripted("return {}");
  must(call("scene.save"));
  EXPECT_EQ(codes(), "");
  folder.write("a.lua", "return { }");
  EXPECT_EQ(codes(), "");
  must(call("sim.step"));
  folder.write("a.lua", "return {  }");
  EXPECT_EQ(codes(), "stale_file");
  must(call("sim.stop"));
  folder.write("scenes/main.scene", R"({"kind": "scene", "version": 1, "entities": []})");
  EXPECT_EQ(codes(), "stale_file");
  std::filesystem::remove(folder.path() + "/a.lua");
  EXPECT_EQ(codes(), "missing_file");
}

TEST_F(Diagnose, WorksOnAForkAndOnASceneThatDoesNotLoad) {
  must(call("world.fork", R"({"name": "other"})"));
  must(call("entity.despawn", R"({"world": "other", "entity": "Camera"})"));
  EXPECT_EQ(column(must(call("diagnose", R"({"world": "other"})"))["findings"], "code"),
            "no_camera");
  EXPECT_TRUE(fails(call("diagnose", R"({"world": "othr"})"), "unknown_world"));

  folder.write("scenes/main.scene", R"({"kind": "scene", "version": 1, "entities": [
    {"components": {"Camra": {}}},
    {"components": {"Sun": {"colour": 1}}}]})");
  open();
  EXPECT_EQ(codes(), "unknown_component unknown_field");
  EXPECT_EQ(column(findings, "line"), "2 3");
  std::filesystem::remove(folder.path() + "/scenes/main.scene");
  open();
  EXPECT_EQ(codes(), "missing_file");
}

}  // namespace
}  // namespace orrery::test
