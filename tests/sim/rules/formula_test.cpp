#include <tests/support/playing.hpp>

namespace orrery::test {
namespace {

class Formulas : public Playing {
 public:
  Formulas() {
    crate = put("Crate", {3, 0, 4}, R"("RigidBody": {"mass": 0.3}, "Collider": {})");
    put("Lamp", {0, 0, 9}, R"("PointLight": {})");
    put("Candle", {0, 0, 2}, R"("PointLight": {"intensity": 1})");
  }

  Entity crate;
};

TEST_F(Formulas, GiveWhatArithmeticAndLogicSay) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 + 2 * 3 - 4 / 8", "6.5"},
      {"-2 * -(1 + 2)", "6"},
      {"10 - 3 - 2", "5"},
      {"-7 % 3", "2"},
      {"1 < 2 and 2 <= 2 and 3 > 2 and 3 >= 4", "false"},
      {"not 1 == 2 or false", "true"},
      {"nothing or 0 or 'last'", R"("last")"},
      {"if(2 in [1, 2], 'yes', 'no')", R"("yes")"},
      {"[1, 2, 3] * 2 + [0, 0, 1] / 2", "[2.0, 4.0, 6.5]"},
      {"[4, 5, 6].y + ['a', 7][1]", "12"},
      {"'n=' + 3 + ', ' + 0.1 * 3 + \" it's\"", R"("n=3, 0.3 it's")"},
      {"clamp(pow(2, 10), 0, 100) + floor(-0.5) + min(3, 2)", "101"},
      {"sum(filter([1, 2, 3, 4], it > 1), it * it)", "29"},
      {"best([[0, 1], [5, 0]], sum(it, it))[0]", "5"},
      {"sum([1, 2, 3], it) + count([7, 8, 9])", "9"},
      {"1e3 + 0.5", "1000.5"}};
  for (const auto& [formula, value] : cases) {
    EXPECT_EQ(eval(formula), json(value)) << formula;
  }
}

TEST_F(Formulas, ReadTheWorld) {
  EXPECT_EQ(eval("distance(self, [0, 0, 0])", crate), Value(5));
  EXPECT_EQ(eval("self.RigidBody.mass == 0.3 and self.RigidBody.mass <= 0.3 and not "
                 "self.RigidBody.mass > 0.3",
                 crate),
            Value(true));
  EXPECT_EQ(
      eval("self.RigidBody.motion + ' ' + self.name + ' ' + self.Transform.rotation.w", crate),
      Value("dynamic Crate 1"));
  EXPECT_EQ(eval("nearest(all('PointLight')).name", crate), Value("Candle"));
  EXPECT_EQ(eval("best(all('PointLight'), it.PointLight.intensity).name"), Value("Lamp"));
  EXPECT_EQ(eval("count(within([0, 0, 0], 5, 'Transform'))"), Value(2));
  EXPECT_EQ(eval("[self.RigidBody, entity('Lamp').RigidBody]", crate), json("[true, false]"));
}

TEST_F(Formulas, GiveNothingForWhatIsNotThere) {
  for (const char* formula :
       {"1 / 0", "sqrt(-1)", "find('Ghost').position.x + 1", "entity('Lamp').RigidBody.mass",
        "distance(find('Ghost'), [0, 0, 0])", "[1, 2][5]", "[1, 0, 0] / 0", "pick([])"}) {
    EXPECT_EQ(eval(formula), Value()) << formula;
  }
  EXPECT_EQ(eval("find('Ghost').position.x < 1 or find('Ghost').position.x >= 1"), Value(false));
}

TEST_F(Formulas, RefuseWhatCouldNeverBeRight) {
  EXPECT_TRUE(fails(try_eval("self.RigidBdy.mass"), "unknown_component", {"RigidBody"}));
  EXPECT_TRUE(fails(try_eval("self.RigidBody.mas"), "unknown_field", {"'mass'"}));
  EXPECT_TRUE(fails(try_eval("self.positon"), "unknown_field", {"'position'"}));
  EXPECT_TRUE(
      fails(try_eval("self.RigidBody.motion == 'dynamik'"), "unknown_value", {"'dynamic'"}));
  EXPECT_TRUE(fails(try_eval("distanse(self, self)"), "unknown_name", {"'distance'"}));
  EXPECT_TRUE(fails(try_eval("slef"), "unknown_name", {"'self'"}));
  EXPECT_TRUE(fails(try_eval("all('Lihgt')"), "unknown_component"));
  EXPECT_TRUE(fails(try_eval("pressed('jump')"), "unknown_name", {"config/input.json"}));
  EXPECT_TRUE(fails(try_eval("entity('Crat')"), "unknown_entity", {"'Crate'"}));
  EXPECT_TRUE(fails(try_eval("mood()"), "unknown_name", {"mind"}));
  EXPECT_TRUE(fails(try_eval("self + 1"), "wrong_type", {"position"}));
  EXPECT_TRUE(fails(try_eval("self == 'Crate'"), "wrong_type", {"entity("}));
  EXPECT_TRUE(fails(try_eval("1 < 2 < 3"), "wrong_type"));
  EXPECT_TRUE(fails(try_eval("abs('a')"), "wrong_type"));
  EXPECT_TRUE(fails(try_eval("abs(1, 2)"), "invalid_formula", {"abs(number)"}));
  EXPECT_TRUE(fails(try_eval("1 = 1"), "invalid_formula", {"=="}));
  EXPECT_TRUE(fails(try_eval("true && true"), "invalid_formula", {"'and'"}));
  for (const char* broken : {"", "1 +", "(1", "'a", "[1,", "self.", "1 2", "if(1)", "1e999", "é"}) {
    EXPECT_TRUE(fails(try_eval(broken), "invalid_formula")) << broken;
  }
  EXPECT_TRUE(fails(try_eval(std::string(100, '(') + "1" + std::string(100, ')')), "too_deep"));
  EXPECT_TRUE(fails(try_eval(std::string(3000, '1')), "too_large"));
}

TEST_F(Formulas, AreNeverUpsetByRandomText) {
  constexpr std::string_view pieces[] = {
      "self",      ".",     "position", "Transform", "(",     ")",        "[",
      "]",         ",",     "1",        "0",         "'a'",   "+",        "-",
      "*",         "/",     "%",        " in ",      " or ",  "not ",     "==",
      "<",         "it",    "if(",      "filter(",   "best(", "sum(",     "all('Transform')",
      "[1, 2, 3]", "pick(", "around(",  "nothing",   "x",     "nearest(", "1e30"};
  Random random{13};
  int compiled = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string text;
    for (std::uint64_t count = 1 + random.below(7); count > 0; --count) {
      text += pieces[random.below(std::size(pieces))];
    }
    const Result<Value> value = try_eval(text, crate);
    compiled += value ? 1 : 0;
    EXPECT_TRUE(value || !value.error().hint.empty()) << text;
  }
  EXPECT_GT(compiled, 200);
}

TEST_F(Formulas, DrawOnChanceWithoutChangingTheWorld) {
  const std::uint64_t before = world.hash();
  const double drawn = number("random(2, 3)");
  EXPECT_TRUE(drawn >= 2 && drawn < 3);
  EXPECT_EQ(number("random(2, 3)"), drawn);
  EXPECT_EQ(eval("random(0, 1) == random(0, 1)"), Value(false));
  EXPECT_EQ(world.hash(), before);
  step();
  EXPECT_NE(number("random(2, 3)"), drawn);
}

}  // namespace
}  // namespace orrery::test
