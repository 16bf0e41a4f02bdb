#pragma once

#include <orrery/view/audio/audio_player.hpp>
#include <tests/support/game.hpp>

#include <map>

namespace orrery::test {

/// Rendered sound, and ways to measure it.
struct Take {
  enum Side : std::uint8_t { left, right };

  std::vector<float> samples;

  /// The root mean square.
  [[nodiscard]] double level(Side side) const;
  [[nodiscard]] double level() const;
  /// How strong a tone of this frequency is on the left, as its peak.
  [[nodiscard]] double tone(double hertz) const;
  /// On the left, by counting where it rises through zero.
  [[nodiscard]] double frequency() const;
};

/// A steady tone with a peak of a quarter.
SoundAsset sine(double hertz, double seconds, std::uint32_t rate = mixing_rate);

/// A world, and a player that renders it. Sounds are in memory: low.wav and high.wav are tones of
/// a second, at 480 and 9,600 Hz, and blip.wav is a tenth of a second of the first.
class Booth : public Game {
 public:
  Booth();

  void add_sound(const std::string& path, const SoundAsset& sound);
  void configure(std::string_view buses);
  Entity source(std::string_view fields, Vec3 position = {});
  void cue(const char* parameters) { must(call("audio.play", parameters)); }
  void move(Entity entity, Vec3 position) { world.edit<Transform>(entity)->position = position; }

  /// Steps the world, and lets the player see it.
  void tick();
  Take record(int ticks);
  /// Leaves out the first ticks, in which a change takes hold.
  Take settled(int ticks = 12);

  std::map<std::string, std::string> cooked;
  std::map<std::string, std::uint64_t> stamps;
  std::atomic<std::size_t> bytes_read = 0;
  std::uint32_t obstacles = 0;
  std::vector<std::string> logged;
  Log log{[this](const LogRecord& record) { logged.emplace_back(record.message); }};
  SoundFiles files;
  std::optional<AudioPlayer> player;
};

}  // namespace orrery::test
