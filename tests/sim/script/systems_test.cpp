#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

struct Systems : Scripts {
  Result<> try_system(const std::string& query, const std::string& body) {
    return try_script("S.query = " + query + " function S:system(dt, c) " + body + " end");
  }
};

TEST_F(Systems, AQueryThatCannotBeIsRefusedWithTheReason) {
  EXPECT_TRUE(
      fails(try_system("{ read = { 'Transform.positon' } }", ""), "unknown_field", {"'position'"}));
  EXPECT_TRUE(
      fails(try_system("{ read = { 'Text.text' } }", ""), "script_error", {"cannot be a column"}));
  EXPECT_TRUE(fails(try_system("{ write = { 'WorldTransform.teleports' } }", ""), "script_error",
                    {"works out"}));
  EXPECT_TRUE(
      fails(try_system("{ reads = { 'Transform.scale' } }", ""), "script_error", {"'reads'"}));
  EXPECT_TRUE(
      fails(try_system("{ without = { 'Text' } }", ""), "script_error", {"asks for nothing"}));
  EXPECT_TRUE(fails(try_script("function S:system() end"), "script_error", {"both"}));
}

TEST_F(Systems, WhatTheyWriteIsCheckedAsASceneWouldBe) {
  spawn(R"({"name": "Eye", "components": {"Camera": {}}})");
  const std::string query =
      "{ write = { 'Camera.fov', 'Transform.position', 'Transform.rotation' } }";
  EXPECT_TRUE(
      fails(try_system(query, "c['Camera.fov'][1] = 9"), "out_of_range", {"'Eye'", "at most"}));
  EXPECT_TRUE(fails(try_system(query, "c['Transform.position'][2] = 1 / 0"), "script_error",
                    {"'Eye'", "infinity"}));
  EXPECT_TRUE(fails(try_system(query, "c['Camera.fov'][1] = 'wide'"), "script_error",
                    {"item 1", "no number"}));
  add("turn",
      "S.query = " + query + " function S:system(dt, c) c['Transform.rotation'][4] = 3 end");
  step();
  EXPECT_EQ(world.get<Transform>(find("Eye"))->rotation, Quat());
}

TEST_F(Systems, SeeWhatOthersHaveWrittenAndNothingThatTheyLeftInAColumn) {
  const Entity eye = spawn(R"({"components": {"Camera": {"fov": 1}}})");
  add("reader", R"(S.query = { read = { "Camera.fov" }, write = { "Camera.height" } }
    function S:system(dt, c)
      local fov = c["Camera.fov"]
      print(fov[1], #fov, fov.extra, c.extra)
      c["Camera.height"][1], fov[1], fov[2], fov.extra, c.extra = c["Camera.height"][1] + 1, 2, 2, 2, 2
      if world.tick() == 1 then c.entity(1).Camera.fov = 0.5 end
    end)");
  step(3);
  const Snapshot earlier = world.snapshot();
  must(set(eye, R"({"Camera": {"fov": 0.25}})"));
  step();
  world.restore(earlier);
  step();
  EXPECT_EQ(take_printed(),
            "1.0 1 nil nil;1.0 1 nil nil;0.5 1 nil nil;0.25 1 nil nil;0.5 1 nil nil;");
  EXPECT_EQ(world.get<Camera>(eye)->height, 14);
}

TEST_F(Systems, MaySpawnAndDespawnWhileTheyRun) {
  const Entity first = spawn(R"({"components": {"Camera": {}}})");
  const Entity second = spawn(R"({"components": {"Camera": {}}})");
  add("churn", R"(S.query = { write = { "Camera.height" } }
    function S:system(dt, c)
      c["Camera.height"][1], c["Camera.height"][2] = 1, 2
      world.call("entity.despawn", { entity = c.entity(1) })
      world.spawn { name = "New", components = { Camera = {} } }
    end)");
  step();
  EXPECT_FALSE(world.alive(first));
  EXPECT_EQ(world.get<Camera>(second)->height, 2);
  EXPECT_EQ(world.get<Camera>(find("New"))->height, 10);
}

TEST_F(Scripts, ImportsAreFrozenAndTheirFaultsHaveTheirOwnPlace) {
  folder.write("lib/a.lua", "return { b = require('../lib/b'), list = {} }");
  folder.write("lib/b.lua", "return { answer = 42 }");
  folder.write("lib/loop.lua", "return require('./loop.lua')");
  folder.write("lib/typo.lua", "\n\nreturn {");
  must(try_script("local a = require('lib/a.lua') function S:on_create() print(a.b.answer) end"));
  EXPECT_EQ(take_printed(), "42;");
  EXPECT_TRUE(fails(try_script("require('lib/a.lua').list[1] = 1"), "script_error", {"read-only"}));
  EXPECT_TRUE(fails(try_script("require('lib/loop.lua')"), "script_error", {"imports itself"}));
  EXPECT_TRUE(fails(try_script("require('lib/typo.lua')"), "script_error", {"lib/typo.lua:3"}));
  EXPECT_TRUE(fails(try_script("require('lib/c.lua')"), "script_error", {"lib/c.lua"}));
  EXPECT_TRUE(fails(try_script("require('../up.lua')"), "script_error", {"leaves the project"}));
  EXPECT_TRUE(fails(attempt("require('lib/b.lua')"), "script_error", {"top of the file"}));
}

}  // namespace
}  // namespace orrery::test
