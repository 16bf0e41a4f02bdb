#pragma once

#include <orrery/world/terrain/chunks.hpp>

// terrain.cpp documents each field, and docs/terrain.md has the rules.

namespace orrery {

inline constexpr std::size_t terrain_layer_count = 4;
/// No ground is further above or below its entity, in metres.
inline constexpr float highest_terrain = 8000;
/// A whole share of paint, in Terrain::painted and Foliage::painted.
inline constexpr std::int32_t full_paint = 255;

struct TerrainNoise {
  std::uint32_t seed = 0;
  float height = 0;
  std::optional<float> steep_height;
  float wavelength = 100;
  std::uint32_t octaves = 5;
  float ridges = 0;

  bool operator==(const TerrainNoise&) const = default;
};

/// The least and the greatest. The defaults leave nothing out.
inline constexpr Vec2 any_slope{0, 1.6F};
inline constexpr Vec2 any_height{-highest_terrain, highest_terrain};

struct TerrainLayer {
  Color color{0.13F, 0.22F, 0.06F, 1};
  AssetRef texture;
  float tile_size = 4;
  float roughness = 0.9F;
  float bumps = 0.2F;
  bool automatic = true;
  Vec2 slopes = any_slope;
  Vec2 heights = any_height;
  float height_blend = 2;

  bool operator==(const TerrainLayer&) const = default;
};

/// A square of ground around its entity, whose rotation and scale do not affect it.
struct Terrain {
  float size = 256;
  std::uint32_t resolution = 256;
  AssetRef source;
  float height = 50;
  TerrainNoise noise;
  SharedArray<TerrainLayer> layers;
  AssetRef tint;
  bool visible = true;
  bool casts_shadow = true;
  float friction = 0.8F;
  SharedString physics_layer;
  TerrainChunks sculpted;  ///< One channel: what is added to each height, in height_step.
  TerrainChunks painted;   ///< A channel for each layer. What they leave is for the layers' rules.

  bool operator==(const Terrain&) const = default;
};

/// In radians: how far to each side of a limit of `slopes` a layer or a plant takes to give way.
inline constexpr float slope_blend = 0.06F;

void describe(Describer<TerrainNoise>& type);
void describe(Describer<TerrainLayer>& type);
void describe(Describer<Terrain>& type);

/// That the first number is not above the second. `field` names it in the error.
Result<> check_span(std::string_view field, Vec2 span);

}  // namespace orrery
