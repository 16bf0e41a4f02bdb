// Affect and conation.

#include <orrery/base/jobs/scheduler.hpp>
#include <tests/sim/mind/fixture.hpp>

namespace orrery::test {
namespace {

constexpr std::string_view shepherd =
    R"-("goals": [{"name": "flock", "importance": 0.8}], "appraisals": [
    {"name": "loss", "fact": "bit", "goal": "flock", "helps": "-value"},
    {"name": "threat", "fact": "wolf", "goal": "flock", "helps": -0.5, "prospect": true}])-";

TEST_F(Minds, AppraiseAnEventAgainstAGoal) {
  thinker(shepherd);
  thinker(shepherd, R"("off": ["affect"])", "Stone");
  put("Rex", {0, 0, -4});
  put("Dolly", {1, 0, -4});
  put("Fold", {0, 0, -5}, R"("Venue": {"radius": 2})");
  signal(R"("fact": "bit", "subject": "Rex", "object": "Dolly")");
  const Value hurt = inspect();
  EXPECT_EQ(hurt["emotions"], json(R"({"anger": 0.8})"));
  EXPECT_EQ(hurt["mood"], Value(-0.4));
  const auto bonds = hurt["bonds"].items();
  EXPECT_EQ(bonds[0]["trust"], Value(0.1));
  EXPECT_LT(bonds[0]["attachment"].as_number(), 0);
  EXPECT_EQ(bonds[1]["significance"], Value(-0.8));
  EXPECT_EQ(bonds[2]["atmosphere"], Value(-0.4));
  EXPECT_EQ(inspect("Stone")["bonds"], Value::array());

  signal(R"("fact": "bit", "subject": "Rex", "value": -1)");
  EXPECT_GT(inspect()["emotions"]["gratitude"].as_number(), 0.7);
  EXPECT_NEAR(number("trust_of(entity('Ann'), entity('Rex'))"), 0.46, 0.001);
  signal(R"("fact": "bit", "subject": "Ann")");
  EXPECT_GT(inspect()["emotions"]["shame"].as_number(), 0.7);
}

TEST_F(Minds, FearWhatThreatensAndCalmDown) {
  thinker(format_text(
      R"({}, "temperament": {{"mood": 0.3, "mood_half_life": 0.2, "fear_half_life": 1, "emotion_half_life": 0.2}})",
      shepherd));
  thing("Wolf", {0, 0, -4}, "wolf");
  step();
  EXPECT_NEAR(number("fear_of(entity('Ann'), entity('Wolf'))"), 0.4, 0.001);
  EXPECT_LT(number("mood_of(entity('Ann'))"), 0.1);
  step(120);
  EXPECT_NEAR(number("fear_of(entity('Ann'), entity('Wolf'))"), 0.1, 0.005);
  EXPECT_EQ(inspect()["emotions"], Value::object());
  EXPECT_NEAR(number("mood_of(entity('Ann'))"), 0.3, 0.01);
  put("Crypt", {}, R"("Venue": {"atmosphere": -1})");
  step(120);
  EXPECT_NEAR(number("mood_of(entity('Ann'))"), -0.2, 0.01);
}

constexpr std::string_view woodsman =
    R"-("traits": [{"name": "price", "default": 9}, {"name": "scruples", "default": 1}],
    "needs": [{"name": "cold", "rate": 0.1, "start": 0.4}],
    "goals": [{"name": "get_warm", "wants": ["warm"]}],
    "motives": [{"name": "chill", "goal": "get_warm", "if": "need('cold') > 0.45", "strength": "need('cold')"}],
    "inhibitions": [{"name": "honesty", "of": ["steal_wood"], "strength": "scruples"}],
    "actions": [
      {"name": "fetch_axe", "gives": ["has_axe"]}, {"name": "chop", "needs": ["has_axe"], "gives": ["has_wood"]},
      {"name": "buy_wood", "gives": ["has_wood"], "cost": "price"}, {"name": "steal_wood", "gives": ["has_wood"], "cost": 0.1},
      {"name": "light_fire", "needs": ["has_wood"], "gives": ["warm", "not has_wood"], "seconds": 0.2, "relieves": [{"need": "cold", "by": 0.1}]}])-";

TEST_F(Minds, PlanTheCheapestWayOnceANeedPresses) {
  const Entity ann = thinker(woodsman);
  EXPECT_EQ(deeds(29), "");
  EXPECT_EQ(deeds(40), "fetch_axe chop light_fire ");
  EXPECT_EQ(kinds({.entity = ann}),
            "wanted inhibited planned began finished began finished began ");
  EXPECT_EQ(deeds(60), "chop light_fire ");
  must(set(ann, R"({"Mind": {"traits": {"price": 0.5}}})"));
  EXPECT_EQ(deeds(60), "buy_wood light_fire ");
  must(set(ann, R"({"Mind": {"traits": {"scruples": 0.2}}})"));
  EXPECT_EQ(deeds(60), "steal_wood light_fire ");
}

TEST_F(Minds, WithoutPlanningOrInhibitionActOtherwise) {
  const Entity ann = thinker(woodsman, R"("off": ["planning"])");
  EXPECT_EQ(deeds(70), "");
  EXPECT_EQ(must(explain_mind(world, {.entity = ann, .action = "get_warm"}))["chain"]
                .items()
                .back()["setback"],
            Value("no_plan"));
  must(set(ann, R"({"Mind": {"off": ["inhibition"]}})"));
  EXPECT_TRUE(deeds(120).starts_with("steal_wood light_fire "));
}

constexpr std::string_view waverer = R"-("traits": [{"name": "pull"}, {"name": "qualm"}],
    "goals": [{"name": "eat", "wants": ["fed"], "commitment": 0.2}, {"name": "visit", "wants": ["met"]}],
    "motives": [{"name": "hunger", "goal": "eat", "strength": 0.5}, {"name": "longing", "goal": "visit", "strength": "pull"}],
    "inhibitions": [{"name": "shyness", "of": ["visit"], "strength": "qualm"}],
    "actions": [{"name": "dine", "gives": ["fed"], "seconds": 50}, {"name": "call", "gives": ["met"], "seconds": 50}])-";

TEST_F(Minds, KeepToAGoalUntilAnotherIsClearlyStronger) {
  const Entity ann = thinker(waverer);
  const Entity fickle = thinker(waverer, R"("off": ["commitment"])", "Fickle");
  step();
  for (const Entity one : {ann, fickle}) {
    must(set(one, R"({"Mind": {"traits": {"pull": 0.6}}})"));
  }
  step();
  EXPECT_EQ(doing(), "dine");
  EXPECT_EQ(doing("Fickle"), "call");
  must(set(ann, R"({"Mind": {"traits": {"pull": 0.8}}})"));
  step();
  EXPECT_EQ(doing(), "call");
  must(set(ann, R"({"Mind": {"traits": {"qualm": 0.9}}})"));
  step();
  EXPECT_EQ(doing(), "dine");
  EXPECT_EQ(kinds({.entity = ann, .action = "call"}), "wanted planned began ");
}

constexpr std::string_view forager =
    R"-("goals": [{"name": "eat", "wants": ["fed"], "retry": 50, "rest": 50}],
    "motives": [{"name": "greed", "goal": "eat", "about": "food", "strength": "certainty"}],
    "actions": [{"name": "take", "gives": ["fed"], "at": "target", "do": {"entity.despawn": {"entity": "=target"}}}])-";

TEST_F(Minds, GoWhereTheyBelieveAThingIsAndNotWhereItIs) {
  const Entity ann = thinker(forager);
  const Entity loaf = thing("Loaf", {0, 0, -8}, "food");
  step(2);
  move(loaf, {0, 0, 3});
  EXPECT_EQ(deeds(200), "");
  EXPECT_NEAR(origin(ann).z, -7, 0.5);
  EXPECT_TRUE(world.alive(loaf));
  const Value why = must(explain_mind(world, {.entity = ann, .action = "eat"}));
  EXPECT_EQ(why["chain"].items().front()["text"], Value("Ann saw Loaf at (0.0, 0.0, -8.0)"));
  EXPECT_EQ(why["chain"].items().back()["setback"], Value("not_there"));
}

TEST_F(Minds, ActOnAPlantedBeliefAndExplainFromPerceptionToDeed) {
  const Entity ann = thinker(forager);
  const Entity loaf = thing("Loaf", {0, 0, 20}, "food");
  EXPECT_EQ(deeds(10), "");
  must(call("mind.believe", R"({"entity": "Ann", "fact": "food", "subject": "Loaf"})"));
  must(call("mind.believe",
            R"({"entity": "Ann", "fact": "at", "subject": "Loaf", "place": [0, 0, 14]})"));
  EXPECT_EQ(deeds(600), "take ");
  EXPECT_FALSE(world.alive(loaf));
  const Value why = must(call("mind.explain", R"({"entity": "Ann"})"));
  EXPECT_EQ(kinds({.entity = ann}), "assumed assumed wanted planned began ");
  EXPECT_EQ(why["chain"].items().back()["because"], json("[1, 3]"));
  EXPECT_EQ(why["complete"], Value(true));
}

TEST_F(Minds, GiveUpOnWhatIsRefusedOrOutOfReachOrTakesTooLong) {
  put("Floor", {0, -0.5F, 0}, R"("Collider": {"half_extents": [3, 0.5, 3]}, "NavMesh": {})");
  folder.write("config/game.gameplay",
               data_file("gameplay", R"("currencies": [{"name": "gold"}])"));
  for (const auto& [action, setback] :
       {std::pair(
            R"("do": {"currency.spend": {"entity": "=self", "currency": "gold", "amount": 1}})",
            "refused"),
        std::pair(R"("at": [30, 0, 0])", "no_way"), std::pair(R"("seconds": 9)", "impatient")}) {
    const Entity one = thinker(
        format_text(R"("goals": [{{"name": "eat", "wants": ["fed"], "patience": 2, "retry": 9}}],
        "motives": [{{"name": "m", "goal": "eat", "strength": 1}}], "actions": [{{"name": "a", "gives": ["fed"], {}}}])",
                    action));
    must(set(one, R"({"Purse": {}})"));
    EXPECT_EQ(deeds(130), "");
    EXPECT_EQ(must(explain_mind(world, {.entity = one, .action = "eat"}))["chain"]
                  .items()
                  .back()["setback"],
              Value(setback));
    world.despawn(one);
  }
}

TEST_F(Minds, KeepTheReasonsForWhatTheyHoldAsTheirTraceFills) {
  const Entity ann = thinker(shepherd);
  put("Rex", {0, 0, -4});
  signal(R"("fact": "bit", "subject": "Rex")");
  const Entity dolly = thing("Dolly", {}, "sheep");
  for (int round = 0; round < 400; ++round) {
    move(dolly, {0, 0, round % 2 == 0 ? -9.0F : 30.0F});
    step();
  }
  EXPECT_EQ(kinds({.entity = ann, .about = find("Rex")}), "witnessed felt ");
  EXPECT_TRUE(
      fails(explain_mind(world, {.entity = ann, .step = 20}), "nothing_to_explain", {"Rewind"}));
}

TEST_F(Minds, ThinkAlikeOnAnyThreadsAndAfterForksAndSaves) {
  const std::string path =
      write_file("mind", R"-("needs": [{"name": "talk", "rate": 1}], "senses": {"attention": 3},
      "goals": [{"name": "chat", "wants": ["met"], "rest": 0.5}],
      "appraisals": [{"name": "ow", "fact": "bit", "goal": "chat", "helps": -0.2}],
      "motives": [{"name": "m", "goal": "chat", "about": "sheep", "strength": "need('talk') * trust(target)"}],
      "actions": [{"name": "nip", "gives": ["met"], "at": "target", "within": 1.5, "relieves": [{"need": "talk"}], "do": [
        {"if": "chance(0.2)", "then": {"mind.signal": {"fact": "bit", "subject": "=self", "object": "=target"}}},
        {"mind.tell": {"entity": "=self", "within": 2}}]}])-");
  for (int number = 0; number < 70; ++number) {
    const int row = number / 10;
    put("Sheep", {static_cast<float>(number % 10) * 3, 0, static_cast<float>(row) * 3},
        format_text(
            R"("NavAgent": {{}}, "Noticeable": {{"shows": {{"sheep": true}}}}, "Mind": {{"source": "{}"}})",
            path));
  }
  wall({9, 0, 7});
  World threaded(world.snapshot());
  const auto more = std::make_shared<Services>(*services);
  more->provide(std::make_shared<Scheduler>(3));
  threaded.set_services(more);
  EXPECT_TRUE(deeds(120).contains("nip nip nip"));
  EXPECT_TRUE(goes_on_alike(20));
  for (int tick = 0; tick < 140; ++tick) {
    must(threaded.step());
  }
  EXPECT_EQ(threaded.hash(), world.hash());
}

}  // namespace
}  // namespace orrery::test
