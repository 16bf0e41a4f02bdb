// Puts a decal's image in a ladder of 512 texels. It keeps square roots, so that eight bits do for
// dark colours.

#include "filter.wgsl"
#include "ladder.wgsl"

@group(0) var source: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;

fn filtered(pixel: vec2i) -> vec4f {
  let level = select(0, 9 - firstLeadingBit(u32(511 - pixel.y) | 1), pixel.x >= 512);
  let area = rung_area(vec2f(512), level);
  let size = vec2f(textureDimensions(source));
  let texel = textureSampleLevel(source, smooth_sampler, (vec2f(pixel) + 0.5 - area.xy) / area.zw,
                                 max(log2(sqrt(size.x * size.y) / area.z), 0));
  return vec4f(sqrt(saturate(texel.rgb)), texel.a);
}
