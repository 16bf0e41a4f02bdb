#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/sound/components.hpp>
#include <orrery/world/sound/cues.hpp>
#include <orrery/world/sound/module.hpp>
#include <orrery/world/sound/volumes.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

class Sounding : public Game {
 public:
  Sounding() : Game({register_sound}) {}
};

TEST_F(Sounding, ASourceCountsFromTheTickThatStartsIt) {
  step(5);
  const Entity radio = spawn(R"({"components": {"AudioSource": {"sound": "a.ogg", "pitch": 2}}})");
  const auto progress = [&] { return *world.get<AudioProgress>(radio); };
  step(30);
  world.edit_resource<GameTime>().paused = true;
  step(30);
  EXPECT_EQ(progress().started, 6U);
  EXPECT_NEAR(progress().seconds, 2, 1e-9);
  EXPECT_NEAR(progress().unpaused_seconds, 1, 1e-9);

  must(set(radio, R"({"AudioSource": {"sound": "b.ogg"}})"));
  step();
  EXPECT_EQ(progress().started, 66U);
  must(set(radio, R"({"AudioSource": {"playing": false}})"));
  step();
  EXPECT_EQ(progress().started, 0U);
}

TEST_F(Sounding, ACueKeepsThePlaceOfAnEntityThatIsGone) {
  const Entity coin =
      spawn(R"({"name": "Coin", "components": {"Transform": {"position": [1, 2, 3]}}})");
  must(call("audio.play", R"({"sound": "coin.wav", "entity": "Coin"})"));
  world.despawn(coin);
  step();
  ASSERT_EQ(world.events<SoundCue>().size(), 1U);
  EXPECT_EQ(world.events<SoundCue>()[0].position, (Vec3{1, 2, 3}));
  step();
  EXPECT_TRUE(world.events<SoundCue>().empty());
}

TEST_F(Sounding, OnlyTheLastCuesAreRemembered) {
  for (int i = 0; i < 100; ++i) {
    must(call("audio.play", R"({"sound": "coin.wav"})"));
    step();
  }
  const auto& entries = world.resource<RecentCues>().entries;
  ASSERT_EQ(entries.size(), 64U);
  EXPECT_EQ(entries[0].tick, 37U);
  EXPECT_EQ(entries[63].tick, 100U);
}

TEST_F(Sounding, AVolumeOutlastsTheSceneAndAtOneLeavesNoTrace) {
  folder.write("next.scene", R"({"kind": "scene", "version": 1, "entities": []})");
  const std::uint64_t before = world.hash();
  must(call("audio.set_volume", R"({"bus": "music", "volume": 0.25})"));
  EXPECT_NE(world.hash(), before);
  must(call("audio.set_volume", R"({"bus": "music", "volume": 1})"));
  EXPECT_EQ(world.hash(), before);

  must(call("audio.set_volume", R"({"bus": "ui", "volume": 0.5})"));
  must(call("scene.change", R"({"path": "next.scene"})"));
  step();
  EXPECT_EQ(must(call("audio.volume", R"({"bus": "ui"})"))["volume"], Value(0.5));
  EXPECT_EQ(world.resource<BusVolumes>().of("music"), 1);
}

TEST_F(Sounding, ASlipIsRefusedAndChangesNothing) {
  folder.write("config/audio.json",
               R"({"kind": "audio", "version": 1, "buses": [{"name": "talk"}]})");
  const Entity radio =
      spawn(R"({"name": "Radio", "components": {"AudioSource": {"bus": "talk"}}})");
  const std::uint64_t before = world.hash();
  EXPECT_TRUE(fails(call("audio.play", R"({"sound": "a.wav", "bus": "tolk"})"), "unknown_bus",
                    {"'talk'", "config/audio.json"}));
  EXPECT_TRUE(fails(call("audio.set_volume", R"({"bus": "Music", "volume": 0})"), "unknown_bus"));
  EXPECT_TRUE(fails(call("audio.volume", R"({"bus": "sfx"})"), "unknown_bus"));
  EXPECT_TRUE(fails(call("audio.play", R"({"sound": "a.mp3"})"), "unsupported_format", {".ogg"}));
  EXPECT_TRUE(fails(call("audio.play", R"({"sound": "a.wav", "far": 1})"), "out_of_range"));
  EXPECT_TRUE(
      fails(call("audio.play", R"({"sound": "a.wav", "entity": "Radio", "position": [0, 0, 0]})"),
            "conflicting_fields"));
  EXPECT_EQ(world.hash(), before);
  EXPECT_TRUE(fails(set(radio, R"({"AudioSource": {"bus": "tolk"}})"), "unknown_bus"));
  EXPECT_EQ(world.get<AudioSource>(radio)->bus, "talk");
  EXPECT_TRUE(fails(set(radio, R"({"AudioSource": {"sound": "a.mp3"}})"), "unsupported_format"));
}

TEST_F(Sounding, BrokenSettingsStopNoGame) {
  folder.write("config/audio.json", "{");
  EXPECT_TRUE(call("audio.play", R"({"sound": "a.wav", "bus": "talk"})"));
}

}  // namespace
}  // namespace orrery::test
