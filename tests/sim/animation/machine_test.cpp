#include <orrery/sim/physics/components.hpp>
#include <tests/sim/animation/fixture.hpp>

namespace orrery::test {
namespace {

using Machines = Animated;

constexpr std::string_view gaits = R"(
  "parameters": [{"name": "pace"}],
  "clips": [{"name": "East", "events": [{"name": "l"}, {"time": 0.3, "name": "r"}]},
            {"name": "North", "events": [{"name": "l"}, {"time": 1.4, "name": "r"}]}],
  "layers": [{"states": [
    {"name": "go", "x": "pace", "blend": [{"clip": "East"}, {"clip": "North", "x": 1}]},
    {"name": "east", "clip": "East"}]}])";

TEST_F(Machines, TransitionsWaitForTheirConditionsTriggersAndTimes) {
  must(try_controller(R"(
    "parameters": [{"name": "speed"}, {"name": "hit", "trigger": true}],
    "layers": [{"states": [{"name": "idle", "clip": "Still"}, {"name": "run", "clip": "East"},
                           {"name": "hurt", "clip": "Bend", "loop": false}],
      "transitions": [{"to": "hurt", "when": [{"parameter": "hit"}]},
                      {"from": "idle", "to": "run", "when": [{"parameter": "speed", "above": 1, "below": 9}]},
                      {"from": "hurt", "to": "idle"}]}])"));
  give("speed", 9);
  step();
  EXPECT_EQ(state(), "idle");
  give("speed", 2);
  step();
  EXPECT_EQ(state(), "run");
  give("speed", 0);
  must(ask("animation.set", R"("parameter": "hit")"));
  EXPECT_EQ(hear(60), "<hurt>");
  EXPECT_EQ(state(), "hurt");
  step(2);
  EXPECT_EQ(state(), "idle") << "the trigger is gone";
  EXPECT_TRUE(
      fails(ask("animation.set", R"("parameter": "sped")"), "unknown_parameter", {"'speed'"}));
}

TEST_F(Machines, ABlendSpaceKeepsItsClipsInStep) {
  must(try_controller(gaits));
  give("pace", 0.5);
  step(45);  // Half of a round of a second and a half.
  EXPECT_TRUE(is_at(joint("Root"), {1.5F, 0, -1.5F}));
  give("pace", 7);
  EXPECT_TRUE(is_at(joint("Root"), {0, 0, -3}));
}

TEST_F(Machines, APlaneOfClipsIsExactAtEachAndSmoothBetween) {
  must(try_controller(R"("parameters": [{"name": "x"}, {"name": "y", "smoothing": 0.1}],
    "layers": [{"states": [{"name": "go", "x": "x", "y": "y", "speed": 0, "blend": [
      {"clip": "Still"}, {"clip": "Up", "y": 1}, {"clip": "East", "x": 1}, {"clip": "North", "x": -1}]}]}])"));
  step();
  give("y", 1);
  step(6);
  EXPECT_GT(joint("Root").y, 0.4F);
  EXPECT_LT(joint("Root").y, 0.8F);
  step(120);
  EXPECT_EQ(joint("Root").y, 1);
  give("x", 0.5);
  give("y", 0.5);
  step(120);
  EXPECT_NEAR(joint("Root").y, 1.0F / 3, 1e-4F);
}

TEST_F(Machines, EventsComeOnceEachAcrossLoopsAtAnySpeed) {
  for (const int speed : {1, 7, 100}) {
    must(try_controller(gaits, format_text(R"("speed": {})", speed)));
    must(ask("animation.play", R"("name": "east", "fade": 0)"));
    std::string expected;
    for (int round = 0; round < 2 * speed; ++round) {
      expected += "lr";
    }
    EXPECT_EQ(hear(120), expected);
    world.despawn(arm);
  }
}

TEST_F(Machines, EventsComeOnceEachWhileABlendSwingsAndWhileItFades) {
  must(try_controller(gaits));
  std::string heard;
  for (int tick = 0; tick < 900; ++tick) {
    give("pace", tick % 7 < 3 ? 0.1 : 0.9);
    heard += hear(1);
  }
  EXPECT_GE(heard.size(), 18U);
  EXPECT_FALSE(heard.contains("ll") || heard.contains("rr")) << heard;
  must(ask("animation.play", R"("name": "east", "fade": 3)"));
  EXPECT_EQ(hear(180), "lrlrlr");
}

TEST_F(Machines, LayersAreMaskedWeightedAndAdded) {
  must(try_controller(R"("parameters": [{"name": "top", "value": 1}, {"name": "sway"}], "layers": [
    {"states": [{"name": "base", "clip": "Up"}]},
    {"mask": ["Elbow"], "states": [{"name": "outside", "clip": "Swing", "loop": false}]},
    {"mask": ["Shoulder", "-Hand"], "weight_parameter": "top",
     "states": [{"name": "bend", "clip": "Bend", "loop": false}]},
    {"mode": "add", "weight_parameter": "sway", "states": [{"name": "east", "clip": "East", "loop": false}]},
    {"mode": "add", "weight_parameter": "sway", "states": [{"name": "level", "clip": "Up"}]},
    {"mode": "add_to_rest", "weight_parameter": "sway", "states": [{"name": "lift", "clip": "Up"}]},
    {"states": [{"name": "nothing"}]}])"));
  step(60);
  EXPECT_TRUE(is_at(joint("Hand"), {1, 2, 0}));
  give("top", 0.5);
  give("sway", 0.5);
  EXPECT_TRUE(is_at(joint("Hand"), {3.7071F, 3.2071F, 0}));
}

TEST_F(Machines, AMontageRepeatsASectionUntilItIsSentOn) {
  must(try_controller(R"(
    "clips": [{"name": "East", "events": [{"time": 0.25, "name": "a"}, {"time": 0.5, "name": "b"}, {"time": 1, "name": "c"}]}],
    "layers": [{"states": [{"name": "base", "clip": "Up"}]}],
    "montages": [{"name": "cast", "fade_in": 0, "fade_out": 0.5, "sections": [
      {"clip": "East", "to": 0.5}, {"name": "hold", "clip": "East", "from": 0.5, "to": 0.75, "next": "hold"},
      {"name": "release", "clip": "East", "from": 0.75}]}])"));
  must(ask("animation.montage", R"("name": "cast")"));
  EXPECT_EQ(hear(75), "abbb");
  EXPECT_TRUE(is_at(joint("Root"), {3, 0, 0}));
  EXPECT_EQ(must(ask("animation.state"))["montage"], "cast");
  must(ask("animation.montage", R"("name": "cast", "section": "release")"));
  EXPECT_EQ(hear(30), "c<cast>");
  EXPECT_TRUE(is_at(joint("Root"), {3, 0.5F, 0}));
  step(15);
  EXPECT_EQ(world.get<AnimatorProgress>(arm)->motions.size(), 1U);

  must(ask("animation.montage", R"("name": "East")"));
  step(20);
  must(ask("animation.stop", R"("fade": 0)"));
  EXPECT_EQ(hear(60), "");
  EXPECT_TRUE(is_at(joint("Root"), {0, 1, 0}));
}

TEST_F(Machines, RootMotionMovesAndTurnsTheEntityAcrossLoops) {
  must(try_arm(R"("clip": "Wheel", "root_joint": "Root", "root_turns": true, "fade": 0)"));
  step(60);
  must(ask("animation.play", R"("name": "East")"));
  step(150);
  EXPECT_TRUE(is_at(origin(arm), {0, 0, -15}, 0.01F));
  EXPECT_TRUE(is_at(joint("Root"), origin(arm)));
}

TEST_F(Machines, RootMotionGoesThroughACharacterSoAWallStopsIt) {
  spawn(
      R"({"components": {"Transform": {"position": [0, -0.5, 0]}, "Collider": {"half_extents": [50, 0.5, 50]}}})");
  spawn(
      R"({"components": {"Transform": {"position": [8.5, 0, 0]}, "Collider": {"half_extents": [0.5, 5, 5]}}})");
  must(try_arm(R"("clip": "East", "root_joint": "Root")", R"("Character": {})"));
  step(60);
  EXPECT_NEAR(origin(arm).x, 6, 0.05F);
  step(60);
  EXPECT_NEAR(origin(arm).x, 8 - Character().radius, 0.05F);
}

TEST_F(Machines, AForkAndARestoreGoOnAlikeInMidFade) {
  must(try_controller(gaits, R"("root_joint": "Root")"));
  give("pace", 0.3);
  step(20);
  must(ask("animation.play", R"("name": "east", "fade": 2)"));
  must(ask("animation.montage", R"("name": "North")"));
  step(5);
  const Snapshot before = world.snapshot();
  const std::string heard = hear(100);
  const std::uint64_t hash = world.hash();
  World fork(before);
  for (int tick = 0; tick < 100; ++tick) {
    must(fork.step());
  }
  EXPECT_EQ(fork.hash(), hash);
  world.restore(before);
  EXPECT_EQ(hear(100), heard);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_FALSE(reload()["entities"].items().empty());
}

TEST_F(Machines, AFaultInAControllerNamesItsFileAndPlace) {
  EXPECT_TRUE(fails(try_controller(R"("layers": [{"states": [{"name": "a", "clip": "Est"}]}])"),
                    "unknown_clip", {"1.animator", "the state 'a'", "'East'"}));
  EXPECT_TRUE(
      fails(try_controller(
                R"("layers": [{"states": [{"name": "idle"}], "transitions": [{"to": "idel"}]}])"),
            "unknown_state", {"2.animator", "'idle'"}));
  EXPECT_TRUE(
      fails(try_controller(R"("layers": [{"mask": ["Elbo"]}])"), "unknown_joint", {"'Elbow'"}));
  EXPECT_TRUE(fails(try_controller(R"("layers": [{"states": [{"name": "a"}, {"name": "a"}]}])"),
                    "invalid_animator", {"two states"}));
  must(try_controller(R"("layers": [{"states": [{"name": "empty"}]}])"));
  step(3);
  EXPECT_TRUE(is_at(joint("Hand"), {0, 2, 0}));
}

}  // namespace
}  // namespace orrery::test
