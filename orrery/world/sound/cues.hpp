#pragma once

#include <orrery/world/reflect/describe.hpp>

#include <optional>

namespace orrery {

class World;

/// An event: a sound that plays once. cues.cpp documents each field.
struct SoundCue {
  AssetRef sound;
  SharedString bus{"effects"};
  float volume = 1;
  float pitch = 1;
  std::int32_t priority = 0;
  Entity entity;
  std::optional<Vec3> position;
  float near = 3;
  float far = 50;
  float doppler = 0;
  float occlusion = 0;
};

/// The last cues, oldest first, for whoever cannot listen.
struct RecentCues {
  static constexpr std::size_t capacity = 64;

  struct Entry {
    SoundCue cue;
    std::uint64_t tick = 0;          ///< The one that delivered it.
    std::uint64_t paused_ticks = 0;  ///< The count below, as it was then.
  };

  SharedArray<Entry> entries;
  std::uint64_t paused_ticks = 0;  ///< Since the first cue.
};

void describe(Describer<SoundCue>& type);
void describe(Describer<RecentCues::Entry>& type);
void describe(Describer<RecentCues>& type);

/// What audio.play does.
Result<> play_sound(World& world, SoundCue cue);

}  // namespace orrery
