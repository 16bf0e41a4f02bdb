// The map of the sky's light. It has six bands, one under the other: the sky as surfaces with a
// roughness of 0.2 to 1 mirror it, and then as a matt one gathers it. A band's rows are equal steps
// of height.

#include "environment.wgsl"
#include "filter.wgsl"

const sample_count = 128u;

// A direction around +Z, with its probability in w. A roughness of 0 stands for a matt surface.
fn lobe_sample(index: u32, roughness: f32) -> vec4f {
  let part = (f32(index) + 0.5) / f32(sample_count);
  let turn = 2 * pi * fract(f32(index) * 0.618034);
  var height = sqrt(1 - part);
  var density = height / pi;
  if roughness > 0 {
    // GGX, seen straight on: the mirrored direction leans twice as far as the facet.
    let alpha2 = pow(roughness, 4);
    let facet2 = (1 - part) / (1 + (alpha2 - 1) * part);
    let peak = 1 + facet2 * (alpha2 - 1);
    height = 2 * facet2 - 1;
    density = alpha2 / (4 * pi * peak * peak);
  }
  return vec4f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1 - height * height)), height, density);
}

fn filtered(pixel: vec2i) -> vec4f {
  let at = place_of(pixel) * vec2f(1, 6);
  let roughness = select(ceil(at.y) / 5, 0, at.y > 5);
  let y = 1 - 2 * fract(at.y);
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
    let drawn = lobe_sample(index, roughness);
    let weight = select(1, max(drawn.z, 0), roughness > 0);
    let mipmap = max(0.5 * log2(texels_a_sample / drawn.w) + 0.5, 0);
    sum += vec4f(sky_light_at(axes * drawn.xyz, mipmap), 1) * weight;
  }
  return sum / sum.w;
}
