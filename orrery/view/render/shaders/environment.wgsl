// The sky and the lights. Every colour here has been multiplied by the exposure.

const pi = 3.14159265;

struct PointLight {
  position: vec3f,
  range: f32,
  color: vec3f,
}

struct Lighting {
  to_sun: vec3f,
  point_light_count: u32,
  sun_color: vec3f,
  fog: f32,
  sky_color: vec3f,
  ambient: f32,
  horizon_color: vec3f,
  sun_disc: f32,           // 1 if the sky shows the sun.
  ground_color: vec3f,
  shadow_size: f32,        // In texels; 0 without shadows.
  flat_color: vec4f,       // Alpha is 1 if this, not the sky, is the background.
  irradiance: mat3x3f,     // Diffuse sky light, as a polynomial in a normal's y.
  sun_axes: mat3x3f,
  cascade_ends: vec4f,     // Depths from the camera.
  cascades: mat4x4f,       // For each, its centre along sun_axes and its radius.
  point_lights: array<PointLight, 16>,
  exposure: f32,
  saturation: f32,         // How much of the sky's hue its light keeps.
}

@group(0) @binding(2) var<uniform> lighting: Lighting;

// By the height of a direction. sky_gradient in detail/lighting.cpp is the same function.
fn sky_gradient(y: f32) -> vec3f {
  let haze = 1 - abs(y);
  let haze4 = haze * haze * haze * haze;
  let above = mix(lighting.sky_color, lighting.horizon_color, haze4);
  let below = mix(lighting.ground_color, lighting.horizon_color, haze4 * haze4);
  return select(below, above, y > 0);
}
