#pragma once

#include <orrery/view/audio/surroundings.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/sound/buses.hpp>
#include <orrery/world/sound/components.hpp>
#include <orrery/world/sound/cues.hpp>

// What a world's listeners would hear. Nothing here makes a sound, or remembers a tick.

namespace orrery::detail {

struct Ear {
  Entity entity;
  Vec3 position;
  Quat rotation;
  float view_height = 0;  ///< Of an orthographic camera, with which hearing is flat; else 0.
};

/// The AudioListeners, or else the cameras on screen, or else the origin.
std::vector<Ear> find_ears(const WorldView& world);

/// Something that sounds: a source, or a cue put in a source's terms.
struct Emitter {
  AudioSource source;
  Entity entity;
  Vec3 position;

  static Emitter of(const SoundCue& cue);
  /// Goes to where its entity is, if that is still there.
  void follow(const WorldView& world);
};

/// How a sound reaches the ear that is nearest to it.
struct Heard {
  Entity ear;
  Vec3 place;  ///< As the ear sees it: +X is to its right, and -Z ahead.
  float distance = 0;
  float gain = 1;  ///< By distance alone.
  float pan = 0;   ///< From -1, all to the left, to 1.
  std::uint32_t obstacles = 0;
};

Heard hear(std::span<const Ear> ears, const Emitter& emitter, Obstacles obstacles);

/// What bodies in the way leave of a sound, and then of its high notes.
struct Muffling {
  float gain = 1;
  float highs = 1;
};

/// The count need not be whole, so that a change can be smoothed.
Muffling muffle(float obstacles, float occlusion);

struct Reverb {
  float wet = 0;
  float decay = 1;
  float damping = 0;

  bool operator==(const Reverb&) const = default;
};

/// Of the zone that an ear is deepest in, and among equals of the smallest.
Reverb find_reverb(const WorldView& world, std::span<const Ear> ears);

/// One that the project lacks counts as "effects".
std::size_t bus_of(const AudioSettings& settings, const AudioSource& source);

/// A sound that wants a voice.
struct Claim {
  std::size_t bus = 0;
  std::int32_t priority = 0;
  float loudness = 0;
};

/// Which claims fit within the limit of each bus on their way. Of equals, the later one wins.
std::vector<bool> grant_voices(const AudioSettings& settings, std::span<const Claim> claims);

}  // namespace orrery::detail
