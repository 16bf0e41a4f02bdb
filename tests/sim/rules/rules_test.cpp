#include <tests/support/playing.hpp>

namespace orrery::test {
namespace {

class RuleFiles : public Playing {
 public:
  RuleFiles() {
    folder.write(
        "config/game.gameplay",
        data_file("gameplay", R"("currencies": [{"name": "gold"}], "items": [{"name": "key"}])"));
  }

  static std::string with_variables(std::string_view rules) {
    return format_text(
        R"("variables": [{{"name": "n"}}, {{"name": "said", "type": "text"}}, {{"name": "who", "type": "entity"}}],
                          "messages": ["poke"], "rules": [{}])",
        rules);
  }
  Entity obey(std::string_view rules, std::string_view name = "Game") {
    return put(
        name, {},
        format_text(R"("Rules": {{"source": "{}"}})", write_file("rules", with_variables(rules))));
  }
  Result<> check(std::string_view rules) { return check_file("rules", with_variables(rules)); }
  Result<> check_actions(std::string_view actions) {
    return check(format_text(R"({{"name": "r", "when": "Damaged", "do": {}}})", actions));
  }
  Value variable(Entity entity, std::string_view name = "n") {
    return must(inspect_rules(world, entity))["variables"][name];
  }
};

TEST_F(RuleFiles, FireAtTheStartOnTicksAndOnChanges) {
  const Entity game = obey(R"-(
      {"name": "count", "when": "tick", "cooldown": 0.5, "do": {"set": "n", "to": "=n + 1"}},
      {"name": "begin", "when": "start", "do": {"set": "n", "to": 10}},
      {"name": "odd", "when": "change", "if": "n % 2 == 1", "do": {"set": "said", "to": "=said + n + ' '"}},
      {"name": "first", "when": "tick", "if": "n > 11", "once": true, "do": {"log": "='at ' + tick()"}})-");
  step(121);
  EXPECT_EQ(variable(game), Value(15));
  EXPECT_EQ(variable(game, "said"), Value("11 13 15 "));
  EXPECT_EQ(logged, "at 30;");
  EXPECT_EQ(must(inspect_rules(world, game))["rules"].items()[2]["fired"], Value(3));
}

TEST_F(RuleFiles, HearEachEventOnceAndThoseTheyCauseAtOnce) {
  const Entity game = obey(R"(
      {"name": "strike", "when": "poke", "do": {"health.damage": {"entity": "Troll", "amount": "=event.data.force"}}},
      {"name": "tally", "when": "Damaged", "do": {"set": "n", "to": "=n + event.amount"}},
      {"name": "mourn", "when": "Died", "do": {"set": "who", "to": "=event.entity"}})");
  const Entity troll = put("Troll", {}, R"("Health": {"on_death": "stay"})");
  must(call("event.send", R"({"name": "poke", "data": {"force": 30}})"));
  step();
  EXPECT_EQ(variable(game), Value(30));
  must(call("health.damage", R"({"entity": "Troll", "amount": 70})"));
  step(3);
  EXPECT_EQ(variable(game), Value(100));
  EXPECT_EQ(variable(game, "who"), Value(troll));
}

TEST_F(RuleFiles, AVariableKeepsItsEntityThroughASavedScene) {
  world.despawn(put("Gone", {}, R"("Health": {})"));
  put("Troll", {}, R"("Health": {})");
  obey(R"-({"name": "mark", "when": "poke", "do": {"set": "who", "to": "=entity('Troll')"}})-");
  must(call("event.send", R"({"name": "poke"})"));
  step();
  reload();
  EXPECT_EQ(variable(find("Game"), "who"), Value(find("Troll")));
}

TEST_F(RuleFiles, KeepToTheirOwnEventsAndVariables) {
  const std::string path = write_file("rules", with_variables(R"(
      {"name": "mine", "when": "Damaged", "of": "entity", "do": {"set": "n", "to": "=n + 1"}},
      {"name": "to me", "when": "poke", "do": {"set": "n", "to": "=n + 10"}})"));
  const std::string parts = format_text(
      R"("Health": {{}}, "Rules": {{"source": "{}", "variables": {{"n": 100}}}})", path);
  const Entity one = put("One", {}, parts);
  const Entity two = put("Two", {}, parts);
  must(call("health.damage", R"({"entity": "One", "amount": 1})"));
  must(call("event.send", R"({"name": "poke", "to": "Two"})"));
  step(2);
  EXPECT_EQ(variable(one), Value(101));
  EXPECT_EQ(variable(two), Value(110));
  EXPECT_TRUE(fails(set(one, R"({"Rules": {"variables": {"m": 1}}})"), "unknown_name",
                    {"Rules.variables"}));
  EXPECT_TRUE(fails(set(one, R"({"Rules": {"variables": {"n": "many"}}})"), "wrong_type"));
  must(set(one, R"({"Rules": {"variables": {"who": "Two"}}})"));
  EXPECT_EQ(variable(one), Value(101));
  EXPECT_EQ(variable(one, "who"), Value(two));
}

TEST_F(RuleFiles, BranchLoopBindAndStopAtARefusal) {
  put("Buyer", {}, R"("Purse": {"amounts": {"gold": 25}}, "Inventory": {})");
  const Entity game = obey(R"({"name": "shop", "when": "start", "do": [
      {"each": "[1, 2, 3, 4]", "do": [
        {"currency.spend": {"entity": "Buyer", "currency": "gold", "amount": 10}},
        {"set": "n", "to": "=n + it"}]},
      {"let": "height", "be": "n * 2"},
      {"entity.spawn": {"name": "==sum", "components": {"Transform": {"position": [0, "=height", 0]}}}, "as": "made"},
      {"set": "made.entity.Transform.scale.x", "to": "=height + 1"},
      {"entity.despawn": {"entity": "=who"}},
      {"if": "n == 3", "then": {"set": "said", "to": "three"}, "else": {"set": "said", "to": "other"}},
      {"currency.spend": {"entity": "Buyer", "currency": "gold", "amount": 10}},
      {"set": "said", "to": "too far"}]})");
  step();
  EXPECT_EQ(variable(game, "said"), Value("three"));
  EXPECT_EQ(eval("entity('=sum').position.y + entity('=sum').Transform.scale.x"), Value(13));
}

TEST_F(RuleFiles, WaitInGameTimeAndSurviveForksAndSaves) {
  const Entity game = obey(R"-(
      {"name": "roll", "when": "tick", "cooldown": 0.25, "do": [
        {"let": "rolled", "be": "1 + floor(random(0, 6))"},
        {"after": 0.5, "do": {"set": "said", "to": "=said + rolled"}}]})-");
  step(30);
  EXPECT_EQ(variable(game, "said"), Value(""));
  must(call("time.set", R"({"paused": true})"));
  step(60);
  EXPECT_EQ(variable(game, "said"), Value(""));
  must(call("time.set", R"({"paused": false})"));
  EXPECT_TRUE(goes_on_alike(121));
  const std::string rolls(variable(game, "said").as_string());
  EXPECT_EQ(rolls.size(), 9U);
  EXPECT_NE(rolls, std::string(rolls.size(), rolls[0]));
}

TEST_F(RuleFiles, AreRefusedForAnyUnknownName) {
  EXPECT_TRUE(fails(check(R"({"name": "r", "when": "Damagd", "do": []})"), "unknown_event",
                    {"rule 'r'", "'Damaged'"}));
  EXPECT_TRUE(fails(check(R"({"name": "r", "when": "Damagd", "if": "event.amount", "do": []})"),
                    "unknown_event"));
  EXPECT_TRUE(
      fails(check(R"({"name": "r", "when": "pok", "do": []})"), "unknown_event", {"'poke'"}));
  EXPECT_TRUE(
      fails(check(R"({"name": "r", "when": "Damaged", "of": "amount", "do": []})"), "wrong_type"));
  EXPECT_TRUE(fails(check(R"({"name": "r", "when": "tick", "if": "event.amount", "do": []})"),
                    "unknown_name"));
  EXPECT_TRUE(fails(
      check(R"({"name": "r", "when": "tick", "do": []}, {"name": "r", "when": "tick", "do": []})"),
      "duplicate_name"));
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {R"({"health.damag": {}})", "unknown_command", "'health.damage'"},
      {R"({"health.damage": {"entity": "=self", "amont": 1}})", "unknown_field", "'amount'"},
      {R"({"health.damage": {"amount": 1}})", "missing_field", "'entity'"},
      {R"({"health.damage": {"entity": "=event.amount", "amount": 1}})", "wrong_type", "an entity"},
      {R"({"health.damage": {"entity": "=event.entiy", "amount": 1}})", "unknown_field",
       "'entity'"},
      {R"({"health.damage": {"entity": "=self", "amount": "event.amount"}})", "wrong_type", "="},
      {R"({"inventory.add": {"entity": "=self", "item": "kye"}})", "unknown_name", "'key'"},
      {R"({"entity.spawn": {"prefab": "none.prefab"}})", "missing_file", "none.prefab"},
      {R"({"entity.spawn": {"components": {"Helth": {}}}})", "unknown_component", "'Health'"},
      {R"({"entity.spawn": {"components": {"Health": {"point": 1}}}})", "unknown_field",
       "'points'"},
      {R"({"entity.spawn": {"components": {"Transform": {"position": [1, 2]}}}})", "wrong_type",
       "3 numbers"},
      {R"({"set": "m", "to": 1})", "unknown_name", "variable"},
      {R"({"set": "n", "to": "=said"})", "wrong_type", "a number"},
      {R"({"set": "self.Health.point", "to": 1})", "unknown_field", "'points'"},
      {R"({"set": "self.WorldTransform.teleports", "to": 1})", "derived_component",
       "WorldTransform"},
      {R"({"set": "n"})", "missing_field", "'to'"},
      {R"({"if": "n", "than": []})", "unknown_field", "'then'"},
      {R"({"lgo": "a"})", "invalid_action", "'log'"},
      {"7", "invalid_action", "entity.despawn"}};
  for (const auto& [actions, code, words] : cases) {
    EXPECT_TRUE(fails(check_actions(actions), code, {words})) << actions;
  }
  EXPECT_EQ(check("\n\n"
                  R"({"name": "r", "when": "tick", "do": [)"
                  "\n"
                  R"({"log": "=m"}]})")
                .error()
                .line,
            5);
}

TEST_F(RuleFiles, FailInTheFirstTickOnAnEntityThatTheSceneLacks) {
  put("Door", {});
  obey(R"({"name": "open", "when": "poke", "do": {"entity.despawn": {"entity": "Dor"}}})");
  EXPECT_TRUE(fails(world.step(), "unknown_entity", {"1.rules:2", "'Door'"}));
}

TEST_F(RuleFiles, ThatSetEachOtherOffForEverAreStoppedAndNamed) {
  put("Troll", {}, R"("Health": {"points": 50})");
  obey(R"(
      {"name": "begin", "when": "start", "do": {"health.damage": {"entity": "Troll", "amount": 1}}},
      {"name": "bystander", "when": "Healed", "do": {"set": "n", "to": "=n + 1"}},
      {"name": "mend", "when": "Damaged", "do": {"health.heal": {"entity": "=event.entity", "amount": 1}}},
      {"name": "spite", "when": "Healed", "do": {"health.damage": {"entity": "=event.entity", "amount": 1}}})");
  const Result<> stepped = world.step();
  EXPECT_TRUE(fails(stepped, "rule_loop", {"'mend' -> 'spite'"}) ||
              fails(stepped, "rule_loop", {"'spite' -> 'mend'"}));
  EXPECT_FALSE(stepped.error().message.contains("bystander") ||
               stepped.error().message.contains("begin"));
}

TEST_F(RuleFiles, ThatMultiplyAreStoppedToo) {
  obey(R"({"name": "begin", "when": "start", "do": {"event.send": {"name": "split"}}},
          {"name": "double", "when": "split", "do": [{"event.send": {"name": "split"}}, {"event.send": {"name": "split"}}]})");
  EXPECT_TRUE(fails(world.step(), "rule_loop", {"'double' -> 'double'"}));
}

TEST_F(RuleFiles, MayLoopIfThatEnds) {
  const Entity game = obey(
      R"({"name": "again", "when": "poke", "if": "n < 150", "do": [{"set": "n", "to": "=n + 1"}, {"event.send": {"name": "poke"}}]})");
  must(call("event.send", R"({"name": "poke"})"));
  step();
  EXPECT_EQ(variable(game), Value(150));
}

TEST_F(RuleFiles, NameTheRuleAndTheLineOfAFaultInPlay) {
  obey(R"({"name": "shrink", "when": "tick", "do": [)"
       "\n"
       R"-({"set": "self.PointLight.range", "to": "=1 - tick()"}]})-");
  must(set(find("Game"), R"({"PointLight": {}})"));
  step();
  EXPECT_TRUE(fails(world.step(), "out_of_range", {"1.rules:3", "rule 'shrink'", "'Game'"}));
}

}  // namespace
}  // namespace orrery::test
