#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

const std::string farewell = "function S:on_destroy() print('bye', self.entity.name) end ";

TEST_F(Scripts, CallbacksRunInTheirOrderAndByRisingHandle) {
  const std::string body = farewell + R"(
      function S:on_create() print("create", self.entity.name) end
      function S:fixed_update(dt) assert(dt == 1 / 60) print("tick", self.entity.name) end
      function S:on_events(events) print(events[1].name, self.entity.name) end
      function S:update(dt) print(dt, self.entity.name) end)";
  const Entity first = add("a", body);
  add("b", body);
  must(set(first, R"({"Sun": {}})"));
  must(call("event.send", R"({"name": "hello"})"));
  step(2);
  Overlay overlay;
  must(update_scripts(world, 0.25, overlay));
  world.despawn(first);
  EXPECT_EQ(printed,
            "create a;create b;tick a;tick b;hello a;hello b;tick a;tick b;0.25 a;0.25 b;bye a;");
}

TEST_F(Scripts, TimersRoundToTicksAndCarryTheirArgument) {
  add("a", R"(
      function S:on_create() self:after(0.05, "ring", vec2(1, 2)) self:after(0, "ring", "soon") end
      function S:ring(what) print(world.tick(), world.time() * 60, what) end)");
  step();
  World fork(world.snapshot());
  step(5);
  EXPECT_EQ(take_printed(), "1 1.0 soon;3 3.0 vec2(1, 2);");
  must(fork.step());
  EXPECT_EQ(printed, "1 1.0 soon;");
  EXPECT_TRUE(fails(attempt("self:after(1, 'missing')"), "script_error", {"'missing'"}));
  EXPECT_TRUE(fails(attempt("self:after(-1, 'fixed_update')"), "script_error", {"from 0 up"}));
  EXPECT_TRUE(fails(attempt("for i = 0, 10000 do self:after(1, 'fixed_update') end"),
                    "script_error", {"10000 timers"}));
}

TEST_F(Scripts, InheritedMethodsAreCallbacksAndTimers) {
  add("a", R"(
      local Base = {} Base.__index = Base
      function Base:on_create() self:after(0, "ring") end
      function Base:ring() print(self:word()) end
      function Base:word() return "base" end
      function S:word() return "own" end
      setmetatable(S, Base))");
  step(2);
  EXPECT_EQ(printed, "own;");
}

TEST_F(Scripts, AMessageArrivesInTheSameTickAndItsAnswerInTheNext) {
  add("a", R"(
      function S:on_create() world.send("ping", { from = self.entity, at = vec3(1, 2, 3) }, world.find("b")) end
      function S:on_events(events) print(world.tick(), #events, events[1].name, events[1].to) end)");
  add("b", R"(
      function S:on_events(events)
        local event = events[1]
        if event.name == "ping" then
          print(world.tick(), event.type, event.data.from.name, event.data.at)
          world.send("pong")
        end
      end)");
  step(3);
  EXPECT_EQ(printed, "0 Message a vec3(1, 2, 3);1 1 pong nil;");
}

TEST_F(Scripts, DespawnWaitsForTheCallbackAndOnDestroySeesItsState) {
  add("a", R"(
      function S:fixed_update() self.entity:despawn() self.state.alive = self.entity.alive end
      function S:on_destroy() print(self.state.alive, self.entity.Transform.scale) end)");
  step(2);
  EXPECT_EQ(printed, "true vec3(1, 1, 1);");
  EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Scripts, OnDestroyFindsItsEntityStillInTheTree) {
  const std::string body = R"(function S:on_destroy()
        print(self.entity.name, self.entity.world_position.x, #self.entity.children)
        world.spawn{ parent = self.entity }
      end)";
  const Entity root = spawn(R"({"components": {"Transform": {"position": [4, 0, 0]}}})");
  const Entity parent = add("a", body);
  must(set_parent(world, parent, root));
  must(set_parent(world, add("b", body), parent));
  step();
  world.despawn(parent);
  must(world.take_reported());
  EXPECT_EQ(printed, "a 4.0 1;b 4.0 0;");
  EXPECT_EQ(world.entities(), std::vector{root});
  EXPECT_TRUE(children_of(world, root).empty());
}

TEST_F(Scripts, AChildMayDespawnTheParentThatIsDespawningIt) {
  const Entity root = spawn("{}");
  const Entity parent = add("parent", farewell);
  must(set_parent(world, parent, root));
  must(set_parent(world, add("a", "function S:on_destroy() self.entity.parent:despawn() end"),
                  parent));
  must(set_parent(world, add("b", farewell), parent));
  const Entity first = find("a");
  step();
  const Snapshot whole = world.snapshot();
  for (const Entity doomed : {parent, first}) {
    world.restore(whole);
    world.despawn(doomed);
    must(world.take_reported());
    EXPECT_EQ(take_printed(), "bye parent;bye b;");
    EXPECT_EQ(world.entities(), std::vector{root});
    EXPECT_TRUE(children_of(world, root).empty());
  }
}

TEST_F(Scripts, ANewSourceEndsTheOldScriptAndStartsWithItsState) {
  const Entity entity =
      add("a", "S.state = { n = 1 } function S:on_destroy() print('end', self.state.n) end");
  folder.write("b.lua", "return { on_create = function(self) print('start', self.state.n) end }");
  step();
  const Snapshot started = world.snapshot();
  must(set(entity, R"({"Script": {"source": "b.lua"}})"));
  step();
  EXPECT_EQ(take_printed(), "end 1;start 1;");
  world.restore(started);
  must(set(entity, R"({"Script": {"source": "b.lua", "state": {"n": 2}}})"));
  step();
  EXPECT_EQ(take_printed(), "end 1;start 2;");
  world.restore(started);
  must(set(entity, R"({"Script": null})"));
  world.despawn(entity);
  EXPECT_EQ(printed, "end 1;");
}

TEST_F(Scripts, AnErrorInOnDestroyFailsTheTickOrTheCommand) {
  add("a", "function S:on_destroy()\n error('no') end");
  step();
  EXPECT_TRUE(
      fails(attempt("world.find('a'):despawn()"), "script_error", {"a.lua:2", "on_destroy"}));
  EXPECT_TRUE(fails(call("entity.despawn", R"({"entity": "a"})"), "script_error", {"a.lua:2"}));
}

TEST_F(Scripts, UpdateDrawsAndLeaksNothingIntoTheSimulation) {
  add("a", R"(local frames = 0
      function S:fixed_update() print(frames) end
      function S:update()
        frames = frames + 1
        draw.line(self.entity.world_position, vec3(1, 2, 3), vec4(1, 0, 0, 1))
        draw.text("frame " .. world.call("entity.query").total, vec2(0.5, 0), 12)
      end)");
  step();
  const std::uint64_t before = world.hash();
  Overlay overlay;
  must(update_scripts(world, 0.1, overlay));
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(overlay.lines.at(0).to, (Vec3{1, 2, 3}));
  EXPECT_EQ(overlay.lines.at(0).color.g, 0);
  EXPECT_EQ(overlay.texts.at(0).text, "frame 1");
  EXPECT_EQ(overlay.texts.at(0).size, 12);
  step();
  EXPECT_EQ(printed, "0;0;");
  EXPECT_TRUE(fails(attempt("draw.text('a')"), "script_error", {"only in update"}));
}

TEST_F(Scripts, UpdateCannotChangeTheWorld) {
  for (const std::string code :
       {"self.state.list[1] = 2", "self.state.new = 1", "self.entity.Transform.position = vec3()",
        "self.entity.Sun = {}", "self.entity:despawn()", "self.entity:teleport(vec3())",
        "world.spawn{}", "world.send('a')", "math.random()", "self:after(1, 'update')"}) {
    const Entity entity = add("a" + std::to_string(++tries),
                              "S.state = { list = { 1 } } function S:update() " + code + " end");
    step();
    const std::uint64_t before = world.hash();
    Overlay overlay;
    EXPECT_TRUE(fails(update_scripts(world, 0.1, overlay), "script_error", {"fixed_update"}))
        << code;
    EXPECT_EQ(world.hash(), before) << code;
    world.despawn(entity);
  }
}

TEST_F(Scripts, ComponentsAreReadWrittenAddedAndRemoved) {
  EXPECT_EQ(output(R"(local e = self.entity
      print(e.Camera)
      e.Camera = { near = 2 }
      e.Camera.fov = 0.5
      e.Camera = { far = 9 }
      print(e.Camera.fov, e.Camera.near, e.Camera.far)
      e.Camera = nil
      e.MeshRenderer = { color = vec4(0, 1, 0, 1), metallic = 1 }
      e.MeshRenderer.metallic = nil
      print(e.Camera, e.MeshRenderer.color.g, e.MeshRenderer.metallic, e.MeshRenderer.mesh))"),
            "nil;0.5 2.0 9.0;nil 1.0 nil builtin:cube;");
}

TEST_F(Scripts, EntitiesAreSpawnedFoundAndMoved) {
  EXPECT_EQ(output(R"(local e = self.entity
      local ball = world.spawn{ name = "Ball", parent = e, components = { Sun = {}, Transform = { position = vec3(0, 1, 0) } } }
      e:teleport(vec3(2, 0, 0))
      print(ball.name, ball.parent == e, e.parent, e.children[1] == ball, ball.world_position, ball.WorldTransform.teleports)
      print(world.find("Ball") == ball, world.find("Nobody"), #world.with("Transform"), world.with("Sun", "Transform")[1] == ball)
      print(world.call("entity.query", { with = {}, without = { "Sun" } }).total)
      world.call("entity.despawn", { entity = ball })
      print(ball.alive, no_entity.alive))"),
            "Ball true nil true vec3(2, 1, 0) 1;true nil 2 true;1;false false;");
}

TEST_F(Scripts, InputShowsEachEdgeInOneTick) {
  add("a", R"(function S:fixed_update()
        print(input.value("move"), input.value("jump"), input.held("jump"), input.pressed("jump"), input.released("jump"))
      end)");
  must(call("input.set", R"({"action": "jump", "value": true})"));
  must(call("input.set", R"({"action": "move", "value": [0, 1]})"));
  step(2);
  must(call("input.set", R"({"action": "jump", "value": false})"));
  step();
  EXPECT_EQ(printed,
            "vec2(0, 1) 1.0 true true false;vec2(0, 1) 1.0 true false false;vec2(0, 1) 0.0 false "
            "false true;");
}

TEST_F(Scripts, TheLogIsSilentInAReplay) {
  const std::string code = "log.debug('a') log.info('b') log.warning('c') log.error('d', 1)";
  EXPECT_EQ(output(code), "b;c;d 1;");
  world.set_replaying(true);
  EXPECT_EQ(output(code), "");
}

}  // namespace
}  // namespace orrery::test
