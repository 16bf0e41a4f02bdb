#include <orrery/host/condition/condition.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

constexpr std::string_view rules = R"(
local Game = { state = { score = 0, phase = "play", aim = vec2(1, 2), target = no_entity, list = {} } }
function Game:fixed_update()
  local state = self.state
  state.score = state.score + 1
  if state.score == 3 then
    state.winner, state.list = "red", { 4, 5 }
    state.target = world.spawn{ name = "Prize", components = { Transform = {} } }
    world.send("won", { points = 30, prize = state.target })
    world.find("Brick 1"):despawn()
    world.find("Brick 2"):despawn()
  elseif state.score < 0 then
    world.send('lost')
  end
end
return Game)";

struct Conditions : Game {
  Conditions() : Game({register_scripts, register_physics}) {
    services->provide(std::make_shared<ScriptHost>());
    folder.write("game.lua", std::string(rules));
    must(load(json(R"({"entities": [
      {"name": "Game", "components": {"Script": {"source": "game.lua"}}},
      {"name": "Ground", "components": {"Collider": {}}},
      {"name": "Ball", "components": {"Transform": {"position": [0.1, 1.1, 0]}, "RigidBody": {},
                                      "Collider": {}}},
      {"name": "Brick 1", "components": {"MeshRenderer": {}}},
      {"name": "Brick 2", "components": {"MeshRenderer": {}}},
      {"name": "Twin"}, {"name": "Twin"}]})")));
  }

  /// A character for each tick from 0 to `ticks`: 1 where it holds.
  Result<std::string> run(std::string_view text, int ticks = 4) {
    World fork(world.snapshot());
    ORRERY_TRY_ASSIGN(Condition condition, Condition::parse(json(text), *registry));
    std::string history;
    for (int tick = 0; tick <= ticks; ++tick) {
      must(tick > 0 ? fork.step() : Result<>());
      const std::uint64_t hash = fork.hash();
      ORRERY_TRY_ASSIGN(const Verdict verdict, condition.check(fork));
      EXPECT_EQ(fork.hash(), hash);
      history += verdict.holds ? '1' : '0';
      seen = verdict.seen;
    }
    ORRERY_TRY(condition.check_names_were_seen(fork));
    return history;
  }
  Result<std::string> on_game(std::string_view key, std::string_view rest) {
    return run(format_text(R"({{"entity": "Game", "field": "Script.state.{}", {}}})", key, rest));
  }

  std::string seen;
};

TEST_F(Conditions, CompareNumbers) {
  EXPECT_EQ(must(on_game("score", R"("equals": 2.0)")), "00100");
  EXPECT_EQ(must(on_game("score", R"("not_equals": 2)")), "11011");
  EXPECT_EQ(must(on_game("score", R"("above": 1, "below": 4)")), "00110");
  EXPECT_EQ(must(on_game("score", R"("at_least": 1, "at_most": 3)")), "01110");
  EXPECT_EQ(must(on_game("score", R"("near": 2.2, "tolerance": 1)")), "00110");
  EXPECT_EQ(must(on_game("score", R"("at_least": 10)")), "00000");
  EXPECT_EQ(seen, "Game's Script.state.score is 4, not at least 10");
}

TEST_F(Conditions, CompareTextListsVectorsAndEntities) {
  EXPECT_EQ(must(on_game("phase", R"("contains": "la")")), "11111");
  EXPECT_EQ(must(on_game("list", R"("contains": 5)")), "00011");
  EXPECT_EQ(must(on_game("list", R"("equals": [])")), "11100");
  EXPECT_EQ(must(on_game("list.1", R"("equals": 5)")), "00011");
  EXPECT_EQ(must(on_game("aim.y", R"("equals": 2)")), "11111");
  EXPECT_EQ(must(on_game("aim", R"("near": [1, 2.5], "tolerance": 0.4)")), "00000");
  EXPECT_EQ(must(on_game("target", R"("equals": "Prize")")), "00011");
  EXPECT_EQ(must(on_game("target", R"("equals": null)")), "11100");
}

TEST_F(Conditions, ReachComponentsAndProperties) {
  for (const char* rest :
       {R"("Transform.position.x", "equals": 0.1)", R"("Transform.position.1", "above": 1)",
        R"("world_position", "equals": [0.1, 1.1, 0])", R"("name", "equals": "Ball")",
        R"("parent", "equals": null)", R"("RigidBody.motion", "not_equals": "static")",
        R"("RigidBody", "exists": true)"}) {
    EXPECT_EQ(must(run(format_text(R"({{"entity": "Ball", "field": {}}})", rest), 0)), "1") << rest;
  }
}

TEST_F(Conditions, FollowWhatComesAndGoes) {
  EXPECT_EQ(must(run(R"({"entity": "Brick 1", "exists": false})")), "00011");
  EXPECT_EQ(must(run(R"({"entity": "Prize", "exists": true})")), "00011");
  EXPECT_EQ(must(run(R"({"entity": "Twin", "exists": true})")), "11111");
  EXPECT_EQ(must(on_game("winner", R"("exists": false)")), "11100");
  EXPECT_EQ(must(run(R"({"count": {"name": "B*k *"}, "equals": 0})")), "00011");
  EXPECT_EQ(
      must(run(R"({"count": {"with": ["Collider"], "without": ["RigidBody"]}, "equals": 1})")),
      "11111");
}

TEST_F(Conditions, SayNothingOfWhatIsNotThereEvenUnderNot) {
  EXPECT_EQ(must(on_game("winner", R"("not_equals": "blue")")), "00011");
  EXPECT_EQ(must(run(R"({"not": {"entity": "Prize", "field": "world_position.y", "above": 9}})")),
            "00011");
  EXPECT_EQ(must(run(R"({"not": "world.find('Prize').world_position.y > 9"})")), "00011");
}

TEST_F(Conditions, SeeEventsInTheTickThatDeliversThem) {
  EXPECT_EQ(must(run(R"({"event": "won"})")), "00010");
  EXPECT_EQ(must(run(R"({"event": "won", "entity": "Prize"})")), "00010");
  EXPECT_EQ(must(run(R"({"event": "won", "entity": "Ball"})")), "00000");
  EXPECT_EQ(must(run(R"({"event": "won", "field": "data.points", "above": 29})")), "00010");
  EXPECT_EQ(must(run(R"({"event": "won", "field": "data.points", "above": 30})")), "00000");
  EXPECT_EQ(must(run(R"({"not": {"event": "lost"}})")), "11111");
  EXPECT_TRUE(must(run(R"({"event": "Collision", "entity": "Ball"})", 30)).contains("010"));
}

TEST_F(Conditions, Join) {
  EXPECT_EQ(must(run(R"({"any": [{"tick": 1}, {"tick": {"above": 3}}]})")), "01001");
  EXPECT_EQ(
      must(run(R"({"all": ["world.tick() > 0", {"not": {"tick": 2}}, {"tick": {"below": 4}}]})")),
      "01010");
  EXPECT_EQ(seen, "the tick is 4, not below 4");
}

TEST_F(Conditions, RunLuaThatOnlyReadsAndGivesABoolean) {
  EXPECT_EQ(must(run(R"("world.find('Game').Script.state.score >= 2")")), "00111");
  EXPECT_EQ(must(run(R"({"script": "local p = world.find('Prize') return p == nil"})")), "11100");
  EXPECT_EQ(must(run(R"("not world.find('Game').Script.state.phase")")), "00000");
  EXPECT_TRUE(fails(run(R"x("world.tick()")x"), "wrong_type", {"true or false"}));
  EXPECT_TRUE(fails(run(R"x("world.send('x')")x"), "script_error", {"cannot change"}));
  EXPECT_TRUE(fails(run(R"("1 +")"), "script_error", {"`1 +`"}));
}

TEST_F(Conditions, NeverPassOnAMisspeltName) {
  const std::array<const char*, 3> cases[] = {
      {R"({"entiy": "Ball", "exists": true})", "unknown_field", "'entity'?"},
      {R"({"entity": "Ball", "field": "name", "equal": "x"})", "unknown_field", "'equals'?"},
      {R"({"entity": "Bal", "exists": false})", "unknown_entity", "'Ball'?"},
      {R"({"entity": "Prise", "exists": false})", "unknown_entity", "'Prize'?"},
      {R"({"entity": "Ball", "field": "RigidBdy", "exists": false})", "unknown_component",
       "'RigidBody'?"},
      {R"({"entity": "Ball", "field": "Camera", "exists": false})", "unknown_component",
       "never had"},
      {R"({"entity": "Ball", "field": "position.y", "above": 0})", "unknown_component",
       "'Transform.position'?"},
      {R"({"entity": "Ball", "field": "Transform.positon", "exists": false})", "unknown_field",
       "'position'?"},
      {R"({"entity": "Ball", "field": "Transform.position.3", "above": 0})", "unknown_field",
       "0 to 2"},
      {R"({"entity": "Ball", "field": "RigidBody.motion", "not_equals": "statik"})",
       "unknown_value", "'static'?"},
      {R"({"entity": "Game", "field": "Script.state.scroe", "not_equals": 1})", "unknown_field",
       "'score'?"},
      {R"({"entity": "Game", "field": "Script.state.winer", "exists": false})", "unknown_field",
       "'winner'?"},
      {R"({"entity": "Game", "field": "Script.state.target", "not_equals": "Bal"})",
       "unknown_entity", "'Ball'?"},
      {R"({"count": {"name": "Brik*"}, "equals": 0})", "unknown_entity", "'Brick'?"},
      {R"({"count": {"with": ["Colider"]}, "equals": 0})", "unknown_component", "'Collider'?"},
      {R"({"count": {"nam": "Brick*"}, "equals": 0})", "unknown_field", "'name'?"},
      {R"({"event": "lots"})", "unknown_event", "'lost'?"},
      {R"({"event": "Colision"})", "unknown_event", "'Collision'?"},
      {R"({"event": "won", "entity": "Bal"})", "unknown_entity", "'Ball'?"},
      {R"({"event": "won", "field": "data.pionts", "not_equals": 1})", "unknown_field",
       "'points'?"},
      {R"("world.find('Bal') == nil")", "unknown_entity", "'Ball'?"},
      {R"("world.find('Game').Script.state.scroe ~= 1")", "unknown_field", "'score'?"},
      {R"("not won")", "script_error", "no variable 'won'"}};
  for (const auto& [text, code, words] : cases) {
    EXPECT_TRUE(fails(run(text), code, {words})) << text;
    EXPECT_TRUE(fails(run(format_text(R"({{"not": {}}})", text)), code, {words})) << text;
    EXPECT_TRUE(fails(run(format_text(R"({{"any": ["true", {}]}})", text)), code, {words})) << text;
  }
}

TEST_F(Conditions, RefuseWhatCouldNeverBeMeant) {
  const std::array<const char*, 2> cases[] = {
      {"{}", "missing_field"},
      {"true", "wrong_type"},
      {R"({"all": []})", "wrong_type"},
      {R"({"all": ["true"], "any": ["true"]})", "unknown_field"},
      {R"({"entity": "Ball"})", "missing_field"},
      {R"({"entity": "Ball", "field": "name"})", "missing_field"},
      {R"({"entity": "Ball", "field": "name", "exists": true, "equals": "x"})", "wrong_type"},
      {R"({"entity": "Ball", "field": "world_position", "above": 1})", "wrong_type"},
      {R"({"entity": "Ball", "field": "world_position", "not_equals": [1, 2]})", "wrong_type"},
      {R"({"entity": "Ball", "field": "world_position.y", "near": 1})", "missing_field"},
      {R"({"entity": "Ball", "field": "world_position.y", "equals": 1, "tolerance": 1})",
       "missing_field"},
      {R"({"entity": "Game", "field": "Script.state.score", "not_equals": "7"})", "wrong_type"},
      {R"({"entity": "Twin", "field": "name", "equals": "Twin"})", "ambiguous_name"}};
  for (const auto& [text, code] : cases) {
    EXPECT_TRUE(fails(run(text), code)) << text;
  }
}

TEST_F(Conditions, GiveTheLineAtFault) {
  EXPECT_EQ(run("{\"all\": [\n\"true\",\n{\"entity\": \"Bal\", \"exists\": true}]}").error().line,
            3);
  EXPECT_EQ(run("{\"all\": [\n\"1 +\"]}").error().line, 2);
}

}  // namespace
}  // namespace orrery::test
