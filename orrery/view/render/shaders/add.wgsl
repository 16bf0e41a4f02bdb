// Adds a picture to the scene: to those of a pixel's samples that show what its first does.

#include "fullscreen.wgsl"
#include "scene_depth.wgsl"

@group(0) var addition: texture_2d<f32>;

struct Added {
  @location(0) light: vec4f,
#if MULTISAMPLED
  @builtin(sample_mask) samples: u32,
#endif
}

@fragment
fn fragment(@builtin(position) clip: vec4f) -> Added {
  let pixel = vec2i(clip.xy);
  var out: Added;
  out.light = textureLoad(addition, pixel, 0);
#if MULTISAMPLED
  let first = distance_at(textureLoad(depths, pixel, 0).r);
  out.samples = 1;
  for (var index = 1; index < 4; index++) {
    let own = distance_at(textureLoad(depths, pixel, index).r);
    out.samples |= u32(abs(own - first) < 0.05 * first) << u32(index);
  }
#endif
  return out;
}
