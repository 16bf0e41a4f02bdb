// Lays particles over the picture that TAA has made, which would have averaged small fast ones away.

#include "filter.wgsl"

@group(0) var scene: texture_2d<f32>;
@group(0) var particles: texture_2d<f32>;  // Premultiplied, and as large as the scene was drawn.
@group(0) var smooth_sampler: sampler;

fn filtered(pixel: vec2i) -> vec4f {
  let over = textureSampleLevel(particles, smooth_sampler, place_of(pixel), 0);
  return textureLoad(scene, pixel, 0) * (1 - over.a) + vec4f(min(over.rgb, vec3f(1000)), 0);
}
