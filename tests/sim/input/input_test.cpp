#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/sim/input/input.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

Result<InputMap> parse_actions(const std::string& actions) {
  return parse_input_map(R"({"kind": "input", "version": 1, "actions": [)" + actions + "]}");
}

TEST(InputMap, MistakesAreNamed) {
  const auto misspelt = parse_actions(
      "\n"
      R"({"name": "jump", "bindings": [{"control": "key:spce"}]})");
  ASSERT_TRUE(fails(misspelt, "unknown_control", {"'key:space'"}));
  EXPECT_EQ(misspelt.error().line, 2);
  EXPECT_TRUE(fails(parse_actions(R"({"name": "a"}, {"name": "a"})"), "duplicate_name", {"'a'"}));
  EXPECT_TRUE(
      fails(parse_actions(R"({"name": "a", "type": "vectr"})"), "unknown_value", {"vector"}));
  EXPECT_TRUE(fails(parse_actions("{}"), "missing_field", {"name"}));
  EXPECT_TRUE(fails(parse_input_map(R"({"kind": "scene", "version": 1})"), "wrong_kind"));
}

struct Player : Game {
  Player() : Game({register_input}) { services->provide(std::make_shared<InputMap>(map)); }

  void tap(std::string_view control) {
    mapper.add({control, 1});
    mapper.add({control, 0});
  }

  /// Runs a tick, and returns the action as that tick saw it.
  ActionState tick(std::string_view action) {
    for (const Value& parameters : mapper.next_tick()) {
      must(call("input.set", parameters));
    }
    ActionState state = world.resource<Input>().state(action);
    step();
    return state;
  }

  /// A letter for each tick: pressed, held, released, or a dot.
  std::string jumps(int ticks) {
    std::string letters;
    for (int i = 0; i < ticks; ++i) {
      const ActionState state = tick("jump");
      letters += state.pressed ? 'p' : state.held() ? 'h' : state.released ? 'r' : '.';
    }
    return letters;
  }

  InputMap map = must(parse_actions(R"(
      {"name": "jump", "bindings": [{"control": "key:space"}, {"control": "mouse:left"}]},
      {"name": "steer", "type": "axis", "bindings": [{"control": "key:a", "scale": [-1, 0]}, {"control": "key:d"}]},
      {"name": "move", "type": "vector", "bindings": [{"control": "key:w", "scale": [0, 1]}, {"control": "key:d"}]},
      {"name": "look", "type": "vector", "bindings": [
        {"control": "mouse:x", "scale": [0.5, 0]}, {"control": "mouse:y", "scale": [0, -0.5]}]})"));
  ActionMapper mapper{map};
};

TEST_F(Player, ATapBetweenTwoTicksIsSeenOnce) {
  tap("key:space");
  EXPECT_EQ(jumps(3), "pr.");
}

TEST_F(Player, TwoTapsBetweenTwoTicksAreBothSeen) {
  tap("key:space");
  tap("key:space");
  EXPECT_EQ(jumps(5), "prpr.");
}

TEST_F(Player, TapsOfTwoControlsOfOneButtonAreBothSeen) {
  tap("key:space");
  tap("mouse:left");
  EXPECT_EQ(jumps(5), "prpr.");
}

TEST_F(Player, APressBeforeSeveralTicksIsSeenOnce) {
  mapper.add({"key:space", 1});
  mapper.add({"key:space", 1});
  mapper.add({"key:q", 1});
  EXPECT_EQ(jumps(3), "phh");
  tap("mouse:left");
  EXPECT_EQ(jumps(3), "hhh");
}

TEST_F(Player, ADiagonalIsNoFasterAndOppositesCancel) {
  mapper.add({"key:w", 1});
  mapper.add({"key:d", 1});
  const Vec2 diagonal = tick("move").value;
  EXPECT_FLOAT_EQ(length(diagonal), 1);
  EXPECT_EQ(diagonal.x, diagonal.y);
  mapper.add({"key:a", 1});
  EXPECT_FALSE(tick("steer").held());
}

TEST_F(Player, MouseMovementsAddUpAndLastOneTick) {
  mapper.add({"mouse:x", 4});
  mapper.add({"mouse:x", 6});
  mapper.add({"mouse:y", 2});
  EXPECT_EQ(tick("look").value, (Vec2{5, -1}));
  EXPECT_EQ(tick("look").value, Vec2());
  EXPECT_TRUE(mapper.next_tick().empty());
}

TEST_F(Player, ReleaseAllLetsGoWithoutLosingAPress) {
  mapper.add({"key:w", 1});
  mapper.add({"key:space", 1});
  mapper.release_all();
  EXPECT_EQ(jumps(3), "pr.");
  EXPECT_TRUE(world.resource<Input>().active.empty());
}

TEST_F(Player, SetTakesWhatFitsTheActionsType) {
  EXPECT_EQ(must(call("input.set", R"({"action": "jump", "value": 0.3})"))["value"], Value(1.0));
  EXPECT_EQ(must(call("input.set", R"({"action": "steer", "value": true})"))["value"], Value(1.0));
  must(call("input.set", R"({"action": "move", "value": [0.5, 1]})"));
  step(3);
  EXPECT_EQ(tick("move").value, (Vec2{0.5F, 1}));
  must(call("input.set", R"({"action": "move", "value": 0})"));
  EXPECT_TRUE(tick("move").released);

  const std::uint64_t before = world.hash();
  EXPECT_TRUE(
      fails(call("input.set", R"({"action": "move", "value": 1})"), "wrong_type", {"[x, y]"}));
  EXPECT_TRUE(fails(call("input.set", R"({"action": "jump", "value": [1, 0]})"), "wrong_type"));
  EXPECT_TRUE(fails(call("input.set", R"({"action": "steer", "value": 1e300})"), "wrong_type"));
  EXPECT_TRUE(
      fails(call("input.set", R"({"action": "jmp", "value": 1})"), "unknown_action", {"'jump'"}));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(Player, ATapByCommandIsPressedAndReleasedInOneTick) {
  must(call("input.set", R"({"action": "jump", "value": true})"));
  must(call("input.set", R"({"action": "jump", "value": false})"));
  const ActionState state = tick("jump");
  EXPECT_TRUE(state.pressed && state.released && !state.held());
  EXPECT_EQ(jumps(1), ".");
}

}  // namespace
}  // namespace orrery::test
