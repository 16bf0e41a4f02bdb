// A line that is thinner than the scene's pixels is missed by many frames, and upscaling would drop
// it each time. This remembers for a few frames where one was seen, while nothing there moves.

#include "filter.wgsl"
#include "reproject.wgsl"
#include "scene.wgsl"

@group(0) var earlier_lines: texture_2d<f32>;

fn shade_at(pixel: vec2i) -> f32 {
  return sqrt(saturate(luminance(scene_sample(pixel, 0).rgb)));
}

fn filtered(pixel: vec2i) -> vec4f {
  let own = shade_at(pixel);
  let before = vec2f(shade_at(pixel - vec2i(1, 0)), shade_at(pixel - vec2i(0, 1))) - own;
  let after = vec2f(shade_at(pixel + vec2i(1, 0)), shade_at(pixel + vec2i(0, 1))) - own;
  let is_line = any(min(before, after) > vec2f(0.05)) || any(max(before, after) < vec2f(-0.05));
  let remembered = select(textureLoad(earlier_lines, pixel, 0).r - 0.1, 0, settings.share >= 1);
  let speed = length(way_back(pixel, depth_at(pixel)) * output.size);
  return vec4f(select(remembered, 1, is_line) * saturate(1.1 - 2 * speed));
}
