#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

struct Hosts : Scripts {
  void add_many(int count, const std::string& body) {
    folder.write("many.lua", "local S = { state = { n = 0 } } " + body + "\nreturn S");
    for (int i = 0; i < count; ++i) {
      spawn(R"({"components": {"Transform": {}, "Script": {"source": "many.lua"}}})");
    }
  }

  std::uint64_t round_trips_in_a_tick() {
    detail::HostPool& hosts = *services->get<ScriptHost>().scripting().hosts;
    const std::uint64_t before = hosts.round_trips();
    step();
    return hosts.round_trips() - before;
  }

  /// Plays from here in this process and then in a host, and expects one hash on every tick.
  void expect_one_result(int ticks) {
    const Snapshot start = world.snapshot();
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      hashes.push_back(world.hash());
    }
    const std::string log = take_printed();
    world.restore(start);
    use_hosts();
    for (const std::uint64_t hash : hashes) {
      step();
      ASSERT_EQ(world.hash(), hash) << "tick " << world.tick();
    }
    EXPECT_EQ(take_printed(), log);
  }
};

TEST_F(Hosts, ATickOfAThousandScriptsIsOneRoundTrip) {
  use_hosts();
  spawn(R"({"name": "Goal", "components": {"Transform": {"position": [5, 0, 0]}, "Text": {}}})");
  add_many(1000, R"(function S:fixed_update(dt)
      local goal, transform = world.find("Goal"), self.entity.Transform
      transform.position = transform.position:lerp(goal.world_position, dt * math.random())
      goal.Text.text = self.entity.name .. self.entity.world_position.x .. input.axis("jump")
      self.state.n = self.state.n + world.tick()
      log.debug("here")
    end)");
  EXPECT_LT(round_trips_in_a_tick(), 30U);
  EXPECT_EQ(round_trips_in_a_tick(), 1U);
}

TEST_F(Hosts, GoingThroughAListFetchesItsColumnsWhole) {
  use_hosts();
  for (int i = 0; i < 500; ++i) {
    spawn(R"({"components": {"Camera": {}}})");
  }
  add("sum", R"(function S:fixed_update()
      for _, one in ipairs(world.with("Camera")) do one.Camera.fov = one.Camera.fov + 0.01 end
    end)");
  EXPECT_LT(round_trips_in_a_tick(), 12U);
  EXPECT_EQ(round_trips_in_a_tick(), 1U);
}

// Each callback does a few things at random to anybody, and adds all that it sees to its state.
TEST_F(Hosts, GiveTheEnginesOwnResultWhateverScriptsDoToEachOther) {
  add_many(25, R"(
    local function any() local all = world.with("Script") return all[math.random(#all)] end
    local deeds = {
      function(e) e.Transform.position = vec3(math.random(), math.random(), 0) end,
      function(e) e.Transform.rotation = quat(math.random(), 1, 0, 0) return e.Transform.rotation.x end,
      function(e) return e.world_position.x + e.WorldTransform.matrix.origin.y end,
      function(e) return e.Script.state.n or -1 end,
      function(e) return #e.children + (e.parent and 1 or 0) + (e.ActiveScript and #e.ActiveScript.timers or 9) end,
      function(e) if e.Text then e.Text.text = e.Text.text .. "x" return #e.Text.text end e.Text = {} end,
      function(e) e.Text = nil return #world.with("Text") + #world.with("ActiveScript") end,
      function(e, self) if e ~= self.entity then e.Script.state = { n = 3 } end end,
      function(e) world.send("poke", math.random(9), e) end,
      function(e, self) self:after(math.random() / 20, "ring", 2) end,
      function(e) print(e, random.integer(1, 99, "other")) end,
      function(e) return pcall(function() e.Transform.scale = vec3(0 / 0, 1, 1) end) and 1 or 2 end,
      function(e) return world.call("entity.query", { with = { "Text" } }).total end,
      function(e) if #world.with("Script") < 40 then
        world.spawn { parent = e, components = { Transform = {}, Script = { source = "many.lua" } } } end end,
      function(e) if #e.children == 0 and #world.with("Script") > 25 then e:despawn() end end,
      function(e, self) if e ~= self.entity and #e.children == 0 and #world.with("Script") > 30 then
        world.call("entity.despawn", { entity = e }) end end,
    }
    function S:ring(times)
      for _ = 1, times do
        self.state.n = (self.state.n * 3 + (deeds[math.random(#deeds)](any(), self) or 0)) % 1000
      end
    end
    function S:on_create() self:ring(1) end
    function S:fixed_update() self:ring(math.random(0, 2)) end
    function S:on_events(events) self:ring(#events) end
    function S:on_destroy() print("gone", self.state.n, #world.with("Script")) end)");
  expect_one_result(60);
}

TEST_F(Hosts, AWriteThatOnlyTheEngineCanRefuseFailsTheCallbackThatMadeIt) {
  use_hosts();
  add("fine", "function S:fixed_update() self.entity.Transform.position = vec3(1, 0, 0) end");
  add("wrong",
      "function S:fixed_update() self:after(1, 'nothing') physics.raycast(vec3(), vec3(1)) end");
  add("later", "function S:fixed_update() print('too late') end");
  EXPECT_TRUE(
      fails(world.step(), "script_error", {"wrong.lua", "'wrong'", "cannot call 'nothing'"}));
  EXPECT_EQ(take_printed(), "");
}

TEST_F(Hosts, RunJavaScriptAsTheEngineDoes) {
  folder.write("a.js",
               R"(export default { state: { seen: [] }, query: { write: ["Transform.scale"] },
    system(dt, columns) { columns["Transform.scale"][0] += 2 ** dt + Math.random(); },
    fixed_update() { this.state.seen = [this.entity.Transform.scale, new Map([[1, this.entity]]), 1n << 60n]; } };)");
  spawn(R"({"components": {"Transform": {}, "Script": {"source": "a.js"}}})");
  expect_one_result(3);
}

TEST(Wire, DamageIsAnErrorAndNeverACrash) {
  ByteWriter writer;
  const Value whole =
      json(R"({"a": [1, 2.5, "é", {"$vec3": [1.0, 2.0, 3.0]}], "b": {"$map": [[1, null]]}})");
  detail::write_wire(writer, whole);
  const std::string bytes(writer.bytes());
  const auto read = [](std::string_view text) {
    ByteReader reader(text);
    return detail::read_wire(reader, "it");
  };
  EXPECT_EQ(must(read(bytes)), whole);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_FALSE(read(bytes.substr(0, at))) << at;
    std::string damaged = bytes;
    damaged[at] = '\xff';
    EXPECT_NE(read(damaged).value_or(Value()), whole) << at;
  }
}

}  // namespace
}  // namespace orrery::test
