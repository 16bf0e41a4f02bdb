#include "filter.wgsl"

@group(0) var source: texture_2d<f32>;

fn filtered(pixel: vec2i) -> vec4f {
  return textureLoad(source, pixel, 0);
}
