#include <tests/view/audio/booth.hpp>

namespace orrery::test {
namespace {

using Mixing = Booth;

TEST_F(Mixing, VolumesMultiplyUpTheTree) {
  configure(R"({"name": "talk", "parent": "effects", "volume": 0.5},
               {"name": "effects", "volume": 0.8})");
  source(R"("bus": "talk", "spatial": false)");
  source(R"("bus": "music", "sound": "high.wav", "spatial": false)");
  EXPECT_NEAR(settled().tone(480), 0.1, 0.001);
  must(call("audio.set_volume", R"({"bus": "master", "volume": 0.5})"));
  must(call("audio.set_volume", R"({"bus": "effects", "volume": 0.5})"));
  const Take take = settled();
  EXPECT_NEAR(take.tone(480), 0.025, 0.001);
  EXPECT_NEAR(take.tone(9600), 0.125, 0.002);
}

TEST_F(Mixing, AFilterActsOnItsBusAndThoseBelowIt) {
  const auto with = [&](std::string_view bus, std::string_view type) {
    configure(format_text(R"({{"name": "talk", "parent": "effects"}},
        {{"name": "{}", "effects": [{{"type": "{}", "frequency": 2000}}]}})",
                          bus, type));
    return settled();
  };
  with("ui", "low_pass");
  source(R"("bus": "talk", "spatial": false)");
  source(R"("bus": "talk", "sound": "high.wav", "spatial": false)");
  EXPECT_NEAR(with("ui", "low_pass").tone(9600), 0.25, 0.005);
  const Take dull = with("effects", "low_pass");
  EXPECT_NEAR(dull.tone(480), 0.25, 0.005);
  EXPECT_LT(dull.tone(9600), 0.01);
  const Take thin = with("effects", "high_pass");
  EXPECT_LT(thin.tone(480), 0.02);
  EXPECT_NEAR(thin.tone(9600), 0.25, 0.005);
}

TEST_F(Mixing, AnEchoComesBackAfterItsDelay) {
  configure(R"({"name": "effects",
                "effects": [{"type": "echo", "delay": 0.5, "wet": 0.8, "feedback": 0.5}]})");
  cue(R"({"sound": "blip.wav"})");
  for (const double expected : {0.25, 0.2, 0.1}) {
    EXPECT_NEAR(record(6).tone(480), expected, 0.003);
    EXPECT_LT(settled(21).level(), 1e-6);
  }
}

TEST_F(Mixing, AReverbOnABusTakesWhatIsNotSpatialToo) {
  configure(R"({"name": "master", "effects": [{"type": "reverb", "wet": 1}]})");
  cue(R"({"sound": "blip.wav"})");
  record(20);
  EXPECT_GT(record(12).level(), 0.002);
}

TEST_F(Mixing, ACompressorHoldsDownWhatIsLoudAndTheSumNeverClips) {
  configure(
      R"({"name": "ui", "effects": [{"type": "compressor", "threshold": 0.25, "ratio": 2}]})");
  source(R"("bus": "ui", "volume": 4, "spatial": false)");
  EXPECT_NEAR(settled().tone(480), 0.5, 0.01);
  for (int i = 0; i < 8; ++i) {
    cue(R"({"sound": "low.wav", "volume": 4})");
  }
  EXPECT_NEAR(std::ranges::max(record(30).samples), 1, 1e-5);
}

TEST_F(Mixing, VoicesGoByPriorityAndThenByLoudnessAndComeBack) {
  configure(R"({"name": "master", "voices": 2})");
  add_sound("middle.wav", sine(2400, 1));
  source(R"("volume": 0.1, "priority": 1, "spatial": false)");
  source(R"("sound": "middle.wav", "volume": 0.5, "spatial": false)");
  const Entity loud = source(R"("sound": "high.wav", "bus": "music", "spatial": false)");
  const Take full = settled();
  EXPECT_NEAR(full.tone(480), 0.025, 0.001);
  EXPECT_LT(full.tone(2400), 1e-4);
  EXPECT_NEAR(full.tone(9600), 0.25, 0.005);
  world.despawn(loud);
  EXPECT_NEAR(settled().tone(2400), 0.125, 0.002);
}

TEST_F(Mixing, OnABusWithOneVoiceANewCueCutsOffTheLast) {
  configure(R"({"name": "ui", "voices": 1})");
  cue(R"({"sound": "low.wav", "bus": "ui"})");
  record(6);
  cue(R"({"sound": "high.wav", "bus": "ui"})");
  const Take take = settled();
  EXPECT_LT(take.tone(480), 1e-4);
  EXPECT_NEAR(take.tone(9600), 0.25, 0.005);
}

TEST_F(Mixing, AFloodOfCuesGetsTheVoicesThatThereAre) {
  for (int i = 0; i < 3000; ++i) {
    cue(R"({"sound": "blip.wav", "volume": 0.01})");
  }
  EXPECT_NEAR(record(6).tone(480), 64 * 0.0025, 0.003);
  EXPECT_LT(settled().level(), 1e-6);
}

}  // namespace
}  // namespace orrery::test
