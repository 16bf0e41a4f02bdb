#pragma once

#include <orrery/view/audio/detail/voice.hpp>

#include <list>
#include <set>

namespace orrery::detail {

/// The tick at which a sound began, and a hash of its entity, its file and its place among its
/// like. A tick that is played again gives the same keys.
using SoundKey = std::pair<std::uint64_t, std::uint64_t>;

/// A sound that has begun and not ended. It runs on whether or not it has a voice.
struct Playing {
  SoundKey key;
  Emitter emitter;
  bool is_cue = false;
  bool stopping = false;
  double seconds = 0;  ///< Into the sound.
  double waited = 0;   ///< For its file, or for the device.
  float faded_in = 1;

  Heard heard;
  std::uint32_t teleports = 0;
  float obstacles = 0;  ///< Follows Heard::obstacles, smoothly.
  float receding = 0;   ///< Metres a second.

  std::shared_ptr<const Clip> clip;
  std::unique_ptr<Voice> voice;

  [[nodiscard]] VoiceState voice_state() const;
};

/// Turns ticks into the sounds that they begin and end.
class Playlist {
 public:
  std::list<Playing> sounds;  ///< Oldest first.
  Reverb zone;

  /// Takes in a tick that has just ended.
  void follow(const WorldView& world, const AudioSettings& settings, Obstacles obstacles);

 private:
  void follow_sources(const WorldView& world, const AudioSettings& settings);
  void take_cues(const WorldView& world);
  /// False if it has been heard before.
  bool remember(const SoundKey& key);

  std::set<SoundKey> heard_;
  std::uint64_t tick_ = 0;
};

}  // namespace orrery::detail
