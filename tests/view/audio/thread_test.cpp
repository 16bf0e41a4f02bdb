#include <orrery/base/platform/file.hpp>
#include <tests/view/audio/booth.hpp>
#include <tests/view/audio/thread_watch.hpp>

#include <thread>

namespace orrery::test {
namespace {

using MixingThread = Booth;

TEST_F(MixingThread, AllocatesNothingTakesNoLockAndReadsNoFile) {
  folder.write("long", must(encode_sound_blocks(sine(300, 12))));
  const File file = must(File::open(folder.path() + "/long", File::Mode::read));
  const SoundFiles from_disk{[&](const std::string& path) {
    const auto read = [&](std::uint64_t at, std::size_t count) { return file.read(at, count); };
    return path == "long.ogg" ? SoundBlocks::open(read) : files.open(path);
  }};
  player.emplace(AudioPlayer::Output::caller, from_disk, log);
  configure(R"({"name": "master", "voices": 8, "effects": [{"type": "compressor"}]},
      {"name": "effects", "effects": [{"type": "echo"}, {"type": "low_pass"}, {"type": "reverb"}]})");
  const Entity zone = spawn(R"({"components": {"ReverbZone": {}}})");
  source(R"("sound": "long.ogg", "bus": "music", "spatial": false, "priority": 1)");

  std::atomic<int> renders = 0;
  std::atomic<bool> done = false;
  Take take{std::vector<float>(1600)};
  double loudest = 0;
  ThreadCalls mixing;
  std::jthread mixer([&] {
    mixing = watch_thread([&] {
      for (; !done; ++renders) {
        player->render(take.samples);
        loudest = std::max(loudest, take.level());
      }
    });
  });
  const ThreadCalls steering = watch_thread([&] {
    for (int i = 0; i < 200; ++i) {
      cue(i % 2 == 0 ? R"({"sound": "low.wav", "position": [1, 0, -2], "occlusion": 1})"
                     : R"({"sound": "blip.wav", "bus": "ui", "pitch": 1.3})");
      must(set(zone, format_text(R"({{"ReverbZone": {{"decay": {}}}}})", 1 + i / 20)));
      obstacles = i / 7 % 3;
      tick();
      for (const int seen = renders; renders == seen;) {
        std::this_thread::yield();
      }
    }
  });
  done = true;
  mixer.join();

  EXPECT_GT(loudest, 0.1);
  EXPECT_EQ(mixing.allocations, 0);
  EXPECT_EQ(mixing.locks, 0);
  EXPECT_EQ(mixing.reads, 0);
  // The other thread does all three, which shows that they are counted.
  EXPECT_GT(steering.allocations, 0);
  EXPECT_EQ(steering.locks > 0, counts_locks_and_reads());
  EXPECT_EQ(steering.reads > 0, counts_locks_and_reads());
}

}  // namespace
}  // namespace orrery::test
