#include <orrery/world/ecs/game_time.hpp>
#include <tests/view/audio/booth.hpp>

#include <cmath>

namespace orrery::test {
namespace {

using Playback = Booth;

constexpr double silent = 1e-6;

/// Long enough to be streamed. Each sample on the left tells its own place.
SoundAsset long_ramp(std::size_t frames) {
  SoundAsset sound{mixing_rate, 2, std::vector<std::int16_t>(2 * frames)};
  for (std::size_t i = 0; i < frames; ++i) {
    sound.samples[2 * i] = static_cast<std::int16_t>(i / 48 % 30'000);
  }
  return sound;
}

double seconds_into_ramp(const Take& take) {
  return take.samples[take.samples.size() - 2] * 32.768;
}

TEST_F(Playback, ACueStartsWithItsTickAndPlaysOnce) {
  EXPECT_EQ(record(3).level(), 0);
  cue(R"({"sound": "blip.wav", "volume": 0.5})");
  const Take take = record(6);
  EXPECT_NEAR(take.tone(480), 0.125, 0.002);
  EXPECT_NEAR(take.level(Take::left), take.level(Take::right), silent);
  EXPECT_LT(settled().level(), silent);
}

TEST_F(Playback, PitchChangesTheNoteAndTheLengthAtAnyRate) {
  add_sound("slow.wav", sine(480, 1, 22'050));
  cue(R"({"sound": "slow.wav", "pitch": 2})");
  EXPECT_NEAR(record(30).frequency(), 960, 1);
  EXPECT_LT(settled().level(), silent);
}

TEST_F(Playback, ALoopHasNoSeam) {
  source(R"("sound": "blip.wav", "spatial": false)");
  const Take take = record(300);
  const SoundAsset expected = sine(480, 5);
  double worst = 0;
  for (std::size_t i = 100; i < expected.samples.size(); ++i) {
    worst = std::max(worst, std::abs(take.samples[2 * i] - expected.samples[i] / 32768.0));
  }
  EXPECT_LT(worst, 1e-4);
}

TEST_F(Playback, AnotherSoundFadesInAsTheLastFadesOut) {
  const Entity music = source(R"("spatial": false, "fade": 1)");
  record(27);
  EXPECT_NEAR(record(6).tone(480), 0.125, 0.01);
  record(30);
  must(set(music, R"({"AudioSource": {"sound": "high.wav"}})"));
  record(12);
  const Take both = record(6);
  EXPECT_NEAR(both.tone(480), 0.1875, 0.01);
  EXPECT_NEAR(both.tone(9600), 0.0625, 0.01);
  record(60);
  world.despawn(music);
  EXPECT_GT(record(30).tone(9600), 0.15);
  record(30);
  EXPECT_LT(settled().level(), silent);
}

TEST_F(Playback, LongMusicIsReadOnlyAFewSecondsAhead) {
  SoundAsset hiss{mixing_rate, 2, std::vector<std::int16_t>(std::size_t{2} * 30 * mixing_rate)};
  for (std::uint32_t state = 1; std::int16_t& sample : hiss.samples) {
    state = state * 1'664'525 + 1'013'904'223;
    sample = static_cast<std::int16_t>(state >> 18);
  }
  add_sound("long.ogg", hiss);
  source(R"("sound": "long.ogg", "spatial": false)");
  record(1);
  bytes_read = 0;
  const Take take = record(600);
  const auto share =
      static_cast<double>(bytes_read) / static_cast<double>(cooked["long.ogg"].size());
  EXPECT_NEAR(share, 1.0 / 3, 0.03);
  for (std::size_t i = 0; i < take.samples.size(); i += 997) {
    ASSERT_NEAR(take.samples[i], hiss.samples[i + 1600] / 32768.0, 1e-4) << i;
  }
}

TEST_F(Playback, AStreamThatRanDryGoesOnFromWhereItWas) {
  add_sound("long.ogg", long_ramp(std::size_t{10} * mixing_rate));
  source(R"("sound": "long.ogg", "spatial": false)");
  record(1);
  Take stall{std::vector<float>(std::size_t{2} * 5 * mixing_rate)};
  player->render(stall.samples);
  EXPECT_EQ(seconds_into_ramp(stall), 0);
  EXPECT_NEAR(seconds_into_ramp(record(6)), 3.2, 0.2);
}

TEST_F(Playback, EffectsWaitWhileTheGameIsPausedAndMusicGoesOn) {
  source(R"("sound": "high.wav", "bus": "music", "spatial": false)");
  cue(R"({"sound": "low.wav"})");
  record(30);
  world.edit_resource<GameTime>().paused = true;
  const Take paused = settled(120);
  EXPECT_LT(paused.tone(480), 1e-4);
  EXPECT_NEAR(paused.tone(9600), 0.25, 0.01);
  world.edit_resource<GameTime>().paused = false;
  EXPECT_NEAR(settled(24).tone(480), 0.25, 0.01);
  record(3);
  EXPECT_LT(settled().tone(480), 1e-4);
}

TEST_F(Playback, WhatIsStoppedDuringAPauseDoesNotComeBackToFade) {
  const Entity engine = source(R"("fade": 1)");
  record(60);
  world.edit_resource<GameTime>().paused = true;
  world.despawn(engine);
  record(6);
  world.edit_resource<GameTime>().paused = false;
  EXPECT_LT(record(6).level(), silent);
}

TEST_F(Playback, TicksThatArePlayedAgainAreNotHeardAgain) {
  const Snapshot before = world.snapshot();
  const auto play = [&] {
    world.restore(before);
    record(2);
    cue(R"({"sound": "blip.wav"})");
    cue(R"({"sound": "blip.wav"})");
    source(R"("sound": "blip.wav", "loop": false, "spatial": false)");
  };
  play();
  EXPECT_NEAR(record(6).tone(480), 0.75, 0.01);
  record(6);
  play();
  EXPECT_LT(record(6).level(), silent);

  play();
  cue(R"({"sound": "blip.wav"})");
  EXPECT_NEAR(record(6).tone(480), 0.25, 0.01) << "what is new in them is heard";
  player->restart();
  play();
  EXPECT_NEAR(record(6).tone(480), 0.75, 0.01);
}

TEST_F(Playback, MusicRunsThroughARollbackAndAForkTakesItUp) {
  add_sound("long.ogg", long_ramp(std::size_t{10} * mixing_rate));
  source(R"("sound": "long.ogg", "spatial": false)");
  record(120);
  const Snapshot earlier = world.snapshot();
  record(30);
  world.restore(earlier);
  EXPECT_NEAR(seconds_into_ramp(record(30)), 3, 0.002);

  world.restore(earlier);
  player.emplace(AudioPlayer::Output::caller, files, log);
  EXPECT_NEAR(seconds_into_ramp(record(30)), 2.5, 0.02);
}

TEST_F(Playback, AMissingSoundBeepsIsLoggedOnceAndIsTakenUpWhenItComes) {
  source(R"("sound": "late.wav", "spatial": false)");
  EXPECT_GT(record(6).tone(880), 0.1);
  record(200);
  ASSERT_EQ(logged.size(), 1U);
  EXPECT_TRUE(logged[0].contains("late.wav") && logged[0].contains("a beep stands in"))
      << logged[0];

  add_sound("late.wav", sine(1200, 1));
  record(20);
  EXPECT_NEAR(record(12).tone(1200), 0.25, 0.01);
  cooked["late.wav"] = "damaged";
  ++stamps["late.wav"];
  record(20);
  EXPECT_NEAR(record(12).tone(1200), 0.25, 0.01);
  EXPECT_TRUE(logged.back().contains("the last good version stays"));
}

TEST_F(Playback, AStreamThatIsDamagedAsItPlaysGivesWayToTheBeep) {
  add_sound("long.ogg", long_ramp(std::size_t{10} * mixing_rate));
  source(R"("sound": "long.ogg", "spatial": false)");
  record(1);
  std::ranges::fill(cooked["long.ogg"], 'x');
  record(60);
  EXPECT_GT(record(120).tone(880), 0.004);
  EXPECT_EQ(logged.size(), 1U);
}

}  // namespace
}  // namespace orrery::test
