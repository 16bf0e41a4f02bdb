// From the photons that have landed around each texel to its change in light.

#include "filter.wgsl"

@group(0) var<storage, read> splats: array<i32>;

fn filtered(pixel: vec2i) -> vec4f {
  const photons_a_texel = 16.0;
  let side = i32(output.size.x);
  var sum = vec3f(0);
  for (var index = 0; index < 9; index++) {
    let step = vec2i(index % 3, index / 3) - 1;
    let at = clamp(pixel + step, vec2i(0), vec2i(side - 1));
    let first = 3 * (at.y * side + at.x);
    let weights = 2 - abs(step);
    sum += vec3f(vec3i(splats[first], splats[first + 1], splats[first + 2])) * f32(weights.x * weights.y);
  }
  // Light that is thrown far fades out before the map ends.
  let edge = abs(place_of(pixel) * 2 - 1);
  let change = sum / (16 * 4096 * photons_a_texel) * saturate(4 - 4 * max(edge.x, edge.y));
  return vec4f(min(change, vec3f(100)), 0);
}
