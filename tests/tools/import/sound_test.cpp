#include <tests/tools/import/imported.hpp>

#include <sndfile.h>

#include <cmath>

namespace orrery {
namespace {

using test::fails;
using test::must;

constexpr std::size_t frames = 100'000;

class Sounds : public Imported {
 protected:
  /// A tone on the left, and silence on the right.
  Sounds() : samples(2 * frames) {
    for (std::size_t i = 0; i < frames; ++i) {
      samples[2 * i] = static_cast<std::int16_t>(20000 * std::sin(static_cast<double>(i) / 10));
    }
  }

  std::string encode(int format, int channels = 2) {
    SF_INFO info{.samplerate = 22050, .channels = channels, .format = format};
    SNDFILE* file = sf_open((folder.path() + "/made").c_str(), SFM_WRITE, &info);
    sf_writef_short(file, samples.data(), std::ssize(samples) / channels);
    sf_close(file);
    return must(root.read("made"));
  }

  std::vector<std::int16_t> samples;
};

TEST_F(Sounds, WavAndFlacAreExact) {
  for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_PCM_24,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
    const SoundAsset sound = must(cook<SoundAsset>("a.flac", encode(format)));
    EXPECT_EQ(sound.rate, 22050U);
    EXPECT_EQ(sound.channels, 2U);
    EXPECT_TRUE(sound.samples == samples);
  }
}

TEST_F(Sounds, OggIsCloseAndCanBeMixedDown) {
  const std::string ogg = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS);
  const SoundAsset sound = must(cook<SoundAsset>("a.ogg", ogg, {.sound = {.mono = true}}));
  EXPECT_EQ(sound.channels, 1U);
  EXPECT_EQ(sound.frames(), frames);
  EXPECT_NEAR(sound.samples.at(5042), samples[10084] / 2.0, 800);
  EXPECT_EQ(must(inspect_asset(root, "a.ogg"))["frames"], Value(frames));
}

TEST_F(Sounds, WhatIsCutShortOrForeignIsRefused) {
  for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                           SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
    const std::string bytes = encode(format);
    for (const std::size_t length : {std::size_t{0}, std::size_t{20}, bytes.size() * 3 / 4}) {
      EXPECT_TRUE(
          fails(cook<SoundAsset>("a.wav", bytes.substr(0, length)), "invalid_sound", {"a.wav"}))
          << format << ' ' << length;
    }
  }
  EXPECT_TRUE(
      fails(cook<SoundAsset>("a.wav", encode(SF_FORMAT_AIFF | SF_FORMAT_PCM_16)), "invalid_sound"));
  EXPECT_TRUE(
      fails(cook<SoundAsset>("a.wav", encode(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 10)), "too_large"));
}

}  // namespace
}  // namespace orrery
