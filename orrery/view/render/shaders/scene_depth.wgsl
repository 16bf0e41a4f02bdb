// The scene's depth buffer. A pixel's samples give their furthest.

#include "view.wgsl"

#if MULTISAMPLED
@group(0) var depths: texture_multisampled_2d<f32>;
#else
#include "unfiltered.wgsl"
@group(0) var depths: unfiltered_texture;
#endif

fn within_view(pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(0), vec2i(i32(view.width), i32(view.height)) - 1);
}

fn depth_at(pixel: vec2i) -> f32 {
  let at = within_view(pixel);
#if MULTISAMPLED
  return min(min(textureLoad(depths, at, 0).r, textureLoad(depths, at, 1).r),
             min(textureLoad(depths, at, 2).r, textureLoad(depths, at, 3).r));
#else
  return textureLoad(depths, at, 0).r;
#endif
}
