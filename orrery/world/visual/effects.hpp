#pragma once

#include <orrery/world/reflect/describe.hpp>

#include <optional>

// Fog, decals, and how a scene is drawn. effects.cpp documents each field.

namespace orrery {

struct VolumetricFog {
  float density = 0.03F;
  Color color;
  float anisotropy = 0.4F;
  std::optional<Vec3> size;
  float fade = 0.5F;
  float height_falloff = 0;
  float distance = 60;
};

struct Decal {
  AssetRef texture;
  AssetRef normal_texture;
  Color color;
  Vec3 emissive;
  std::optional<float> metallic;
  std::optional<float> roughness;
  Vec3 size{1, 1, 0.5F};
  float angle = 1.3F;
  std::int32_t order = 0;
};

enum class RenderPath : std::uint8_t { forward, deferred };

inline constexpr float smallest_render_scale = 0.5F;

struct Rendering {
  RenderPath path = RenderPath::forward;
  float scale = 1;
  bool meshlets = true;
};

void describe(Describer<VolumetricFog>& type);
void describe(Describer<Decal>& type);
void describe(Describer<RenderPath>& type);
void describe(Describer<Rendering>& type);

}  // namespace orrery
