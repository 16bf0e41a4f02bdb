// Runs a project's own pass over the finished picture. Its shader relies on `Pixel`, `color_at`,
// `distance_to` and `parameter`.

#include "filter.wgsl"
#include "scene_depth.wgsl"

struct Settings {
  parameters: array<vec4f, 4>,
}

@group(0) var<uniform> settings: Settings;
@group(0) var picture: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;

struct Pixel {
  color: vec3f,
  uv: vec2f,
  size: vec2f,
  time: f32,
}

fn color_at(uv: vec2f) -> vec3f {
  return textureSampleLevel(picture, smooth_sampler, uv, 0).rgb;
}

fn distance_to(uv: vec2f) -> f32 {
  return distance_at(depth_at(vec2i(uv * vec2f(view.width, view.height))));
}

fn parameter(index: u32) -> f32 {
  return settings.parameters[index / 4 % 4][index % 4];
}

#if CUSTOM
#include CUSTOM
#endif

fn filtered(pixel: vec2i) -> vec4f {
  var color = textureLoad(picture, pixel, 0).rgb;
#if CUSTOM
  color = project_post(Pixel(color, place_of(pixel), output.size, view.time));
#endif
  return vec4f(color, 1);
}
