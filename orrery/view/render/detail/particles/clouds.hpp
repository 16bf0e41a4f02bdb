#pragma once

#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/visual/extract.hpp>

// No particle is kept from one frame to the next. Each is a function of its seed, its number and
// its age, so any tick of any world can be drawn at once, and in any order. This part works out
// which particles there are. It needs no GPU.

namespace orrery::detail {

/// Births at even intervals, `group` at a time, from the oldest that may be alive.
struct Births {
  std::uint32_t seed = 0;
  std::uint32_t first = 0;  ///< The oldest one's number. It wraps.
  std::uint32_t count = 0;
  std::uint32_t group = 1;
  float age = 0;  ///< Of the oldest.
  float interval = 0;
};

/// Where the emitter was some time ago.
struct PathKey {
  Vec3 offset;  ///< From Cloud::origin.
  float age = 0;
  Quat rotation;
};

/// The particles of one emitter or cue, at the moment that is drawn.
struct Cloud {
  Entity entity;  ///< Null for a cue.
  Emitter emitter;
  std::shared_ptr<const ParticleFile> file;
  Vec3 origin;
  float scale = 1;
  std::vector<PathKey> path;  ///< From now, backwards. It has at least one.
  std::vector<Births> births;
  std::uint32_t count = 0;  ///< Of all those births.

  /// With a range of lives, or a density below 1, it is the number to expect.
  [[nodiscard]] double alive() const;
  /// No particle is further from `origin`.
  [[nodiscard]] float reach() const;
};

enum class CloudChoice : std::uint8_t { all, layered };

/// Those that have any particles. At tick 0, each emitter shows as it would after a while.
std::vector<Cloud> gather_clouds(const Extract& extract, const Assets& assets, CloudChoice choice,
                                 Warnings& warnings);

}  // namespace orrery::detail
