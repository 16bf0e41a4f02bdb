// One terrain's heights and layers. `at` is always in cells from its corner.

#include "ground_noise.wgsl"

struct GroundLayer {
  color: vec3f,
  roughness: f32,
  slopes: vec2f,
  heights: vec2f,
  tiles_a_metre: f32,  // 0 without a texture.
  bumps: f32,
  height_blend: f32,
}

struct Ground {
  corner: vec3f,  // In the world.
  cell: f32,      // In metres.
  cells: f32,
  has_tint: u32,
  has_paint: u32,
  layers: array<GroundLayer, 4>,
}

@group(0) var<uniform> ground: Ground;
@group(0) var heights: texture_2d<f32>;

const slope_blend = 0.06;  // As in world/terrain/terrain.hpp.

// It is exact: three bytes hold a whole number of steps.
fn height_at(at: vec2i) -> f32 {
  let bytes = round(textureLoad(heights, clamp(at, vec2i(0), vec2i(i32(ground.cells))), 0).rgb * 255);
  return ((bytes.b - 128) * 65536 + bytes.g * 256 + bytes.r) / 1024;
}

#if !HEIGHTS_ONLY
@group(0) var layer_paint: texture_2d<f32>;
@group(0) var tint: texture_2d<f32>;
@group(0) var horizon: texture_2d<f32>;
@group(0) var map_sampler: sampler;

fn within(value: f32, span: vec2f, blend: f32) -> f32 {
  return smoothstep(-blend, blend, value - span.x) * smoothstep(-blend, blend, span.y - value);
}

// Level ground is well inside a span that starts at 0.
fn within_slopes(slope: f32, span: vec2f) -> f32 {
  return within(slope, vec2f(select(-1, span.x, span.x > 0), span.y), slope_blend);
}

// In a texture that has a texel for each point of the grid.
fn point_texel(at: vec2f) -> vec2f {
  return (at + 0.5) / (ground.cells + 1);
}

// What makes the edges of layers ragged, and then the slope of bumps of the same shapes. Those that
// are smaller than `pixel` metres are left out.
fn unevenness(at: vec2f, pixel: f32) -> vec3f {
  let place = at * ground.cell;
  let large = ripples(place / 61);
  let medium = ripples(place / 17 + 0.4) * saturate(2 - pixel / 3);
  let small = ripples(place / 4.3 + 0.7) * saturate(2 - pixel / 0.8);
  return vec3f(0.5, 0.25, 0.25) * large + vec3f(0.45, 0.4, 0.4) * medium + 0.35 * small;
}

// As layers_at in world/terrain/ground.cpp, but for `ragged`.
fn layer_shares(at: vec2f, height: f32, slope: f32, ragged: f32) -> vec4f {
  var shares = vec4f(1, 0, 0, 0);
  for (var index = 1; index < 4; index++) {
    let layer = ground.layers[index];
    let share = within_slopes(slope + ragged * 2 * slope_blend * saturate(slope * 4), layer.slopes) *
                within(height + ragged * layer.height_blend, layer.heights, layer.height_blend / 3);
    shares = mix(shares, vec4f(vec4i(0, 1, 2, 3) == vec4i(index)), share);
  }
  if ground.has_paint != 0 {
    let paint = textureSampleLevel(layer_paint, map_sampler, point_texel(at), 0);
    shares = shares * saturate(1 - dot(paint, vec4f(1))) + paint;
  }
  return shares / dot(shares, vec4f(1));
}

// How much of the sun it sees, and of the sky.
fn openness_at(at: vec2f) -> vec2f {
  return textureSampleLevel(horizon, map_sampler, at / ground.cells, 0).xy;
}
#endif
