#include <tests/sim/input/player.hpp>

namespace orrery::test {
namespace {

struct Devices : Player {
  Devices() {
    use(R"("players": 2, "actions": [
      {"name": "jump", "bindings": [{"control": "key:space"}, {"control": "key:enter", "player": 2},
                                    {"control": "pad:south"}, {"control": "touch:press", "area": [0.5, 0, 1, 1]}]},
      {"name": "fire", "bindings": [{"control": "pad:right_trigger"}]},
      {"name": "next", "bindings": [{"control": "mouse:wheel_up"}]},
      {"name": "save", "bindings": [{"control": "key:left_ctrl+key:s"}]},
      {"name": "move", "type": "vector", "bindings": [
        {"control": "key:s", "scale": [0, -1]}, {"control": "pad:left_stick", "dead_zone": 0.2},
        {"control": "touch:stick", "area": [0, 0, 0.5, 1], "dead_zone": 0}]},
      {"name": "look", "type": "axis", "bindings": [{"control": "mouse:x"}]},
      {"name": "pan", "type": "axis", "bindings": [{"control": "mouse:right+mouse:x"}]}])");
  }

  void touch(std::uint64_t finger, Vec2 at, bool down = true) {
    mapper.add({"touch:press", down ? 1.0F : 0.0F, 0, finger, at, at * 1000});
  }
};

TEST_F(Devices, AStickHasARoundDeadZoneAndKeepsItsDirection) {
  set(gamepad_plug, 1, 7);
  set("pad:left_x", 0.12F, 7);
  set("pad:left_y", -0.15F, 7);
  EXPECT_FALSE(tick("move").held());
  set("pad:left_x", 0.36F, 7);
  set("pad:left_y", -0.48F, 7);
  EXPECT_LT(length(tick("move").value - Vec2{0.3F, -0.4F}), 1e-6);
  set("pad:left_x", 1, 7);
  set("pad:left_y", 1, 7);
  EXPECT_FLOAT_EQ(length(tick("move").value), 1);
}

TEST_F(Devices, ATriggerThatTremblesPressesOnceAndAQuickPullIsNotMissed) {
  set(gamepad_plug, 1, 7);
  for (const float pull : {0.3F, 0.56F, 0.47F, 0.56F, 0.47F}) {
    set("pad:right_trigger", pull, 7);
  }
  EXPECT_EQ(letters("fire", 3), "phh");
  for (const float pull : {0.1F, 0.9F, 0.1F}) {
    set("pad:right_trigger", pull, 7);
  }
  EXPECT_EQ(letters("fire", 4), "rpr.");
}

TEST_F(Devices, GamepadsGoToPlayersInOrderAndUnpluggingMovesNobodyElses) {
  set(gamepad_plug, 1, 7);
  set(gamepad_plug, 1, 8);
  set("pad:south", 1, 8);
  set("pad:left_x", 1, 7);
  Input input = tick();
  EXPECT_TRUE(input.state("jump", 2).pressed && !input.state("jump", 1).held());
  EXPECT_TRUE(input.player(1).has_gamepad && input.state("move", 1).held());

  set(gamepad_plug, 0, 7);
  input = tick();
  EXPECT_TRUE(input.state("move", 1).released && !input.player(1).has_gamepad);
  EXPECT_TRUE(input.state("jump", 2).held());
  set(gamepad_plug, 1, 9);
  tick();
  EXPECT_EQ(mapper.gamepads_of(1), std::vector<std::uint64_t>{9});
}

TEST_F(Devices, TwoPlayersShareAKeyboard) {
  tap("key:enter");
  const Input input = tick();
  EXPECT_TRUE(input.state("jump", 2).pressed && !input.state("jump", 1).held());
  EXPECT_TRUE(
      fails(call("input.set", R"({"action": "jump", "value": 1, "player": 3})"), "unknown_player"));
}

TEST_F(Devices, AChordWinsOverItsPartsUntilTheyAreLetGo) {
  set("key:left_ctrl", 1);
  set("key:s", 1);
  Input input = tick();
  EXPECT_TRUE(input.state("save").pressed && !input.state("move").held());
  set("key:left_ctrl", 0);
  input = tick();
  EXPECT_TRUE(input.state("save").released && !input.state("move").held());
  set("key:s", 0);
  set("key:s", 1);
  EXPECT_EQ(letters("move", 2), ".p");

  set("mouse:right", 1);
  set("mouse:x", 5);
  input = tick();
  EXPECT_TRUE(input.state("pan").value.x == 5 && !input.state("look").held());
  set("mouse:right", 0);
  set("mouse:x", 3);
  EXPECT_EQ(tick("look").value.x, 3);
}

TEST_F(Devices, EachNotchOfTheWheelIsAPress) {
  for (const float turn : {0.5F, 0.5F, 1.0F, 0.25F}) {
    set("mouse:wheel", turn);
  }
  EXPECT_EQ(letters("next", 6), "prpr..");
}

TEST_F(Devices, TwoThumbsWorkTwoControls) {
  touch(1, {0.2F, 0.8F});
  touch(1, {0.24F, 0.8F});
  touch(2, {0.9F, 0.8F});
  touch(2, {0.9F, 0.8F}, false);
  const Input input = tick();
  EXPECT_NEAR(input.state("move").value.x, 0.5, 1e-4);
  EXPECT_TRUE(input.state("jump").pressed);
  // A finger keeps its control when it leaves the area.
  touch(1, {0.7F, 0.8F});
  EXPECT_EQ(letters("jump", 2), "r.");
  EXPECT_EQ(tick("move").value, (Vec2{1, 0}));
}

TEST_F(Devices, EachEventGoesToTheTickOfItsTime) {
  mapper.add({"mouse:x", 2, 10.001});
  mapper.add({"key:space", 1, 10.02});
  mapper.add({"mouse:x", 3, 10.03});
  Input input = tick(10.016);
  EXPECT_TRUE(input.state("look").value.x == 2 && !input.state("jump").held());
  input = tick(10.033);
  EXPECT_TRUE(input.state("look").value.x == 3 && input.state("jump").pressed);
}

TEST_F(Devices, TapsDuringAPauseAreDroppedAndReleasesAreNot) {
  set("key:s", 1);
  tick();
  tap("key:space");
  set("key:s", 0);
  set("mouse:x", 50);
  mapper.skip_events();
  const Input input = tick();
  EXPECT_TRUE(input.state("move").released);
  EXPECT_FALSE(input.state("jump").pressed || input.state("look").held());
}

}  // namespace
}  // namespace orrery::test
