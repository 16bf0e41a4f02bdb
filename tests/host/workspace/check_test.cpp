#include <tests/support/sessions.hpp>

namespace orrery::test {
namespace {

class Check : public Workbench {
 protected:
  Value problems(std::string_view path, std::string_view text) {
    return must(call("file.validate", {{"path", path}, {"text", text}}))["problems"];
  }
  Value scene_problems(std::string_view entities) {
    return problems(
        "a.scene", format_text(R"({{"kind": "scene", "version": 1, "entities": [{}]}})", entities));
  }
};

TEST_F(Check, EveryFaultOfASceneIsFoundEvenOnOneLine) {
  folder.write("bad.glb", "junk");
  const Value found = scene_problems(R"(
    {"name": "A", "components": {"Transfrom": {}, "Camera": {"fv": 1, "near": -1}}},
    {"name": "B", "parent": "Nobody", "components": {"Transform": {"position": [0, "x", 0]}}},
    7,
    {"components": {"Model": {"source": "bad.glb"}, "MeshRenderer": {"mesh": "gone.glb#0"}}})");
  EXPECT_EQ(column(found, "code"),
            "unknown_component unknown_field out_of_range wrong_type wrong_type "
            "invalid_json missing_file unknown_entity");
  EXPECT_EQ(column(found, "line"), "2 2 2 3 4 5 5 3");
  EXPECT_EQ(column(found, "file").find("glb"), std::string::npos);
}

TEST_F(Check, AFaultIsNotFollowedByItsConsequences) {
  EXPECT_EQ(
      column(scene_problems(
                 R"({"components": {"Model": {"source": "gone.glb"}}, "overrides": {"0": null}})"),
             "code"),
      "missing_file");
  EXPECT_EQ(
      column(problems("a.scene", R"({"kind": "scene", "version": 1, "entities": 3})"), "code"),
      "wrong_type");
  EXPECT_EQ(column(problems("config/input.json", R"({"kind": "input", "version": 1, "actions": [
    {"nam": "a"}, {"name": "b", "bindings": [{"control": "key:spac"}, {"contrl": "key:a"}]}]})"),
                   "code"),
            "unknown_field unknown_control unknown_field");
}

TEST_F(Check, AScenesScriptsAreCheckedAgainstTheirState) {
  folder.write(
      "a.lua",
      "return { state = { speed = 1, door = no_entity }, f = function(s) return s.extra end }");
  const Value found = scene_problems(R"({"name": "A", "components": {"Script": {"source": "a.lua",
    "state": {"sped": 1, "extra": 2,
              "door": "Door"}}}})");
  EXPECT_EQ(column(found, "code"), "undeclared_state unknown_entity");
  EXPECT_EQ(column(found, "severity"), "warning error");
  EXPECT_EQ(column(found, "line"), "2 3");
}

TEST_F(Check, ASceneMustSurviveItsFirstTick) {
  EXPECT_EQ(column(scene_problems(R"({"components": {"Character": {}, "Collider": {}}})"), "code"),
            "conflicting_components");
}

TEST_F(Check, AScriptsActionsAndFilesAreLookedUpOutsideComments) {
  const Value found = problems("a.lua", R"lua(-- input.held("a")
    --[==[ ]] input.held("b")
    ]==] local text = [[input.held("c")]] .. 'input.held("d")'
    return { fixed_update = function(self)
      input.held("jump") input.value("key" .. 1) self.input.held("e")
      input.pressed 'jmp'
      print("scripts/gone.lua", "a file.lua")
    end })lua");
  EXPECT_EQ(column(found, "code"), "unknown_action missing_file");
  EXPECT_EQ(column(found, "line"), "6 7");
}

TEST_F(Check, EachKindOfFileIsReadAsTheEngineWould) {
  EXPECT_EQ(column(problems("project.engine",
                            R"({"kind": "project", "version": 1, "start_scene": "x.scene"})"),
                   "code"),
            "missing_file");
  EXPECT_EQ(
      column(problems("tests/a.json", R"({"kind": "scenario", "version": 1, "tiks": 1})"), "code"),
      "unknown_field");
  EXPECT_EQ(column(problems("data.json", "{"), "code"), "invalid_json");
  EXPECT_EQ(column(problems("a.gltf", "{}"), "code"), "invalid_model");
  EXPECT_EQ(column(problems("a.png", "junk"), "code"), "invalid_image");
  EXPECT_TRUE(fails(call("file.validate", R"({"path": "SKILL.md"})"), "unsupported_format"));
  EXPECT_TRUE(fails(call("file.validate", R"({"path": "gone.lua"})"), "missing_file"));
}

TEST_F(Check, AProjectListsABrokenScriptOnceAndSaysWhatItDidNotSee) {
  folder.write("a.lua", "return {");
  spawn("A", R"({"Script": {"source": "a.lua"}})");
  EXPECT_TRUE(must(call("project.check"))["note"].as_string().contains("scene.save"));
  must(call("scene.save"));
  const Value report = must(call("project.check"));
  EXPECT_EQ(report["valid"], Value(false));
  EXPECT_EQ(column(report["problems"], "file"), "a.lua");
  EXPECT_EQ(report.find("note"), nullptr);
}

}  // namespace
}  // namespace orrery::test
