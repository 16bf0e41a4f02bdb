// A step of the glow's blur: down to half size, or with UPWARD, back up and into the larger level.

#include "filter.wgsl"

@group(0) var source: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;
#if UPWARD
@group(0) var own: texture_2d<f32>;
#endif

// Four taps at the corners of a square, `reach` texels from its middle.
fn corners(at: vec2f, reach: f32) -> vec4f {
  let step = reach / vec2f(textureDimensions(source));
  return (textureSampleLevel(source, smooth_sampler, at - step, 0) +
          textureSampleLevel(source, smooth_sampler, at + step, 0) +
          textureSampleLevel(source, smooth_sampler, at + vec2f(step.x, -step.y), 0) +
          textureSampleLevel(source, smooth_sampler, at - vec2f(step.x, -step.y), 0)) / 4;
}

fn filtered(pixel: vec2i) -> vec4f {
  let at = place_of(pixel);
#if UPWARD
  return mix(textureLoad(own, pixel, 0), corners(at, 0.6), 0.72);
#else
  return mix(corners(at, 0.75), corners(at, 1.75), 0.3);
#endif
}
