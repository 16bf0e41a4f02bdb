// One rung of a reflection probe: from the six faces that it has drawn, which lie in a row, or
// with SOFT, by blurring the rung before.

#include "filter.wgsl"
#include "noise.wgsl"
#include "octahedron.wgsl"

@group(0) var source: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;

fn filtered(pixel: vec2i) -> vec4f {
  let direction = square_direction(vec2f(pixel) / (output.size - 1));
  let whole = vec2f(textureDimensions(source));
#if SOFT
  let axes = axes_around(direction);
  var spoke = vec2f(1, 0);
  var sum = vec4f(0);
  for (var tap = 0.0; tap < 24; tap += 1) {
    let part = (tap + 0.5) / 24;
    let place = square_place(axes * vec3f(spoke * (sqrt(part) * 9 / output.size.x), 1));
    let light = textureSampleLevel(source, smooth_sampler, (0.5 + place * (whole - 1)) / whole, 0).rgb;
    sum += vec4f(light, 1) * exp(-2 * part);
    spoke = next_spoke(spoke);
  }
  return sum / sum.w;
#else
  let size = abs(direction);
  let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
  let local = direction * axes_around(select(vec3f(0), sign(direction), vec3i(0, 1, 2) == vec3i(axis)));
  let texel = clamp((local.xy / local.z * vec2f(0.5, -0.5) + 0.5) * whole.y, vec2f(0.5), vec2f(whole.y - 0.5));
  let face = f32(2 * axis + i32(direction[axis] < 0));
  let light = textureSampleLevel(source, smooth_sampler, (texel + vec2f(face * whole.y, 0)) / whole, 0);
  // A lamp's own highlight is added as the surface is lit.
  return vec4f(clamp(light.rgb, vec3f(0), vec3f(64)), 1);
#endif
}
