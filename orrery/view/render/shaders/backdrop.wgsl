// The scene as it stands, for what mirrors it or is seen through. Alpha is the distance.

#include "filter.wgsl"
#include "scene.wgsl"
#include "scene_depth.wgsl"

fn filtered(pixel: vec2i) -> vec4f {
  var light = scene_sample(pixel, 0).rgb;
#if MULTISAMPLED
  light = (light + scene_sample(pixel, 1).rgb + scene_sample(pixel, 2).rgb + scene_sample(pixel, 3).rgb) / 4;
#endif
  return vec4f(light, min(distance_at(depth_at(pixel)), 6e4));
}
