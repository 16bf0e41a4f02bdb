#pragma once

#include <orrery/world/reflect/describe.hpp>

// A .particles file. particle_file.cpp documents each field. A Vec2 that is called a range holds
// the least and the most, and each particle draws its own value from between them.

namespace orrery {

class Assets;
struct FileKind;

inline constexpr std::size_t max_curve_keys = 8;
/// For one file, and for all that a camera sees. A particle with a trail counts as several.
inline constexpr std::uint32_t max_particles = 2'000'000;

enum class ParticleShape : std::uint8_t { point, sphere, disc, box };
enum class ParticleSpace : std::uint8_t { world, local, camera };
enum class ParticleFacing : std::uint8_t { camera, velocity, upright, flat };
enum class ParticleFrames : std::uint8_t { life, random, loop };
enum class ParticleBlend : std::uint8_t { alpha, add, premultiplied };

struct ParticleBurst {
  float time = 0;
  std::uint32_t count = 10;
};

struct ColorKey {
  float at = 0;
  Color color;
};

struct ParticleFile {
  ParticleShape shape = ParticleShape::point;
  float radius = 0.5F;
  float hollow = 0;
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
  ParticleSpace space = ParticleSpace::world;
  bool planar = false;

  float rate = 10;
  SharedArray<ParticleBurst> bursts;
  float duration = 1;
  bool loop = true;
  bool prewarm = false;
  Vec2 life{1, 1};

  Vec3 direction{0, 1, 0};
  float spread = 0.3F;
  Vec2 speed{1, 1};
  float outward = 0;
  float inherit = 0;
  Vec3 gravity;
  float drag = 0;
  Vec3 wind;
  float turbulence = 0;
  float turbulence_rate = 1;
  float orbit = 0;

  Vec2 size{0.2F, 0.2F};
  SharedArray<Vec2> size_curve;
  Color color;
  std::optional<Color> other_color;
  SharedArray<ColorKey> color_curve;
  SharedArray<Vec2> alpha_curve;
  ParticleFacing facing = ParticleFacing::camera;
  float stretch = 0;
  Vec2 angle;
  Vec2 spin;
  float trail = 0;
  std::uint32_t trail_segments = 6;

  AssetRef texture;
  bool smooth = true;
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  ParticleFrames frames = ParticleFrames::life;
  float frame_rate = 12;
  ParticleBlend blend = ParticleBlend::alpha;
  bool lit = false;
  float softness = 0;
  bool sort = false;

  /// How many places along its way are worked out for each particle: itself, and its trail's
  /// joints.
  [[nodiscard]] std::uint32_t points() const { return trail > 0 ? trail_segments + 2 : 1; }
};

void describe(Describer<ParticleShape>& type);
void describe(Describer<ParticleSpace>& type);
void describe(Describer<ParticleFacing>& type);
void describe(Describer<ParticleFrames>& type);
void describe(Describer<ParticleBlend>& type);
void describe(Describer<ParticleBurst>& type);
void describe(Describer<ColorKey>& type);
void describe(Describer<ParticleFile>& type);

const FileKind& particle_file_kind();
Result<std::shared_ptr<const ParticleFile>> load_particles(const Assets& assets,
                                                           std::string_view path);

}  // namespace orrery
