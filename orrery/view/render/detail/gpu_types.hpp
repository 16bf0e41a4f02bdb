#pragma once

#include <orrery/base/math/vector.hpp>

#include <array>
#include <cstdint>

// The structs that the shaders read, laid out as WGSL does. Each names the file with its twin.

namespace orrery::detail {

constexpr Vec4 with_w(Vec3 v, float w) {
  return {v.x, v.y, v.z, w};
}

constexpr Vec3 rgb(Color color) {
  return {color.r, color.g, color.b};
}

/// The rows of the matrix that takes a point, relative to the camera, to clip space.
using ClipRows = std::array<Vec4, 4>;

/// view.wgsl
struct alignas(16) GpuView {
  ClipRows projection;
  Vec3 eye;
  float fraction = 1;
  Vec3 right;
  float width = 0;
  Vec3 up;
  float height = 0;
  Vec3 forward;
  std::uint32_t orthographic = 0;
  Vec2 jitter;
  float near = 0;
  float far = 0;
  float time = 0;
  float texture_bias = 0;
  float noise_shift = 0;
};

/// instance.wgsl
struct GpuInstance {
  std::array<Vec4, 3> current;
  Color color;
  Vec3 emissive;
  std::uint16_t metallic = 0;
  std::uint16_t roughness = 0;
  std::array<Vec4, 3> previous;
};

/// cull.wgsl
struct GpuBox {
  static constexpr std::uint32_t drawn = 1;
  static constexpr std::uint32_t caster = 2;
  static constexpr std::uint32_t moving = 4;

  Vec3 center;
  float scale = 0;  ///< Of its instance's longest axis.
  Vec3 half;
  std::uint32_t flags = 0;
};

/// material.wgsl
struct alignas(16) GpuSlot {
  Vec4 u;
  Vec4 v;
  Vec2 offset;
  std::uint32_t used = 0;
};

/// Those after the first five are for layers.wgsl, and are bound apart.
inline constexpr std::size_t slot_count = 12;
inline constexpr std::size_t base_slot_count = 5;

using ShaderParameters = std::array<float, 16>;

/// material.wgsl
struct GpuMaterial {
  Color base_color;
  Vec3 emissive;
  float metallic = 0;
  float roughness = 0;
  float normal_scale = 0;
  float occlusion_strength = 0;
  float alpha_cutoff = 0;
  std::array<GpuSlot, slot_count> slots;
  ShaderParameters parameters{};
  float ior = 0;
  float transmission = 0;
  float thickness = 0;
  float clearcoat = 0;
  Vec3 absorption;
  float clearcoat_roughness = 0;
  Vec3 sheen_color;
  float sheen_roughness = 0;
  float clearcoat_normal_scale = 0;
};

inline constexpr std::size_t cascade_count = 4;

/// lights.wgsl. The defaults are those of a point light.
struct GpuLight {
  Vec3 position;
  float inverse_square_range = 0;
  Vec3 color;
  float fade_scale = 0;
  Vec3 direction;
  float fade_offset = 1;
  float range = 0;
  float shadow_map = -1;
  float sine = 0;
  float cosine = -1;
  float radius = 0;
  float map_slope = 0;
  Vec2 unused;
};

/// environment.wgsl
struct GpuLighting {
  Vec3 to_sun;
  std::uint32_t light_count = 0;
  Vec3 sun_color;
  float fog = 0;
  Vec3 sky_color;
  float ambient = 0;
  Vec3 horizon_color;
  float sun_disc = 0;
  Vec3 ground_color;
  float shadow_size = 0;
  Color flat_color;
  std::array<Vec4, 3> sun_axes;
  std::array<float, cascade_count> cascade_ends{};
  std::array<Vec4, cascade_count> cascades;
  float exposure = 1;
  float saturation = 1;
  std::uint32_t has_panorama = 0;
  float sky_turns = 0;
  float slice_scale = 0;
  float slice_bias = 0;
  std::uint32_t tiles_across = 0;
  float local_shadow_size = 0;
  float sun_spread = 0;
  float sun_reach = 0;
  std::uint32_t shadow_taps = 0;
  std::uint32_t decal_count = 0;
  Vec3 mist_grid;
  float mist_distance = 0;
};

/// line.wgsl
struct GpuLine {
  Vec3 start;
  Vec3 end;
  Color color;
  std::uint32_t on_top = 0;
};

/// text.wgsl
struct GpuQuad {
  Vec4 area;
  Vec4 clip;
  Vec4 region;
  Color color;
  Color border_color;
  Vec4 shape;
};

static_assert(sizeof(GpuView) == 160 && sizeof(GpuBox) == 32 && sizeof(GpuInstance) == 128);
static_assert(sizeof(GpuMaterial) == 752 && sizeof(GpuLighting) == 288 && sizeof(GpuLight) == 80);

}  // namespace orrery::detail
