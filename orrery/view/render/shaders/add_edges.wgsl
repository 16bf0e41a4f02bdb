// For the samples that add.wgsl leaves out, at the edges of things. They get what is added to a
// neighbour whose first sample shows the same thing.

#include "fullscreen.wgsl"
#include "scene_depth.wgsl"

@group(0) var addition: texture_2d<f32>;

struct Added {
  @location(0) light: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn fragment(@builtin(position) clip: vec4f) -> Added {
  let pixel = vec2i(clip.xy);
  let first = distance_at(textureLoad(depths, pixel, 0).r);
  var out: Added;
  var wanted = 0.0;
  for (var index = 1; index < 4; index++) {
    let own = distance_at(textureLoad(depths, pixel, index).r);
    if abs(own - first) >= 0.05 * first && (out.samples == 0 || abs(own - wanted) < 0.05 * wanted) {
      out.samples |= 1u << u32(index);
      wanted = own;
    }
  }
  var closest = 0.1 * wanted;
  for (var index = 0; index < 9 && out.samples != 0; index++) {
    let other = within_view(pixel + vec2i(index % 3, index / 3) - 1);
    let gap = abs(distance_at(textureLoad(depths, other, 0).r) - wanted);
    if gap < closest {
      closest = gap;
      out.light = textureLoad(addition, other, 0);
    }
  }
  return out;
}
