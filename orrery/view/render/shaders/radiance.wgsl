// One layer of the map of the sky's light: the sky as a surface of some roughness mirrors it, or as
// a matt one gathers it. Its rows are equal steps of height.

#include "environment.wgsl"

struct Layer {
  size: vec2f,
  roughness: f32,  // 0 for the matt layer.
}

@group(0) var<uniform> layer: Layer;

const sample_count = 128u;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

// A direction around +Z, with its probability in w.
fn lobe_sample(index: u32) -> vec4f {
  let part = (f32(index) + 0.5) / f32(sample_count);
  let turn = 2 * pi * fract(f32(index) * 0.618034);
  var height = sqrt(1 - part);
  var density = height / pi;
  if layer.roughness > 0 {
    // GGX, seen straight on: the mirrored direction leans twice as far as the facet.
    let alpha2 = pow(layer.roughness, 4);
    let facet2 = (1 - part) / (1 + (alpha2 - 1) * part);
    let peak = 1 + facet2 * (alpha2 - 1);
    height = 2 * facet2 - 1;
    density = alpha2 / (4 * pi * peak * peak);
  }
  return vec4f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1 - height * height)), height, density);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let at = pixel.xy / layer.size;
  let y = 1 - 2 * at.y;
  let angle = (at.x - 0.5) * 2 * pi;
  let level = vec3f(sin(angle), 0, -cos(angle));
  let normal = level * sqrt(1 - y * y) + vec3f(0, y, 0);
  let east = cross(level, vec3f(0, 1, 0));
  let axes = mat3x3f(east, cross(normal, east), normal);

  // Each sample reads the mipmap whose texels are as wide as its share of the lobe.
  let size = vec2f(textureDimensions(panorama));
  let texels_a_sample = size.x * size.y / (4 * pi * f32(sample_count));
  var sum = vec4f(0);
  for (var index = 0u; index < sample_count; index++) {
    let drawn = lobe_sample(index);
    let weight = select(1, max(drawn.z, 0), layer.roughness > 0);
    let mipmap = max(0.5 * log2(texels_a_sample / drawn.w) + 0.5, 0);
    sum += vec4f(sky_light_at(axes * drawn.xyz, mipmap), 1) * weight;
  }
  return sum / sum.w;
}
