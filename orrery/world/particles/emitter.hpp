#pragma once

#include <orrery/world/reflect/describe.hpp>

// The simulation holds no particle. It holds when each emitter played and where it has been, and
// the view works out every particle from that. Times are game_seconds. emitter.cpp documents each
// field.

namespace orrery {

inline constexpr std::size_t max_emitter_places = 46;

struct Emitter {
  AssetRef source;
  bool playing = true;
  Color color;
  float density = 1;
  std::uint32_t seed = 0;
  std::optional<std::int32_t> layer;
  std::int32_t order = 0;
};

/// As much of an emitter's past as its living particles depend on.
struct EmitterHistory {
  struct Run {
    double start = 0;
    std::optional<double> stop;
  };

  struct Burst {
    double time = 0;
    std::uint32_t count = 0;
  };

  struct Place {
    double time = 0;
    Vec3 position;
    Quat rotation;
  };

  SharedArray<Run> runs;
  SharedArray<Burst> bursts;
  SharedArray<Place> places;
  std::uint32_t teleports = 0;
};

/// The effects that belong to no entity, for as long as they can be seen.
struct ParticleCues {
  static constexpr std::size_t capacity = 256;

  struct Cue {
    Emitter emitter;
    EmitterHistory::Place place;
    float scale = 1;
    double end = 0;
  };

  SharedArray<Cue> cues;
};

void describe(Describer<Emitter>& type);
void describe(Describer<EmitterHistory::Run>& type);
void describe(Describer<EmitterHistory::Burst>& type);
void describe(Describer<EmitterHistory::Place>& type);
void describe(Describer<EmitterHistory>& type);
void describe(Describer<ParticleCues::Cue>& type);
void describe(Describer<ParticleCues>& type);

}  // namespace orrery
