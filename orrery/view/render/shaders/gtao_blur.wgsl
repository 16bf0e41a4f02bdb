// Brings ambient occlusion to full size, from the 4 by 4 cells around that are about as far away.

#include "filter.wgsl"
#include "scene_depth.wgsl"

struct Settings {
  strength: f32,
}

@group(0) var<uniform> settings: Settings;
@group(0) var cells: texture_2d<f32>;

fn filtered(pixel: vec2i) -> vec4f {
  let own = log2(distance_at(depth_at(pixel)));
  var sum = vec2f(1e-4);
  for (var index = 0; index < 16; index++) {
    let at = (pixel + 1) / 2 + vec2i(index % 4, index / 4) - 2;
    let cell = textureLoad(cells, clamp(at, vec2i(0), vec2i(textureDimensions(cells)) - 1), 0);
    sum += vec2f(cell.r, 1) * saturate(1.5 - 16 * abs(cell.g - own));
  }
  return vec4f(pow(sum.x / sum.y, settings.strength));
}
