// Where a pixel's surface was in the frame before.

#include "scene_depth.wgsl"

struct Settings {
  to_history: mat4x4f,  // Like View.projection, for the frame before.
  share: f32,           // Of this frame.
  ticks: f32,           // Since the frame before.
}

@group(0) var<uniform> settings: Settings;
#if MOTION
@group(0) var motion: texture_2d<f32>;
@group(0) var<uniform> stamp: vec4f;  // Only texels with this alpha are of this frame.
#endif

// In parts of the picture's width and height.
fn way_back(pixel: vec2i, depth: f32) -> vec2f {
  var position = position_at(vec2f(pixel) + 0.5, depth);
#if MOTION
  let moved = textureLoad(motion, pixel, 0);
  position -= select(vec3f(0), moved.xyz * settings.ticks, moved.w == stamp.x);
#endif
  let clip = vec4f(position, 1) * settings.to_history;
  return (clip.xy / max(clip.w, 1e-9) - pixel_place(vec2f(pixel) + 0.5)) * vec2f(0.5, -0.5);
}
