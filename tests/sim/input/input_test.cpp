#include <tests/sim/input/player.hpp>

namespace orrery::test {
namespace {

struct Keys : Player {
  std::string jumps(int ticks) { return letters("jump", ticks); }

  Keys() {
    use(R"("actions": [
      {"name": "jump", "bindings": [{"control": "key:space"}, {"control": "mouse:left"}]},
      {"name": "steer", "type": "axis", "bindings": [{"control": "key:a", "scale": [-1, 0]}, {"control": "key:d"}]},
      {"name": "move", "type": "vector", "bindings": [{"control": "key:w", "scale": [0, 1]}, {"control": "key:d"}]},
      {"name": "look", "type": "vector", "bindings": [
        {"control": "mouse:x", "scale": [0.5, 0]}, {"control": "mouse:y", "scale": [0, -0.5]}]}])");
  }
};

TEST_F(Keys, ATapBetweenTwoTicksIsSeenOnce) {
  tap("key:space");
  EXPECT_EQ(jumps(3), "pr.");
}

TEST_F(Keys, TwoTapsBetweenTwoTicksAreBothSeen) {
  tap("key:space");
  tap("key:space");
  EXPECT_EQ(jumps(5), "prpr.");
}

TEST_F(Keys, TapsOfTwoControlsOfOneButtonAreBothSeen) {
  tap("key:space");
  tap("mouse:left");
  EXPECT_EQ(jumps(5), "prpr.");
}

TEST_F(Keys, APressBeforeSeveralTicksIsSeenOnce) {
  mapper.add({"key:space", 1});
  mapper.add({"key:space", 1});
  mapper.add({"key:q", 1});
  EXPECT_EQ(jumps(3), "phh");
  tap("mouse:left");
  EXPECT_EQ(jumps(3), "hhh");
}

TEST_F(Keys, ADiagonalIsNoFasterAndOppositesCancel) {
  mapper.add({"key:w", 1});
  mapper.add({"key:d", 1});
  const Vec2 diagonal = tick("move").value;
  EXPECT_FLOAT_EQ(length(diagonal), 1);
  EXPECT_EQ(diagonal.x, diagonal.y);
  mapper.add({"key:a", 1});
  EXPECT_FALSE(tick("steer").held());
}

TEST_F(Keys, MouseMovementsAddUpAndLastOneTick) {
  mapper.add({"mouse:x", 4});
  mapper.add({"mouse:x", 6});
  mapper.add({"mouse:y", 2});
  EXPECT_EQ(tick("look").value, (Vec2{5, -1}));
  EXPECT_EQ(tick("look").value, Vec2());
  EXPECT_TRUE(mapper.next_tick(world.resource<Input>()).empty());
}

TEST_F(Keys, ReleaseAllLetsGoWithoutLosingAPress) {
  mapper.add({"key:w", 1});
  mapper.add({"key:space", 1});
  mapper.release_all();
  EXPECT_EQ(jumps(3), "pr.");
  EXPECT_TRUE(world.resource<Input>().players.empty());
}

TEST_F(Keys, SetTakesWhatFitsTheActionsType) {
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

TEST_F(Keys, ATapByCommandIsPressedAndReleasedInOneTick) {
  must(call("input.set", R"({"action": "jump", "value": true})"));
  must(call("input.set", R"({"action": "jump", "value": false})"));
  const ActionState state = tick("jump");
  EXPECT_TRUE(state.pressed && state.released && !state.held());
  EXPECT_EQ(jumps(1), ".");
}

}  // namespace
}  // namespace orrery::test
