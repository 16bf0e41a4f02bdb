#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

struct Snippets : Scripts {
  Snippets() {
    add("Game",
        "S.state = { score = 7, best = { name = 'A' } } function S:on_destroy() print('bye') end");
    step();
  }

  SnippetOutcome run(std::string_view code, bool read_only = false) {
    return run_snippet(world, code, {.read_only = read_only});
  }
  Value value(std::string_view code) { return must(run(code).value); }
};

TEST_F(Snippets, AreExpressionsOrStatements) {
  EXPECT_EQ(value("world.find('Game').Script.state.score + 2 ^ 3"), Value(15.0));
  EXPECT_EQ(value("local a = 2\ntotal = a * 3\nreturn total"), Value(6));
  EXPECT_EQ(value("local a = 2"), Value());
  EXPECT_EQ(value("1, nil, 'x' -- three"), json(R"([1, null, "x"])"));
}

TEST_F(Snippets, GiveVectorsEntitiesAndComponentsAsCommandsDo) {
  EXPECT_EQ(value("{ at = vec2(1, 2) }"), json(R"({"at": [1.0, 2.0]})"));
  EXPECT_EQ(value("world.find('Game')"), Value(find("Game")));
  EXPECT_EQ(value("world.find('Game').Transform")["scale"], json("[1.0, 1.0, 1.0]"));
  EXPECT_TRUE(fails(run("print").value, "script_error", {"the result is a function"}));
}

TEST_F(Snippets, KeepWhatTheyPrintedEvenIfTheyFail) {
  const SnippetOutcome outcome = run("print('a', 1)\nerror('no')");
  EXPECT_EQ(outcome.printed, std::vector<std::string>{"a 1"});
  EXPECT_TRUE(fails(outcome.value, "script_error", {"snippet:2", "no"}));
  EXPECT_EQ(take_printed(), "");
  EXPECT_EQ(run("for i = 1, 5000 do print(i) end").printed.back(), "... (cut at 1000 lines)");
}

TEST_F(Snippets, ChangeTheWorldUnlessTheyAreReadOnly) {
  const std::uint64_t hash = world.hash();
  for (const char* code : {"world.find('Game'):despawn()", "world.send('x')", "math.random()",
                           "world.find('Game').Transform.position = vec3(1, 0, 0)"}) {
    EXPECT_TRUE(fails(run(code, true).value, "script_error", {"cannot change"})) << code;
  }
  EXPECT_EQ(world.hash(), hash);
  value("world.find('Game'):despawn()");
  EXPECT_EQ(world.entity_count(), 0U);
  EXPECT_EQ(take_printed(), "bye;");
}

TEST_F(Snippets, LeaveNothingInTheMachine) {
  value("left = 1");
  EXPECT_TRUE(fails(run("left").value, "script_error", {"no variable 'left'"}));
  EXPECT_TRUE(fails(run("wrold.tick()").value, "script_error", {"Did you mean 'world'?"}));
  EXPECT_TRUE(fails(run("math.pi = 3").value, "script_error", {"read-only"}));
  EXPECT_TRUE(fails(run("io").value, "script_error", {"no variable 'io'"}));
}

TEST_F(Snippets, ReportTheNamesThatTheyLookUp) {
  const auto lookups =
      run("world.find('Gaem') or world.find('Game').Script.state.best.nmae", true).lookups;
  ASSERT_EQ(lookups.size(), 4U);
  EXPECT_TRUE(fails(lookups[0].found, "unknown_entity", {"Did you mean 'Game'?"}));
  EXPECT_TRUE(lookups[1].found && lookups[2].found);
  EXPECT_TRUE(fails(lookups[3].found, "unknown_field", {"Script.state.best", "'name'?"}));
}

TEST_F(Snippets, HaveTheLimitsOfAScript) {
  limit({.callback_time = std::chrono::milliseconds(100)});
  EXPECT_TRUE(fails(run("while true do end").value, "script_error", {"too long"}));
  limit({.memory = 4 << 20});
  EXPECT_TRUE(fails(run("('x'):rep(1 << 24)").value, "script_error", {"4 MB"}));
  EXPECT_EQ(value("1 + 1"), Value(2));
}

TEST(CheckSnippet, FindsBadSyntaxAndRunsNothing) {
  EXPECT_TRUE(check_snippet("error('x')"));
  EXPECT_TRUE(fails(check_snippet("local a = 1\nreturn a +"), "script_error", {"snippet:2"}));
}

struct CheckScript : Scripts {
  Result<std::vector<Error>> check(std::string_view text) {
    return check_script(*registry, *services, "a.lua", text);
  }
};

TEST_F(CheckScript, FailsAsAGameWould) {
  EXPECT_TRUE(must(check("\xEF\xBB\xBFreturn { fixed_update = error }")).empty());
  EXPECT_TRUE(fails(check("\nlocal = 1"), "script_error", {"a.lua:2"}));
  EXPECT_TRUE(fails(check("local S = {}"), "script_error", {"returns no table"}));
  EXPECT_TRUE(fails(check("return { state = 3 }"), "script_error", {"state"}));
  limit({.callback_time = std::chrono::milliseconds(50)});
  EXPECT_TRUE(fails(check("while true do end"), "script_error", {"too long"}));
}

TEST_F(CheckScript, WarnsOfAMisspeltCallbackThatNothingCalls) {
  const std::vector<Error> warnings = must(check(R"(local S = {}
      function S:fixed_updat() self:on_event() end
      function S:on_event() end
      function S:shoot() end
      return S)"));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(matches(warnings[0], "unknown_callback", {"a.lua:2", "'fixed_update'?"}));
}

}  // namespace
}  // namespace orrery::test
