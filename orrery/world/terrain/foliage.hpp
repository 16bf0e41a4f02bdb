#pragma once

#include <orrery/world/terrain/terrain.hpp>

// Plants are only drawn: nothing collides with them, and no tick knows where one stands.

namespace orrery {

class WorldView;

inline constexpr std::size_t most_foliage_lods = 3;

struct FoliageLod {
  AssetRef source;
  float from = 50;

  bool operator==(const FoliageLod&) const = default;
};

struct Foliage {
  AssetRef source{"builtin:cone"};
  SharedArray<FoliageLod> lods;
  float density = 0.05F;
  std::uint32_t seed = 0;
  bool automatic = true;
  Vec2 slopes{0, 0.6F};
  Vec2 heights = any_height;
  Vec4 layers{1, 1, 1, 1};
  AssetRef map;
  float coverage = 1;
  float patch_size = 30;
  Vec2 scales{0.8F, 1.2F};
  float lean = 0;
  Color color;
  std::optional<Color> other_color;
  float ground_tint = 0;
  float translucency = 0;
  float sway = 0;
  float distance = 200;
  float fade = 0.3F;
  bool visible = true;
  bool casts_shadow = true;
  TerrainChunks painted;  ///< One channel: what is added to the chance of a plant, in full_paint.

  bool operator==(const Foliage&) const = default;
};

struct Wind {
  Vec3 velocity{3, 0, 1};
  float gusts = 0.5F;
};

void describe(Describer<FoliageLod>& type);
void describe(Describer<Foliage>& type);
void describe(Describer<Wind>& type);

/// The entity itself, or the nearest above it, that has a Terrain.
Result<Entity> terrain_under_foliage(const WorldView& world, Entity foliage);

}  // namespace orrery
