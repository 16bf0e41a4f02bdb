// A material as rays.wgsl reads it: 16 by 16 texels across its coordinates, and then their mean.

#include "material.wgsl"

@group(0) var<uniform> swatch: vec4u;  // Its number, and whether it is lit.
@group(0) var<storage, read_write> swatches: array<vec2u>;

fn read_small(slot: Slot, picture: texture_2d<f32>, reader: sampler, index: u32) -> vec3f {
  if slot.used == 0 {
    return vec3f(1);
  }
  let uv = (vec2f(vec2u(index % 16, index / 16)) + 0.5).xyxy / 16;
  let texels = f32(textureDimensions(picture).x) * length(slot.u);
  let level = select(log2(max(texels / 16, 1)), 16, index == 256);
  return textureSampleLevel(picture, reader, vec2f(dot(slot.u, uv), dot(slot.v, uv)) + slot.offset, level).rgb;
}

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if id.x > 256 {
    return;
  }
  let color = material.base_color.rgb *
              read_small(material.base_color_slot, base_color_texture, base_color_sampler, id.x);
  let glow = material.emissive * read_small(material.emissive_slot, emissive_texture, emissive_sampler, id.x);
  let exponent = ceil(saturate((log2(max(max(glow.r, glow.g), max(glow.b, 1e-9))) + 4) / 16) * 255) / 255;
  swatches[swatch.x * 257 + id.x] = vec2u(pack4x8unorm(vec4f(sqrt(saturate(color)), f32(swatch.y))),
                                          pack4x8unorm(vec4f(glow / exp2(exponent * 16 - 4), exponent)));
}
