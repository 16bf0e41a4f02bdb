#include <orrery/world/pose/keys.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/animation/fixture.hpp>

namespace orrery::test {
namespace {

using Clips = Animated;

TEST(Keys, StepLinearAndCubicFollowGltf) {
  NodeTrack track{.times = {1, 3}, .values = {0, 0, 0, 4, 0, 0}};
  EXPECT_EQ(pose::sample_vector(track, 0).x, 0);
  EXPECT_EQ(pose::sample_vector(track, 1.5F).x, 1);
  EXPECT_EQ(pose::sample_vector(track, 9).x, 4);
  track.interpolation = Interpolation::step;
  EXPECT_EQ(pose::sample_vector(track, 2.9F).x, 0);
  EXPECT_EQ(pose::sample_vector(track, 3).x, 4);
  // With these slopes it is the square of the time since the first key.
  track.interpolation = Interpolation::cubic;
  track.values = {9, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0, 9, 0, 0};
  EXPECT_FLOAT_EQ(pose::sample_vector(track, 2.5F).x, 2.25F);
}

TEST(Keys, ATurnGoesAtASteadyRate) {
  for (const float whole : {0.05F, 0.6F, 3.0F}) {
    const NodeTrack track = turning("", 0, {0, 1, 0}, whole).tracks[0];
    const Quat turn = pose::sample_rotation(track, 0.2F);
    EXPECT_NEAR(2 * math::atan2(turn.y, turn.w), 0.2F * whole, 2e-5F);
  }
}

TEST_F(Clips, ALoopRepeatsAndBareJointsAreNoEntities) {
  must(try_arm(R"("clip": "East", "start": 0.25)"));
  EXPECT_EQ(children_of(world, arm).size(), 1U);
  EXPECT_TRUE(is_at(joint("Root"), {1.5F, 0, 0}));
  EXPECT_EQ(hear(75), "");
  EXPECT_TRUE(is_at(joint("Hand"), {3, 2, 0}));
}

TEST_F(Clips, OneThatDoesNotLoopEndsOnceAndHolds) {
  must(try_arm(R"("clip": "Bend", "loop": false)"));
  EXPECT_EQ(hear(59), "");
  EXPECT_EQ(hear(1), "<Bend>");
  EXPECT_EQ(hear(100), "");
  EXPECT_TRUE(is_at(joint("Hand"), {1, 1, 0}));
}

TEST_F(Clips, AChangeCrossFades) {
  must(try_arm(R"("clip": "Still", "fade": 0.5)"));
  step();
  must(set(arm, R"({"Animator": {"clip": "Up"}})"));
  step(15);
  EXPECT_TRUE(is_at(joint("Root"), {0, 0.5F, 0}));
  // A fade that is cut short goes on from where it was.
  must(ask("animation.play", R"("name": "Still", "fade": 1)"));
  EXPECT_TRUE(is_at(joint("Root"), {0, 0.5F, 0}));
  step(60);
  EXPECT_TRUE(is_at(joint("Root"), {}));
  EXPECT_EQ(world.get<AnimatorProgress>(arm)->motions.size(), 1U);
}

TEST_F(Clips, RigidNodesAndMorphWeightsAreWrittenToTheirEntities) {
  must(try_arm(R"("clip": "Lean")"));
  step(30);
  EXPECT_FLOAT_EQ(world.get<MorphWeights>(find("Sleeve"))->weights[0], 0.5F);
  must(set(arm, R"({"Model": {"source": "rigid.glb"}})"));
  must(ask("animation.play", R"("name": "Bend", "fade": 0)"));
  step(30);
  EXPECT_TRUE(is_at(origin(find("Hand")), {0.7071F, 1.7071F, 0}));
}

TEST_F(Clips, PauseStopsThemAndTimeScaleStretchesThem) {
  must(try_arm(R"("clip": "East")"));
  must(call("time.set", R"({"scale": 0.5})"));
  step(60);
  must(call("time.set", R"({"paused": true})"));
  step(10);
  EXPECT_TRUE(is_at(joint("Root"), {3, 0, 0}));
}

TEST_F(Clips, AFileDrivesAnyField) {
  folder.write("glow.clip", R"({"kind": "clip", "version": 1, "seconds": 2, "tracks": [
    {"entity": "Bulb", "field": "PointLight.intensity", "keys": [{"value": 0}, {"time": 1, "value": 8}]},
    {"entity": "Bulb", "field": "PointLight.shadows", "keys": [{"value": false}, {"time": 0.5, "value": true}]},
    {"entity": "Bulb", "field": "PointLight.color.g", "interpolation": "cubic",
     "keys": [{"value": 0, "slope_out": -9}, {"time": 1, "value": 1}]},
    {"field": "Transform.position", "interpolation": "cubic",
     "keys": [{"value": [0, 0, 0]}, {"time": 1, "value": [0, 4, 0]}]},
    {"field": "Transform.rotation", "keys": [{"value": [0, 0, 0, 1]}, {"time": 1, "value": [0, -0.6, 0, -0.8]}]}]})");
  const Entity lamp = spawn(
      R"({"name": "Lamp", "components": {"Transform": {}, "Animator": {"source": "glow.clip"}}})");
  const Entity bulb =
      spawn(R"({"name": "Bulb", "parent": "Lamp", "components": {"PointLight": {}}})");
  step(15);
  EXPECT_FLOAT_EQ(world.get<PointLight>(bulb)->intensity, 2);
  EXPECT_FALSE(world.get<PointLight>(bulb)->shadows);
  EXPECT_FLOAT_EQ(world.get<PointLight>(bulb)->color.g, 0.25F) << "the curve is out of range";
  EXPECT_TRUE(is_at(origin(lamp), {0, 0.625F, 0}));
  EXPECT_NEAR(world.get<Transform>(lamp)->rotation.y, 0.156F, 0.01F);
  step(30);
  EXPECT_TRUE(world.get<PointLight>(bulb)->shadows);
  EXPECT_TRUE(warnings.empty());

  world.despawn(bulb);
  step(2);
  ASSERT_EQ(warnings.size(), 3U);
  EXPECT_TRUE(warnings[0].contains("'Bulb'")) << warnings[0];
  arm = lamp;
  EXPECT_EQ(must(ask("animation.inspect"))["problems"].items().size(), 3U);
}

TEST_F(Clips, AFileAddsJointKeysAndEventsToAModelsClip) {
  folder.write(
      "hop.clip",
      R"({"kind": "clip", "version": 1, "clip": "Bend", "events": [{"time": 0.5, "name": "a"}],
    "tracks": [{"joint": "Root", "field": "position", "keys": [{"value": [0, 0, 3]}]}]})");
  must(try_arm(R"("source": "hop.clip", "loop": false)"));
  EXPECT_EQ(hear(70), "a<hop>");
  EXPECT_TRUE(is_at(joint("Hand"), {1, 1, 3}));
}

TEST_F(Clips, WhatIsNotThereIsRefusedByName) {
  EXPECT_TRUE(fails(try_arm(R"("clip": "Bnd")"), "unknown_clip", {"arm.glb", "'Bend'"}));
  EXPECT_TRUE(fails(try_arm(R"("source": "tail.glb", "clip": "Bend")"), "wrong_skeleton",
                    {"tail.glb", "'Tip'", "arm.glb"}));
  EXPECT_TRUE(fails(try_arm(R"("root_joint": "Rot")"), "unknown_joint", {"'Root'"}));
  EXPECT_TRUE(fails(try_arm(R"("parameters": {"speed": "fast"})"), "wrong_type"));
  folder.write("a.clip", R"({"kind": "clip", "version": 1, "tracks": [
    {"field": "Transform.position", "keys": [{"value": [0, 0, 0]}, {"time": 1, "value": 3}]}]})");
  EXPECT_TRUE(
      fails(try_arm(R"("source": "a.clip")"), "wrong_type", {"a.clip", "Transform.position"}));

  must(try_arm(R"("source": "tail.glb", "clip": "Swing")"));
  EXPECT_TRUE(fails(set(arm, R"({"Animator": {"clip": "Bend"}})"), "wrong_skeleton"));
  EXPECT_EQ(world.get<Animator>(arm)->clip, "Swing");
  EXPECT_TRUE(fails(ask("animation.play", R"("name": "Swng")"), "unknown_clip", {"'Swing'"}));
}

}  // namespace
}  // namespace orrery::test
