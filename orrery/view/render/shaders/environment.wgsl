// The sky and the sun. No colour here has been multiplied by the exposure.

#include "view.wgsl"

struct Lighting {
  to_sun: vec3f,
  light_count: u32,
  sun_color: vec3f,
  fog: f32,
  sky_color: vec3f,
  ambient: f32,
  horizon_color: vec3f,
  sun_disc: f32,           // 1 if the sky shows the sun.
  ground_color: vec3f,
  shadow_size: f32,        // In texels; 0 without shadows.
  flat_color: vec4f,       // Alpha is 1 if this, not the sky, is the background.
  sun_axes: mat3x3f,
  cascade_ends: vec4f,     // Depths from the camera.
  cascades: mat4x4f,       // For each, its centre along sun_axes and its radius; 0 if it is empty.
  exposure: f32,
  saturation: f32,         // How much of the sky's hue its light keeps.
  has_panorama: u32,
  sky_turns: f32,
  slice_scale: f32,        // A cluster's slice is log2(depth) * slice_scale + slice_bias.
  slice_bias: f32,
  tiles_across: u32,
  local_shadow_size: f32,
  sun_spread: f32,         // The tangent of its angular radius.
  sun_reach: f32,          // A cascade's depths reach at least this far from its centre.
  shadow_taps: u32,
  decal_count: u32,
  mist_grid: vec3f,
  mist_distance: f32,
}

@group(0) var<uniform> lighting: Lighting;
@group(0) var panorama: texture_2d<f32>;
@group(0) var sky_sampler: sampler;

fn sky_gradient(y: f32) -> vec3f {
  let haze = 1 - abs(y);
  let haze4 = haze * haze * haze * haze;
  let above = mix(lighting.sky_color, lighting.horizon_color, haze4);
  let below = mix(lighting.ground_color, lighting.horizon_color, haze4 * haze4);
  return select(below, above, y > 0);
}

// The middle of a panorama is towards -Z. A gradient is the same all the way round.
fn longitude_of(direction: vec3f) -> f32 {
  if lighting.has_panorama == 0 {
    return 0.5;
  }
  return atan2(direction.x, 1e-9 - direction.z) / (2 * pi) + 0.5 + lighting.sky_turns;
}

// `level` is the mipmap, if it is a panorama.
fn sky_at(direction: vec3f, level: f32) -> vec3f {
  if lighting.has_panorama == 0 {
    return sky_gradient(direction.y);
  }
  let at = vec2f(longitude_of(direction), acos(clamp(direction.y, -1, 1)) / pi);
  return max(textureSampleLevel(panorama, sky_sampler, at, level).rgb, vec3f(0));
}

fn sky_light_at(direction: vec3f, level: f32) -> vec3f {
  let color = sky_at(direction, level);
  return mix(vec3f(luminance(color)), color, lighting.saturation);
}
