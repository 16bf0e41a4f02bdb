#include <tests/sim/script/fixture.hpp>

#include <thread>

namespace orrery::test {
namespace {

TEST_F(Scripts, OverridesAreReadAsTheKindsOfTheirDefaults) {
  spawn(R"({"name": "Door"})");
  add("a", R"(S.state = { count = 1, speed = 1.5, kept = "x", home = vec3(), door = no_entity }
      function S:on_create() local s = self.state print(s.count, s.speed, s.kept, s.home, s.door.name, s.sped) end)",
      R"({"count": 7.0, "speed": 4, "home": [1, 2, 3], "door": "Door", "sped": 1})");
  step();
  EXPECT_TRUE(printed.contains("no state 'sped'. Did you mean 'speed'?")) << printed;
  EXPECT_TRUE(printed.ends_with(";7 4.0 x vec3(1, 2, 3) Door 1;")) << printed;
  add("b", "S.state = { home = vec3() }", R"({"home": [1, 2]})");
  EXPECT_TRUE(fails(world.step(), "wrong_type", {"entity 'b'", "state.home", "3 numbers"}));
}

TEST_F(Scripts, AStateSetOnARunningScriptIsReadAsAScenesIs) {
  const Entity entity = add("a", R"(S.state = { count = 1, home = vec3() }
      function S:fixed_update() print(self.state.count, self.state.home.y) end)");
  step();
  must(set(entity, R"({"Script": {"state": {"home": [1, 2, 3]}}})"));
  EXPECT_TRUE(fails(set(entity, R"({"Script": {"state": {"home": [1]}}})"), "wrong_type"));
  step();
  EXPECT_EQ(printed, "1 0.0;1 2.0;");
}

TEST_F(Scripts, ABrokenScriptLosesNoState) {
  add("a", "this is not Lua", R"({"count": 7})");
  reload();
  EXPECT_EQ(state_of(find("a")), json(R"({"count": 7})"));
}

TEST_F(Scripts, EveryKindOfValueSurvivesARestoreAForkAndASavedScene) {
  spawn(R"({"name": "Door"})");
  add("a", R"(
      local function sample()
        local door = world.find("Door")
        return { false, 1, 1.0, 0.1, math.mininteger, math.huge, -math.huge, "é\0\n", {}, { { 1 }, { a = 2 } },
          vec2(0.1, 2), vec3(1, 2, 3), vec4(1, 2, 3, 4), quat.euler(1), door, no_entity, { ["$vec3"] = 1 },
          { [0] = 1, [2.5] = 2, [true] = 3, [door] = 4, x = 5, [math.huge] = 6, [-math.huge] = 7 }, { [2] = 1 } }
      end
      local function same(a, b)
        if type(a) ~= "table" then return a == b and tostring(a) == tostring(b) end
        for key in pairs(a) do if not same(a[key], b[key]) then return false end end
        for key in pairs(b) do if a[key] == nil then return false end end
        return true
      end
      function S:fixed_update()
        if self.state.all then print(same(sample(), self.state.all)) else self.state.all = sample() end
      end)");
  step();
  const Snapshot filled = world.snapshot();
  World fork(filled);
  step();
  must(fork.step());
  world.restore(filled);
  step();
  EXPECT_EQ(world.hash(), fork.hash());
  reload();
  step();
  EXPECT_EQ(printed, "true;true;true;true;");
}

TEST_F(Scripts, WhatWouldNotComeBackTheSameIsRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {"self.state.a = { print }", "state.a[1] is a function"},
      {"self.state.a = 0 / 0", "state.a is NaN"},
      {"self.state.a = vec3(1, 1, 1) / 0", "infinity"},
      {"self.state.a = setmetatable({}, {})", "metatable"},
      {"self.state.a = setmetatable({}, { __contents = 1 })", "metatable"},
      {"self.state.a = {} self.state.b = self.state.a", "also somewhere else"},
      {"self.state.a = self.state", "also somewhere else"},
      {"self.state.a = self.entity.Transform", "a component"},
      {"self.state.a = '\\xff'", "UTF-8"},
      {"self.state.a = { [{}] = 1 }", "for a key"},
      {"for i = 1, 32 do self.state.a = { self.state.a } end", "too deep"},
      {"self.state[1] = 1", "keys are names"},
      {"self.count = 1", "self.state.count"},
      {"count = 1", "cannot set 'count'"},
      {"S.count = 1", "read-only"},
      {"S.fixed_update = nil", "read-only"},
      {"math.pi = 3", "read-only"},
      {"self.entity.Script.state.a = 1", "read-only"},
      {"vec3().x = 1", "cannot be changed"},
      {"setmetatable({}, { __gc = print })", "__gc"},
      {"math.randomseed(1)", "--seed"}};
  for (const auto& [code, words] : cases) {
    EXPECT_TRUE(fails(attempt(code), "script_error", {".lua", words})) << code;
  }
}

TEST_F(Scripts, TheHostNamesTopLevelLocalsThatChanged) {
  add("a", R"(local count, seen, limit = 0, { {} }, { 5 }
      local function note() seen[1].it = limit[1] end
      function S:fixed_update() if world.tick() > 0 then count = count + 1 note() self:inherited() end end
      local tally = (function() local calls = 0 return function() calls = calls + 1 end end)()
      setmetatable(S, { __index = { inherited = tally } }))");
  const ScriptHost& host = services->get<ScriptHost>();
  step();
  EXPECT_TRUE(host.hidden_state().empty());
  step();
  EXPECT_EQ(host.hidden_state(),
            (std::vector<std::string>{"local 'calls' in a.lua", "local 'count' in a.lua",
                                      "local 'seen' in a.lua"}));
}

TEST_F(Scripts, RandomNumbersFollowTheSeedAndTheFile) {
  const Entity entity = add("a", R"(function S:fixed_update()
        self.state = { unit = math.random(), die = math.random(6), any = math.random(math.mininteger, math.maxinteger) }
        assert(self.state.unit < 1 and self.state.die >= 1 and self.state.die <= 6 and math.random(-3, -3) == -3)
      end)");
  const Snapshot start = world.snapshot();
  const auto roll = [&](std::uint64_t seed) {
    world.edit_resource<RandomStreams>().seed = seed;
    step(30);
    Value state = state_of(entity);
    world.restore(start);
    return state;
  };
  const Value first = roll(1);
  EXPECT_NE(roll(2)["any"], first["any"]);
  add("b", "function S:fixed_update() math.random() end");
  EXPECT_EQ(roll(1), first);
  EXPECT_TRUE(fails(attempt("math.random(2, 1)"), "script_error", {"lower one first"}));
}

TEST_F(Scripts, ForksRunOnSeveralThreadsAtOnce) {
  add("a", R"(S.state = { sum = 0 }
      function S:fixed_update()
        self.state.sum = self.state.sum + math.random(100) ^ 2
        world.spawn{ components = { Script = { source = "b.lua" } } }
      end)");
  add("b",
      "function S:on_create() self:after(0.1, 'go') end function S:go() self.entity:despawn() end");
  const Snapshot start = world.snapshot();
  constexpr int ticks = 100;
  std::array<std::uint64_t, 4> hashes{};
  std::vector<std::jthread> threads;
  threads.reserve(hashes.size());
  for (std::uint64_t& hash : hashes) {
    threads.emplace_back([&] {
      World fork(start);
      for (int i = 0; i < ticks; ++i) {
        ASSERT_TRUE(fork.step());
      }
      hash = fork.hash();
    });
  }
  step(ticks);
  threads.clear();
  EXPECT_EQ(std::ranges::count(hashes, world.hash()), std::ssize(hashes));
}

}  // namespace
}  // namespace orrery::test
