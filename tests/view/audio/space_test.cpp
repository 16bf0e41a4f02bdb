#include <tests/view/audio/booth.hpp>

namespace orrery::test {
namespace {

using Space = Booth;

/// From -1, all on the left, to 1.
double balance(const Take& take) {
  return (take.level(Take::right) - take.level(Take::left)) /
         (take.level(Take::right) + take.level(Take::left));
}

TEST_F(Space, ASoundIsOnTheSideThatItIsOn) {
  const Entity ear = spawn(R"({"components": {"AudioListener": {}}})");
  const Entity bell = source("", {-3, 0, 0});
  EXPECT_LT(balance(settled()), -0.8);
  move(bell, {0, 0, -3});
  EXPECT_NEAR(balance(settled()), 0, 0.01);
  move(bell, {3, 0, 0});
  EXPECT_GT(balance(settled()), 0.8);
  must(set(ear, R"({"Transform": {"rotation": [0, 1, 0, 0]}})"));
  EXPECT_LT(balance(settled()), -0.8);

  spawn(R"({"components": {"Camera": {}}})");
  must(set(ear, R"({"AudioListener": {"turns_with_camera": true}})"));
  EXPECT_GT(balance(settled()), 0.8);
}

TEST_F(Space, TwiceAsFarIsHalfAsLoudAndBeyondFarIsSilent) {
  const Entity bell = source(R"("near": 4, "far": 40)");
  const auto level_at = [&](float distance) {
    move(bell, {0, 0, -distance});
    return settled().level();
  };
  const double full = level_at(4);
  EXPECT_GT(full, 0.08);
  EXPECT_NEAR(level_at(2) / full, 1, 0.02);
  EXPECT_NEAR(level_at(8) / full, 0.5, 0.01);
  EXPECT_NEAR(level_at(16) / full, 0.25, 0.01);
  EXPECT_LT(level_at(39.5F) / full, 0.01);
  EXPECT_LT(level_at(41), 1e-6);
  EXPECT_NEAR(level_at(4) / full, 1, 0.01);
}

TEST_F(Space, TheNearestListenerHears) {
  spawn(R"({"components": {"AudioListener": {}}})");
  spawn(R"({"components": {"AudioListener": {}, "Transform": {"position": [100, 0, 0]}}})");
  const Entity bell = source("", {3, 0, 0});
  const Take first = settled();
  move(bell, {97, 0, 0});
  const Take second = settled();
  EXPECT_NEAR(second.level() / first.level(), 1, 0.01);
  EXPECT_NEAR(balance(second), -balance(first), 0.01);
}

TEST_F(Space, In2DDepthIsNothingAndTheScreenPansEvenly) {
  spawn(R"({"components": {"Camera": {"projection": "orthographic", "height": 18},
                           "Transform": {"position": [100, 0, 500]}}})");
  const Entity bell = source("");
  const auto at = [&](float x) {
    move(bell, {100 + x, 0, 0});
    return settled();
  };
  EXPECT_GT(at(0).level(), 0.08);
  EXPECT_NEAR(at(10).level() / at(0).level(), 1, 0.15);
  EXPECT_NEAR(balance(at(0)), 0, 0.01);
  EXPECT_NEAR(balance(at(1)), 0.05, 0.04);
  EXPECT_NEAR(balance(at(-8)), -0.4, 0.15);
  EXPECT_GT(balance(at(16)), 0.65);
  EXPECT_LT(at(40).level() / at(0).level(), 0.15);
}

TEST_F(Space, WhatComesIsHigherAndWhatGoesIsLower) {
  const Entity siren = source(R"("doppler": 1, "near": 100, "far": 1000)", {0, 0, -80});
  const auto frequency_at = [&](float speed) {
    Take take;
    for (int i = 0; i < 40; ++i) {
      world.edit<Transform>(siren)->position.z += speed / 60;
      const Take next = record(1);
      take.samples.append_range(std::span(next.samples).first(i < 10 ? 0 : next.samples.size()));
    }
    return take.frequency();
  };
  EXPECT_NEAR(frequency_at(34.3F), 480 / 0.9, 1);
  EXPECT_NEAR(frequency_at(-34.3F), 480 / 1.1, 1);
  EXPECT_NEAR(frequency_at(0), 480, 1);
  move(siren, {0, 0, -30});
  EXPECT_NEAR(record(4).frequency(), 480, 1) << "a leap is no movement";
  must(set(siren, R"({"AudioSource": {"doppler": 0}})"));
  EXPECT_NEAR(frequency_at(34.3F), 480, 1);
}

TEST_F(Space, ABodyInTheWayTakesMostFromHighNotes) {
  source(R"("occlusion": 1)", {0, 0, -3});
  source(R"("occlusion": 1, "sound": "high.wav")", {0, 0, -3});
  const Take open = settled();
  obstacles = 1;
  record(30);
  const Take behind = record(12);
  EXPECT_NEAR(behind.tone(480) / open.tone(480), 0.5, 0.03);
  EXPECT_LT(behind.tone(9600) / open.tone(9600), 0.08);
}

TEST_F(Space, ASoundRingsOnInsideAZoneAlone) {
  const Entity cave = spawn(R"({"components": {"ReverbZone": {"decay": 2, "wet": 1}}})");
  const auto tail = [&](const char* parameters) {
    record(300);
    cue(parameters);
    record(20);
    return record(12).level();
  };
  const char* spatial = R"({"sound": "blip.wav", "position": [0, 0, -2]})";
  const double inside = tail(spatial);
  EXPECT_GT(inside, 0.003);
  EXPECT_LT(tail(R"({"sound": "blip.wav"})"), 1e-5);
  move(cave, {5.5F, 0, 0});
  EXPECT_NEAR(tail(spatial) / inside, 0.5, 0.05);
  move(cave, {7, 0, 0});
  EXPECT_LT(tail(spatial), 1e-5);
}

}  // namespace
}  // namespace orrery::test
