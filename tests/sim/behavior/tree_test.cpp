#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/behavior/behavior.hpp>
#include <orrery/sim/behavior/module.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <tests/support/game.hpp>

#include <regex>

namespace orrery::test {
namespace {

class Trees : public Game {
 public:
  Trees()
      : Game({register_input, register_physics, register_scripts, logic::register_logic,
              register_navigation, register_behavior}) {
    services->provide(std::make_shared<ScriptHost>());
  }

  /// In `root`, @a is a leaf that adds "a" to the variable `log`, and FAIL one that fails.
  static std::string file_with(const std::string& root) {
    std::string text = std::regex_replace(root, std::regex("@(\\w)"),
                                          R"({"do": {"set": "log", "to": "=log + '$1'"}})");
    text = std::regex_replace(text, std::regex("FAIL"), R"({"check": false})");
    return R"({"kind": "tree", "version": 1, "blackboard": [{"name": "log", "type": "text"},)"
           R"({"name": "alarm", "type": "flag"}, {"name": "foe", "type": "entity"}], "root": )" +
           text + "}";
  }

  Entity plant(const std::string& root, std::string_view more = "") {
    const std::string path = format_text("{}.tree", ++planted);
    folder.write(path, file_with(root));
    return spawn(
        format_text(R"({{"components": {{"NavAgent": {{}}, "Behavior": {{"tree": "{}"}}{}}}}})",
                    path, more)
            .c_str());
  }

  std::string log(Entity entity) {
    return std::string(must(inspect_behavior(world, entity))["blackboard"]["log"].as_string());
  }
  Value running(Entity entity) { return must(inspect_behavior(world, entity))["running"]; }
  Result<Value> tell(Entity entity, std::string_view name, const Value& value) {
    return call("behavior.set",
                Value::object({{"entity", entity}, {"name", name}, {"value", value}}));
  }

  /// The log of a new tree after so many ticks.
  std::string play(const std::string& root, int ticks = 1) {
    const Entity entity = plant(root);
    step(ticks);
    return log(entity);
  }

  Result<> check(const std::string& root) {
    return check_data_file(*registry, services->get<Assets>(), *registry->file_kind("a.tree"),
                           file_with(root));
  }

  int planted = 0;
};

TEST_F(Trees, SequencesStopAtAFailureAndSelectorsAtASuccess) {
  EXPECT_EQ(play(R"({"sequence": [@a, @b, FAIL, @c]})"), "ab");
  EXPECT_EQ(play(R"({"selector": [{"sequence": [@a, FAIL]}, @b, @c]})", 2), "abab");
  EXPECT_EQ(play(R"({"sequence": [{"invert": FAIL}, {"succeed": FAIL}, @a, {"invert": @b}, @c]})"),
            "ab");
  EXPECT_EQ(play(R"({"selector": [{"if": "alarm", "sequence": [@a]}, @b]})"), "b");
}

TEST_F(Trees, AWaitTakesItsTimeInGameTime) {
  const Entity one = plant(R"({"sequence": [@a, {"wait": "1 / 2"}, @b]})");
  step(30);
  EXPECT_EQ(log(one), "a");
  world.edit_resource<GameTime>().paused = true;
  step(50);
  EXPECT_EQ(log(one), "a");
  world.edit_resource<GameTime>().paused = false;
  step();
  EXPECT_EQ(log(one), "ab");
  step();
  EXPECT_EQ(log(one), "aba");
}

TEST_F(Trees, AParallelNeedsAllOrAnyAndAbortsTheRest) {
  const std::string both =
      R"([{"sequence": [{"wait": 0.1}, @a]}, {"sequence": [{"wait": 0.2}, @b]}])";
  EXPECT_EQ(play(R"({"sequence": [{"parallel": )" + both + "}, @c]}", 13), "abc");
  EXPECT_EQ(
      play(R"({"sequence": [{"succeed": "any", "parallel": )" + both + R"(}, @c, {"wait": 9}]})",
           20),
      "ac");
  EXPECT_EQ(play(R"({"selector": [{"parallel": [{"wait": 9}, FAIL]}, @a]})"), "a");
}

TEST_F(Trees, LoopsTimeoutsAndCooldowns) {
  EXPECT_EQ(play(R"({"sequence": [{"repeat": @a, "times": 3}, @b]})", 3), "aaab");
  EXPECT_EQ(play(R"({"repeat": {"sequence": [@a, {"wait": 0.1}]}})", 13), "aaa");
  EXPECT_EQ(play(R"({"selector": [{"retry": {"sequence": [@a, FAIL]}, "times": 2}, @b]})", 2),
            "aab");
  EXPECT_EQ(play(R"({"selector": [{"timeout": {"wait": 9}, "seconds": 0.1}, @a]})", 7), "a");
  EXPECT_EQ(play(R"({"selector": [{"cooldown": @a, "seconds": 0.05}, @b]})", 7), "abbabba");
  EXPECT_EQ(play(R"({"cooldown": {"sequence": [@a, FAIL]}, "seconds": 9})", 3), "aaa");
}

TEST_F(Trees, RandomPicksEachChildAndPassesOverThoseThatFail) {
  const std::string picks = play(R"({"random": [@a, FAIL, @b, @c]})", 60);
  EXPECT_EQ(picks.size(), 60U);
  for (const char letter : {'a', 'b', 'c'}) {
    EXPECT_GT(std::ranges::count(picks, letter), 5);
  }
}

TEST_F(Trees, WhenInterruptsAndWhileAlsoAbortsItself) {
  for (const std::string guard : {"if", "when", "while"}) {
    const Entity one = plant(R"({"selector": [{"name": "hide", "wait": 9, ")" + guard +
                             R"(": "alarm"}, {"name": "roam", "move_to": [50, 0, 0]}]})");
    step(5);
    EXPECT_EQ(running(one), json(R"(["selector", "roam"])"));
    must(tell(one, "alarm", true));
    step();
    EXPECT_EQ(running(one).items()[1].as_string(), guard == "if" ? "roam" : "hide");
    EXPECT_EQ(nav_status(world, one), guard == "if" ? NavStatus::moving : NavStatus::idle);
    must(tell(one, "alarm", false));
    step();
    EXPECT_EQ(running(one).items()[1].as_string(), guard == "when" ? "hide" : "roam");
  }
}

TEST_F(Trees, AnInterruptThatFailsLeavesTheRunningBranchAlone) {
  EXPECT_EQ(play(R"({"selector": [{"when": true, "sequence": [FAIL]},
                                  {"sequence": [@a, {"wait": 0.1}, @b]}]})",
                 7),
            "ab");
}

TEST_F(Trees, AnInterruptKeepsTheOrderThatItGaveEvenIfItIsTheSame) {
  const Entity one =
      plant(R"({"selector": [{"when": "alarm", "move_to": [9, 0, 0]}, {"move_to": [9, 0, 0]}]})");
  step(5);
  must(tell(one, "alarm", true));
  step();
  EXPECT_EQ(nav_status(world, one), NavStatus::moving);
}

TEST_F(Trees, MovesSucceedOnArrivalAndFailWithNoWay) {
  world.spawn(Transform{{-5.5F, 0, -0.5F}}, NavGrid{.rows = {"..........#..."}});
  spawn(R"({"name": "Flag", "components": {"Transform": {"position": [-5, 0, 0]}}})");
  const Entity one = plant(R"-({"sequence": [{"move_to": [3, 0, 0]}, @a,
      {"invert": {"move_to": [7, 0, 0]}}, @b, {"move_to": "entity('Flag')", "within": 2}, @c,
      {"face": [-3, 0, 9]}, @d, {"wait": 0.1},
      {"flee": "entity('Flag')", "distance": 4}, @e,
      {"wander": 1}, @f, {"wait": 99}]})-");
  const auto until = [&](char letter) {
    for (int tick = 0; tick < 300 && !log(one).contains(letter); ++tick) {
      step();
    }
    return world_position(world, one).x;
  };
  EXPECT_NEAR(until('a'), 3, 0.05F);
  EXPECT_NEAR(until('c'), -3, 0.1F);
  until('d');
  EXPECT_GT((world.get<Transform>(one)->rotation * Vec3{0, 0, -1}).z, 0.99F);
  EXPECT_NEAR(until('e'), -1, 0.1F);
  EXPECT_NEAR(until('f'), -1, 1.1F);
  EXPECT_EQ(log(one), "abcdef");
}

TEST_F(Trees, AMoveFailsWhenAnotherOrderIsGivenAndLeavesThatOrder) {
  const Entity one = plant(R"({"selector": [{"move_to": [9, 0, 0]}, {"wait": 9}]})");
  step(3);
  order_agent(world, one, NavOrder::go, {0, 0, 9});
  step();
  EXPECT_EQ(running(one), json(R"(["selector", "wait"])"));
  EXPECT_EQ(world.get<NavAgent>(one)->order, NavOrder::go);
}

TEST_F(Trees, AGuardMayAskTheWay) {
  const Entity grid = world.spawn(Transform{{-0.5F, 0, -0.5F}}, NavGrid{.rows = {"..#.."}});
  const Entity one = plant(R"-({"sequence": [{"wait_until": "reachable(self, [4, 0, 0])"}, @a]})-");
  step(3);
  EXPECT_EQ(log(one), "");
  world.edit<NavGrid>(grid)->rows = {"....."};
  step();
  EXPECT_EQ(log(one), "a");
}

TEST_F(Trees, AQuietTreeWritesNothing) {
  plant(R"({"selector": [{"when": "alarm", "wait": 1}, {"wait": 9}]})");
  plant(R"({"check": "alarm"})");
  const auto stamp = [&] {
    std::uint64_t all = 0;
    Query<With<Behavior>>(world).each_chunk([&](const Chunk& chunk) {
      all += chunk.stamp<Behavior>() +
             chunk.stamp(*must(registry->component("BehaviorProgress"))->type);
    });
    return all;
  };
  step(2);
  const std::uint64_t before = stamp();
  step(5);
  EXPECT_EQ(stamp(), before);
}

TEST_F(Trees, TheBlackboardIsTyped) {
  const Entity rock = spawn(R"({"name": "Rock"})");
  const Entity one = plant(R"({"wait": 1})");
  must(tell(one, "foe", "Rock"));
  EXPECT_EQ(world.get<Behavior>(one)->blackboard["foe"]["$entity"], Value(rock));
  EXPECT_TRUE(fails(tell(one, "alarm", 3), "wrong_type", {"alarm"}));
  EXPECT_FALSE(tell(one, "alram", true));
  EXPECT_TRUE(
      fails(set(one, R"({"Behavior": {"blackboard": {"log": 1}}})"), "wrong_type", {"log"}));
}

TEST_F(Trees, RestartingDisablingAndReloadingStartFromTheRoot) {
  const Entity one = plant(R"({"sequence": [@a, {"move_to": [50, 0, 0]}]})");
  step(3);
  must(call("behavior.restart", Value::object({{"entity", one}})));
  step(3);
  EXPECT_EQ(log(one), "aa");
  must(set(one, R"({"Behavior": {"enabled": false}})"));
  step();
  EXPECT_EQ(nav_status(world, one), NavStatus::idle);
  must(set(one, R"({"Behavior": {"enabled": true}})"));
  step(3);
  EXPECT_EQ(log(one), "aaa");
  folder.write("1.tree", file_with(R"({"sequence": [@b, {"wait": 9}]})"));
  services->provide(std::make_shared<Assets>(Folder(folder.path()), Assets::Cook()));
  step(3);
  EXPECT_EQ(log(one), "aaab");
  EXPECT_EQ(nav_status(world, one), NavStatus::idle);
}

TEST_F(Trees, ATreeMayIncludeAnotherAndDespawnItsEntity) {
  folder.write("part.tree", R"({"kind": "tree", "version": 1, "blackboard": [{"name": "runs"}],
                               "root": {"do": {"set": "runs", "to": "=runs + 1"}}})");
  const Entity one = plant(R"({"sequence": [{"tree": "part.tree"}, {"check": "runs == 2"},
                              {"do": {"entity.despawn": {"entity": "=self"}}}, {"wander": 1}]})");
  step();
  EXPECT_TRUE(world.alive(one));
  step();
  EXPECT_FALSE(world.alive(one));
}

TEST_F(Trees, ScriptLeavesRunUntilTheyGiveAVerdictAndHearOfInterruptions) {
  folder.write("leaf.lua", R"(local S = {state = {log = ""}}
      function S:dig(mark)
        self.state.log = self.state.log .. mark
        if #self.state.log >= 6 and mark == "x" then behavior.succeed() end
      end
      function S:shirk() behavior.fail() end
      function S:drop(mark) self.state.log = self.state.log .. "!" .. mark end
      return S)");
  const Entity one = plant(R"({"sequence": [{"succeed": "any", "parallel": [
        {"script": "dig", "argument": "y", "interrupted": "drop"},
        {"script": "dig", "argument": "='x'"}]},
      {"invert": {"script": "shirk"}}, @a, {"wait": 9}]})",
                           R"(, "Script": {"source": "leaf.lua"})");
  step(2);
  EXPECT_EQ(log(one), "");
  step();
  EXPECT_EQ(log(one), "a");
  EXPECT_EQ(world.get<Script>(one)->state["log"].as_string(), "yxyxyx!y");
  plant(R"({"script": "digg"})", R"(, "Script": {"source": "leaf.lua"})");
  EXPECT_TRUE(fails(world.step(), "unknown_method", {"2.tree:1", "'dig'"}));
}

TEST_F(Trees, MistakesAreNamedWithTheirLines) {
  EXPECT_TRUE(fails(check("{\"sequence\": [\n{\"wiat\": 1}]}"), "unknown_node", {"'wait'"}));
  EXPECT_TRUE(fails(check(R"({"move_to": "foe", "witin": 1})"), "unknown_field", {"'within'"}));
  EXPECT_TRUE(fails(check(R"({"wait": 1, "check": true})"), "unknown_field", {"sequence"}));
  EXPECT_TRUE(fails(check(R"({"selector": []})"), "wrong_type", {"list"}));
  EXPECT_TRUE(fails(check(R"({"invert": [FAIL]})"), "wrong_type", {"object"}));
  EXPECT_TRUE(fails(check(R"({"timeout": FAIL})"), "missing_field", {"seconds"}));
  EXPECT_TRUE(fails(check(R"({"move_to": "alarm"})"), "wrong_type", {"vector"}));
  EXPECT_TRUE(fails(check(R"({"parallel": [FAIL], "succeed": "most"})"), "unknown_value"));
  EXPECT_EQ(check("{\"sequence\": [\n\n{\"check\": \"alram\"}]}").error().line, 3);
  folder.write("loop.tree", file_with(R"({"tree": "loop.tree"})"));
  EXPECT_TRUE(fails(check(R"({"tree": "loop.tree"})"), "tree_cycle", {"loop.tree"}));
  world.remove<NavAgent>(plant(R"({"wander": 1})"));
  EXPECT_TRUE(fails(world.step(), "needed_component", {"1.tree:1", "NavAgent"}));
}

TEST_F(Trees, ForksRewindsSavesAndThreadsAllAgree) {
  const Entity first = plant(R"-({"selector": [
      {"when": "chance(0.02)", "cooldown": {"wait": "random(0, 0.2)"}, "seconds": 0.3},
      {"random": [{"wander": 2}, {"sequence": [@a, {"wait": 0.1}]}]}]})-");
  for (int place = 1; place < 300; ++place) {
    const Entity one = world.spawn(Transform{{static_cast<float>(place), 0, 0}}, NavAgent{},
                                   *world.get<Behavior>(first));
    if (place % 2 == 0) {
      world.add(one, NavDebug{});
    }
  }
  const auto run = [](World& played) {
    for (int tick = 0; tick < 40; ++tick) {
      must(played.step());
    }
    return played.hash();
  };
  run(world);
  const Snapshot then = world.snapshot();
  ByteWriter saved;
  write_world(saved, then);
  const std::uint64_t expected = run(world);
  EXPECT_NE(expected, then.hash());

  World fork(then);
  const auto threaded = std::make_shared<Services>(*services);
  threaded->provide(std::make_shared<Scheduler>(3));
  fork.set_services(threaded);
  EXPECT_EQ(run(fork), expected);
  world.restore(then);
  EXPECT_EQ(run(world), expected);
  World loaded(registry, services);
  ByteReader reader(saved.bytes());
  must(read_world(reader, loaded));
  EXPECT_EQ(run(loaded), expected);
}

}  // namespace
}  // namespace orrery::test
