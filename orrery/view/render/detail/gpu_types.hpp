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
using Projection = std::array<Vec4, 4>;

/// view.wgsl
struct alignas(16) GpuView {
  Projection projection;
  Vec3 eye;
  float fraction = 1;
  Vec3 right;
  float width = 0;
  Vec3 up;
  float height = 0;
  Vec3 forward;
  std::uint32_t orthographic = 0;
};

/// instance.wgsl
struct GpuInstance {
  std::array<Vec4, 3> previous;
  std::array<Vec4, 3> current;
  Color color;
  Vec3 emissive;
  std::int16_t metallic = 0;
  std::int16_t roughness = 0;
};

/// material.wgsl
struct alignas(16) GpuSlot {
  Vec4 u;
  Vec4 v;
  Vec2 offset;
  std::uint32_t used = 0;
};

inline constexpr std::size_t slot_count = 5;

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
};

inline constexpr std::size_t cascade_count = 4;
inline constexpr std::size_t max_point_lights = 16;

/// environment.wgsl
struct alignas(16) GpuPointLight {
  Vec3 position;
  float range = 0;
  Vec3 color;
};

/// environment.wgsl
struct GpuLighting {
  Vec3 to_sun;
  std::uint32_t point_light_count = 0;
  Vec3 sun_color;
  float fog = 0;
  Vec3 sky_color;
  float ambient = 0;
  Vec3 horizon_color;
  float sun_disc = 0;
  Vec3 ground_color;
  float shadow_size = 0;
  Color flat_color;
  std::array<Vec4, 3> irradiance;
  std::array<Vec4, 3> sun_axes;
  std::array<float, cascade_count> cascade_ends{};
  std::array<Vec4, cascade_count> cascades;
  std::array<GpuPointLight, max_point_lights> point_lights;
  float exposure = 1;
  float saturation = 1;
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
  Vec4 clip;
  Vec4 texels;
  Color color;
  Vec2 channel;
};

static_assert(sizeof(GpuView) == 128 && sizeof(GpuInstance) == 128);
static_assert(sizeof(GpuMaterial) == 288 && sizeof(GpuLighting) == 800);

}  // namespace orrery::detail
