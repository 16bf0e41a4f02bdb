#include <tests/sim/mind/fixture.hpp>

namespace orrery::test {
namespace {

TEST_F(Minds, SeeWhatIsInRangeInFrontAndNotBehindAWall) {
  thinker();
  thing("Plain", {3, 0, -5}, "sheep");
  thing("Far", {0, 0, -13}, "sheep");
  thing("Behind", {0, 0, 3}, "sheep");
  thing("Breathing", {0, 0, 0.8F}, "sheep");
  thing("Hidden", {-4, 0, -6}, "sheep");
  must(set(thing("Dim", {6, 0, -6}, "sheep"), R"({"Noticeable": {"visibility": 0.5}})"));
  const Entity screen = wall({-3.5F, 0, -4});
  step();
  for (const char* name : {"Far", "Behind", "Hidden", "Dim"}) {
    EXPECT_EQ(sure("sheep", name), 0) << name;
  }
  EXPECT_EQ(sure("sheep", "Plain") + sure("sheep", "Breathing"), 2);
  world.despawn(screen);
  step();
  EXPECT_EQ(sure("sheep", "Hidden"), 1);
}

TEST_F(Minds, SeeInThePlaneAmongFlatBodies) {
  thinker(R"("senses": {"flat": true})");
  thing("Open", {5, 3, 0}, "sheep");
  thing("Hidden", {5, -3, 0}, "sheep");
  thing("Behind", {-5, 0, 0}, "sheep");
  put("Block", {2.5F, -1.5F, 0}, R"("Collider2D": {})");
  step();
  EXPECT_EQ(eval("filter(all('Noticeable'), belief(entity('Ann'), 'sheep', it))"),
            Value::array({find("Open")}));
}

TEST_F(Minds, AttendToTheNearAndTheInteresting) {
  thinker(R"("senses": {"attention": 2})");
  thing("Near", {0, 0, -2}, "sheep");
  thing("Middle", {1, 0, -4}, "sheep");
  thing("Wolf", {2, 0, -9}, "wolf");
  step();
  EXPECT_EQ(sure("sheep", "Near") + sure("wolf", "Wolf"), 2);
  EXPECT_EQ(sure("sheep", "Middle"), 0);
}

TEST_F(Minds, HearByLoudnessLessThroughWallsAndDoNotKnowWho) {
  thinker();
  put("Fox", {0, 0, 6});
  signal(R"("fact": "noise", "subject": "Fox", "loudness": 5)");
  EXPECT_EQ(sure("noise"), 0);
  const Entity screen = wall({0, 0, 3});
  signal(R"("fact": "noise", "subject": "Fox", "loudness": 10)");
  EXPECT_EQ(sure("noise"), 0);
  world.despawn(screen);
  signal(R"("fact": "noise", "subject": "Fox", "loudness": 10)");
  EXPECT_NEAR(sure("noise"), 0.7, 0.01);
  EXPECT_EQ(sure("noise", "Fox"), 0);
  signal(R"("fact": "noise", "subject": "Fox", "loudness": 10, "recognisable": true)");
  EXPECT_GT(sure("noise", "Fox"), 0.6);
}

TEST_F(Minds, RememberWhereAThingWasUntilThatFades) {
  thinker();
  const Entity wolf = thing("Wolf", {0, 0, -9}, "wolf");
  step();
  move(wolf, {50, 0, 50});
  step(120);
  EXPECT_NEAR(sure("wolf", "Wolf"), 0.5, 0.01);
  EXPECT_EQ(eval("where_for(entity('Ann'), entity('Wolf'))"), json("[0.0, 0.0, -9.0]"));
  step(420);
  EXPECT_EQ(sure("wolf", "Wolf"), 0);
}

TEST_F(Minds, MissWhatIsNoLongerWhereItWas) {
  thinker();
  const Entity loaf = thing("Loaf", {0, 0, -3}, "food");
  step(2);
  EXPECT_EQ(sure("missing"), 0);
  move(loaf, {0, 0, 20});
  step();
  EXPECT_NEAR(sure("missing", "Loaf"), 1, 0.01);
  move(loaf, {1, 0, -5});
  step();
  EXPECT_EQ(sure("missing"), 0);
}

TEST_F(Minds, KeepTheMostInterestingWhenMemoryIsFull) {
  thinker(R"("capacity": 3)");
  for (const char* name : {"Wolf", "A", "B", "C"}) {
    const Entity passer = thing(name, {0, 0, -9}, name[1] != 0 ? "wolf" : "sheep");
    step();
    move(passer, {0, 0, 30});
  }
  step();
  EXPECT_EQ(inspect()["beliefs"].items().size(), 3U);
  EXPECT_GT(sure("wolf", "Wolf"), 0.9);
}

TEST_F(Minds, AreFooledByADisguiseUntilItSlips) {
  thinker();
  const Entity wolf = thing("Wolf", {0, 0, -5}, "sheep");
  step();
  EXPECT_EQ(sure("sheep", "Wolf"), 1);
  must(set(wolf, R"({"Noticeable": {"shows": {"sheep": null, "wolf": true}}})"));
  step();
  EXPECT_EQ(sure("sheep", "Wolf"), 0);
  EXPECT_EQ(sure("wolf", "Wolf"), 1);
}

TEST_F(Minds, PassNewsOnOnceAndAreBelievedAsFarAsTrusted) {
  thinker();
  thinker(R"("memory": 1)", R"("bonds": [{"entity": "Ann", "trust": 0.8}])", "Bea", {0, 0, 40});
  thinker(R"("memory": 1)", R"("off": [])", "Cy", {0, 0, 60});
  thing("Wolf", {0, 0, -5}, "wolf");
  thing("Dolly", {1, 0, -5}, "sheep");
  step();
  EXPECT_EQ(must(call("mind.tell", R"({"entity": "Ann", "to": "Bea"})"))["told"].items()[0]["text"],
            Value("wolf(Wolf)"));
  EXPECT_TRUE(
      fails(call("mind.tell", R"({"entity": "Ann", "to": "Bea"})"), "refused", {"no news"}));
  step();
  EXPECT_TRUE(fails(call("mind.tell", R"({"entity": "Bea", "to": "Ann"})"), "refused"));
  must(call("mind.tell", R"({"entity": "Bea", "within": 25})"));
  step();
  EXPECT_NEAR(sure("wolf", "Wolf", "Bea"), 0.8, 0.02);
  EXPECT_NEAR(sure("wolf", "Wolf", "Cy"), 0.4, 0.02);
  EXPECT_EQ(kinds({.entity = find("Cy"), .fact = "wolf"}), "saw said told said told ");
}

TEST_F(Minds, TrustALiarLessOnceTheySeeForThemselves) {
  thinker();
  put("Boy", {9, 0, 9});
  const Entity dolly = put("Dolly", {0, 0, 30}, R"("Noticeable": {"shows": {"wolf": false}})");
  must(call("mind.tell", R"({"entity": "Boy", "to": "Ann", "fact": "wolf", "subject": "Dolly"})"));
  step();
  EXPECT_NEAR(sure("wolf", "Dolly"), 0.5, 0.01);
  move(dolly, {0, 0, -4});
  step();
  EXPECT_EQ(sure("wolf", "Dolly"), 0);
  EXPECT_NEAR(number("trust_of(entity('Ann'), entity('Boy'))"), 0.2, 0.001);
  EXPECT_EQ(kinds({.entity = find("Ann"), .about = find("Boy")}), "told saw doubted ");
}

constexpr std::string_view detective = R"-("inferences": [
    {"name": "biters", "from": "bit", "if": "believes('sheep', object)", "infer": "wolf", "certainty": 0.8},
    {"name": "wolves", "from": "wolf", "infer": "dangerous", "certainty": 0.5},
    {"name": "circle", "from": "dangerous", "infer": "wolf"}])-";

TEST_F(Minds, InferThroughAChainThatEnds) {
  const Entity ann = thinker(detective);
  put("Rex", {0, 0, -4});
  put("Stick", {1, 0, -4});
  thing("Dolly", {2, 0, -4}, "sheep");
  signal(R"("fact": "bit", "subject": "Rex", "object": "Stick")");
  EXPECT_EQ(sure("wolf"), 0);
  signal(R"("fact": "bit", "subject": "Rex", "object": "Dolly")");
  EXPECT_NEAR(sure("dangerous", "Rex"), 0.4, 0.01);
  EXPECT_EQ(kinds({.entity = ann, .fact = "dangerous"}), "saw witnessed inferred inferred ");
}

TEST_F(Minds, LoseEachFacultyThatIsSwitchedOff) {
  put("Rex", {0, 0, -4});
  const Entity dolly = thing("Dolly", {2, 0, -4}, "sheep");
  for (const char* faculty : {"sight", "hearing", "memory", "hearsay", "inference"}) {
    thinker(detective, format_text(R"("off": ["{}"])", faculty), faculty);
  }
  thinker(detective);
  signal(R"("fact": "bit", "subject": "Rex", "object": "Dolly")");
  signal(R"("fact": "noise", "position": [0, 0, 3], "loudness": 9, "visible": false)");
  must(call("mind.tell", R"({"entity": "Rex", "within": 9, "fact": "food"})"));
  move(dolly, {0, 0, 40});
  step(2);
  for (const auto& [faculty, fact] :
       {std::pair("sight", "sheep"), std::pair("hearing", "noise"), std::pair("memory", "sheep"),
        std::pair("hearsay", "food"), std::pair("inference", "wolf")}) {
    EXPECT_GT(sure(fact), 0.3) << fact;
    EXPECT_EQ(sure(fact, "", faculty), 0) << faculty;
  }
}

TEST_F(Minds, MayNotPeekAtTheWorld) {
  const auto with = [&](std::string_view formula) {
    return check_file(
        "mind",
        format_text(
            R"("goals": [{{"name": "g", "wants": ["met"]}}], "actions": [{{"name": "a", "gives": ["met"]}}],
        "motives": [{{"name": "m", "goal": "g", "about": "wolf", "strength": "{}"}}])",
            formula));
  };
  EXPECT_TRUE(with(
      "self.Health.points + health(self) + distance(self, where(target)) + trust(entity('Bea'))"));
  for (const char* formula :
       {"target.position.x", "target.Health.points", "distance(self, target)", "health(target)",
        "count(all('Mind'))", "trust_of(target, self)", "self.parent.Health.points"}) {
    EXPECT_TRUE(fails(with(formula), "not_believed", {"motive 'm'"})) << formula;
  }
  EXPECT_TRUE(fails(with("believes('wolff')"), "unknown_name", {"'wolf'"}));
  EXPECT_TRUE(fails(with("need('thirst')"), "unknown_name", {"'needs'"}));
  EXPECT_TRUE(fails(with("emotion('angry')"), "unknown_name", {"'anger'"}));
}

TEST_F(Minds, RefuseUnknownNames) {
  EXPECT_TRUE(fails(check_file("mind", R"("knows": ["foood"])"), "unknown_name", {"'food'"}));
  EXPECT_TRUE(
      fails(check_file("mind", R"("motives": [{"name": "m", "goal": "eat", "strength": 1}])"),
            "unknown_name", {"goal 'eat'"}));
  EXPECT_TRUE(fails(
      check_file(
          "mind",
          R"("goals": [{"name": "eat", "wants": ["fed"]}], "motives": [{"name": "m", "goal": "eat", "strength": 1}])"),
      "missing_field", {"no action gives"}));
  EXPECT_TRUE(
      fails(check_file("mind", R"("inhibitions": [{"name": "i", "of": ["x"], "strength": 1}])"),
            "unknown_name"));
  EXPECT_TRUE(
      fails(check_file("facts", R"("facts": [{"name": "a"}, {"name": "a"}])"), "duplicate_name"));
  EXPECT_TRUE(fails(check_file("facts", R"("facts": [{"name": "a", "says": "{subjet} is"}])"),
                    "unknown_name", {"{subject}"}));
  const Entity ann = thinker();
  EXPECT_TRUE(
      fails(set(ann, R"({"Noticeable": {"shows": {"wolff": true}}})"), "unknown_name", {"'wolf'"}));
  EXPECT_TRUE(
      fails(set(ann, R"({"Mind": {"traits": {"pluck": 1}}})"), "unknown_name", {"Mind.traits"}));
  EXPECT_TRUE(fails(call("mind.signal", R"({"fact": "nois", "subject": "Ann"})"), "unknown_name",
                    {"'noise'"}));
  EXPECT_TRUE(fails(call("mind.explain", R"({"entity": "Ann"})"), "nothing_to_explain"));
}

}  // namespace
}  // namespace orrery::test
