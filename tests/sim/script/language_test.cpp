#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

TEST_F(Scripts, AnErrorNamesItsFileLineAndEntity) {
  const std::pair<const char*, const char*> cases[] = {
      {"local = 1", "expected near '='"},
      {"local a = nil + 1", "arithmetic on a nil value"},
      {"local a = {} ^ 2", "arithmetic on a table value"},
      {"self.entity.Transform.positon = vec3()", "Did you mean 'position'?"},
      {"self.entity.Transform.position = 1", "Transform.position must be"},
      {"local a = self.entity.Transfrom", "Did you mean 'Transform'?"},
      {"self.entity.WorldTransform.teleports = 1", "cannot be set"},
      {"self.entity.name = 'a'", "read-only"},
      {"local e = world.spawn{} world.call('entity.despawn', { entity = e }) print(e.name)",
       "is alive"},
      {"self.entity.Sun = {} local sun = self.entity.Sun self.entity.Sun = nil print(sun.color)",
       "has no Sun"},
      {"self.entity.despawn()", "colon"},
      {"world.call('entity.spwan')", "'entity.spawn'"},
      {"input.held('jmp')", "'jump'"},
      {"local a = vec3() + vec2()", "expected a vec3, and got vec2"},
      {"for _ in pairs(nil) do end", "table expected, got nil"},
      {"error({})", "not a string"},
      {"error('', 0)", "Correct the script"},
      {"local function dive() return 1 + dive() end dive()", "stack overflow"}};
  for (const auto& [code, words] : cases) {
    const Result<> outcome = attempt(std::string("\n\n") + code);
    const std::string name = "try" + std::to_string(tries);
    EXPECT_TRUE(fails(outcome, "script_error", {name + ".lua:3: ", "entity '" + name + "'", words}))
        << code;
  }
}

TEST_F(Scripts, AFileMustBeLuaThatReturnsATableAndLeavesTheWorldAlone) {
  EXPECT_TRUE(fails(try_script("do return end"), "script_error", {"try1.lua", "returns no table"}));
  EXPECT_TRUE(fails(try_script("\nworld.find('a')"), "script_error", {"try2.lua:2", "on_create"}));
  EXPECT_TRUE(fails(try_script("S.state = 5"), "script_error", {"keys are names"}));
  EXPECT_TRUE(fails(set(spawn("{}"), R"({"Script": {"source": "a.rb"}})"), "unsupported_format"));
  EXPECT_TRUE(fails(set(spawn("{}"), R"({"Script": {"source": "a.lua"}})"), "missing_file"));
}

TEST_F(Scripts, AByteOrderMarkAndWindowsLineEndsChangeNothing) {
  folder.write("a.lua",
               "\xEF\xBB\xBF-- it's\r\nlocal S = {}\r\nfunction S:on_create() error(2 ^ 2 .. '') "
               "end\r\nreturn S\r\n");
  spawn(R"({"components": {"Script": {"source": "a.lua"}}})");
  EXPECT_TRUE(fails(world.step(), "script_error", {"a.lua:3", "4.0"}));
}

TEST_F(Scripts, AnEndlessLoopIsStoppedAndTheNextScriptRuns) {
  limit({.callback_time = std::chrono::milliseconds(200)});
  for (const char* code :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "while true do local a = self.entity.Script.state end"}) {
    EXPECT_TRUE(fails(attempt(code), "script_error", {".lua:1", "too long", "200 ms"})) << code;
  }
  EXPECT_TRUE(fails(try_script("while true do end"), "script_error", {"too long"}));
  EXPECT_EQ(output("print(1)"), "1;");
}

TEST_F(Scripts, RunawayMemoryIsStoppedAndGivenBack) {
  limit({.memory = std::size_t{4} << 20});
  for (const char* code : {"local t = {} while true do t[#t + 1] = {} end",
                           "local s = 'a' while true do s = s .. s end",
                           "local t while true do t = { t, vec3() } end"}) {
    EXPECT_TRUE(fails(attempt(code), "script_error", {".lua", "4 MB"})) << code;
  }
  EXPECT_EQ(output("print(#('a'):rep(1000000))"), "1000000;");
}

TEST_F(Scripts, NothingThatDependsOnTheMachineIsThere) {
  EXPECT_EQ(output(R"(print(next{ io, os, debug, load, dofile, loadfile, package, coroutine,
      collectgarbage, rawset, engine, string.dump, ("").dump, math.cosh, math.log10 }))"),
            "nil nil;");
  EXPECT_EQ(
      output(
          R"(print({}, print, self, tostring(S), string.format("%s", {}), ("%s %%p"):format(print)))"),
      "table function table table table function %p;");
  EXPECT_TRUE(fails(attempt("print(('%p'):format({}))"), "script_error", {"address"}));
}

TEST_F(Scripts, PairsAndNextGoInSortedOrder) {
  EXPECT_EQ(
      output(
          R"(local t = { b = 1, a = 1, [10] = 1, [2.5] = 1, [true] = 1, [false] = 1, [self.entity] = 1 }
      for key in next, t do print(key) end
      for key in pairs(t) do print(key) t.b = nil end)"),
      "2.5;10;a;b;false;true;0v1;2.5;10;a;false;true;0v1;");
  EXPECT_TRUE(fails(attempt("pairs{ [{}] = 1, [{}] = 2 }"), "script_error", {"no order"}));
}

TEST_F(Scripts, SortIsStable) {
  EXPECT_EQ(output(R"(local list = {}
      for i = 1, 11 do list[i] = i end
      table.sort(list, function(a, b) return a % 3 < b % 3 end)
      print(table.concat(list, " "))
      table.sort(list)
      print(table.concat(list, " ")))"),
            "3 6 9 1 4 7 10 2 5 8 11;1 2 3 4 5 6 7 8 9 10 11;");
}

TEST_F(Scripts, FrozenTablesStillWorkAsListsAndClasses) {
  add("a", R"(
      Point = {} Point.__index = Point
      function Point.__add(a, b) return setmetatable({ x = a.x + b.x }, Point) end
      function Point:twice() return self + self end
      S.unit, S.list = setmetatable({ x = 1 }, Point), { "a", "b" }
      function S:on_create()
        print(self.unit:twice():twice().x, getmetatable(S.unit) == Point, #S.list, table.concat(S.list), next(S.list))
        for _, word in ipairs(S.list) do print(word:upper()) end
        self.state.a, self.state.b = S.list, S.list
      end)");
  step();
  EXPECT_EQ(printed, "4 true 2 ab 1 a;A;B;");
  EXPECT_EQ(state_of(find("a")), json(R"({"a": ["a", "b"], "b": ["a", "b"]})"));
}

TEST_F(Scripts, PowersKeepLuasGrammar) {
  EXPECT_EQ(output(R"lua(print(-2^2, 2^-1, 2^3^2, 2 * 3^2, (2^3)^2, 2^-1^2, "2"^2) -- it's ^
      --[[ " ^ ]] print("^", '\'^', [==[]]^]==], ("a^"):match("^[^^]"), 2^2))lua"),
            "-4.0 0.5 512.0 18.0 64.0 0.5 4.0;^ '^ ]]^ a 4.0;");
  EXPECT_TRUE(
      fails(attempt("setmetatable({}, { __pow = print })"), "script_error", {"only on numbers"}));
}

TEST_F(Scripts, MathematicsGivesTheEnginesBits) {
  // The powers are written as constants, which Lua would fold with the C library.
  std::string rows;
  Value expected = Value::array();
  for (int i = 1; i < 64; ++i) {
    const double x = i / 64.0;
    rows += format_text("row({0}, {0} ^ 7.3),", x);
    expected.push(
        Value::array({math::pow(x, 7.3), math::sin(x), math::cos(x), math::tan(x), math::asin(x),
                      math::acos(x), math::atan2(x, 1.0), math::exp(x), math::log(x)}));
  }
  const Entity entity = add("a", R"(local m = math local function row(x, power)
        return { power, m.sin(x), m.cos(x), m.tan(x), m.asin(x), m.acos(x), m.atan(x), m.exp(x), m.log(x) }
      end S.state = { rows = {)" + rows +
                                     "} }");
  step();
  EXPECT_EQ(state_of(entity)["rows"], expected);
  EXPECT_EQ(output("print(math.log(1000, 10), math.log(8, 2), math.clamp(5, 0, 2))"), "3.0 3.0 2;");
}

TEST_F(Scripts, VectorsHaveTheirArithmetic) {
  EXPECT_EQ(output(R"(local a, b = vec3(3, 4, 0), vec3(1, 2, 2)
      print(a + b, a - b, a * b, 2 * b, a / 2, -b, a == vec3(3, 4), a == b, vec2() == vec3())
      print(a:length(), a:normalized(), a:dot(b), a:cross(b), a:lerp(b, 0.5), vec3():normalized(), vec4(1, 2, 3, 4).a))"),
            "vec3(4, 6, 2) vec3(2, 2, -2) vec3(3, 8, 0) vec3(2, 4, 4) vec3(1.5, 2, 0) vec3(-1, -2, "
            "-2) true false false;"
            "5.0 vec3(0.6, 0.8, 0) 11.0 vec3(8, -6, 2) vec3(2, 3, 1) vec3(0, 0, 0) 4.0;");
}

TEST_F(Scripts, RotationsTurnVectors) {
  EXPECT_EQ(
      output(R"(local left, half = quat.euler(math.pi / 2), quat.axis_angle(vec3(0, 1, 0), math.pi)
      local function faces(q, x, y, z) return (q * vec3(0, 0, -1) - vec3(x, y, z)):length() < 1e-5 end
      print(faces(left, -1, 0, 0), faces(left * left, 0, 0, 1), faces(left:inverse(), 1, 0, 0),
        faces(quat():lerp(left, 0.5), -0.70711, 0, -0.70711), faces(half, 0, 0, 1),
        faces(quat.look_along(vec3(1, 0, 0)), 1, 0, 0), faces(quat.euler(0, math.pi / 2, 1), 0, 1, 0)))"),
      "true true true true true true true;");
}

}  // namespace
}  // namespace orrery::test
