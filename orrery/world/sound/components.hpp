#pragma once

#include <orrery/world/reflect/describe.hpp>

// What a world sounds like. The simulation writes these and never opens a sound, so no file can
// change a tick. components.cpp documents each field.

namespace orrery {

struct AudioSource {
  AssetRef sound;
  SharedString bus{"effects"};
  float volume = 1;
  float pitch = 1;
  bool playing = true;
  bool loop = false;
  float fade = 0;
  std::int32_t priority = 0;
  bool spatial = true;
  float near = 3;
  float far = 50;
  float doppler = 0;
  float occlusion = 0;
};

/// How far an AudioSource has got, so that a loaded game goes on from there. It knows nothing of
/// the sound's length, and counts on past it.
struct AudioProgress {
  SharedString sound;
  std::uint64_t started = 0;  ///< The tick in which it did, or 0 while it is stopped.
  double seconds = 0;
  double unpaused_seconds = 0;
};

struct AudioListener {
  bool turns_with_camera = false;
};

struct ReverbZone {
  Vec3 half_extents{5, 5, 5};
  float blend = 1;
  float wet = 0.5F;
  float decay = 1.5F;
  float damping = 0.3F;
};

void describe(Describer<AudioSource>& type);
void describe(Describer<AudioProgress>& type);
void describe(Describer<AudioListener>& type);
void describe(Describer<ReverbZone>& type);

}  // namespace orrery
