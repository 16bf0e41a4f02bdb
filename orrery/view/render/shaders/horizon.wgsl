// How much of the sun, and of the sky, a terrain leaves to each place on it. This is what gives a
// mountain its shadow beyond the shadow maps. It is made again when the ground or the sun moves.

#define HEIGHTS_ONLY
#include "filter.wgsl"
#include "ground.wgsl"

@group(0) var<uniform> to_sun: vec4f;

// The sine of the angle up to the skyline. `way` is the first step, and later ones grow.
fn skyline(at: vec2f, height: f32, way: vec2f, growth: f32, steps: i32) -> f32 {
  var steepest = -1.0;
  var reach = 2.0;
  for (var step = 0; step < steps; step++) {
    let there = round(at + way * reach);
    if any(there < vec2f(0)) || any(there > vec2f(ground.cells)) {
      break;
    }
    steepest = max(steepest, (height_at(vec2i(there)) - height) / (distance(there, at) * ground.cell));
    reach = reach * growth + 0.5;
  }
  return steepest * inverseSqrt(1 + steepest * steepest);
}

fn filtered(pixel: vec2i) -> vec4f {
  let texel = ground.cells / output.size.x;
  let at = floor(place_of(pixel) * ground.cells);
  // From a little above the ground, so that what is smaller than a texel casts nothing.
  let height = height_at(vec2i(at)) + 0.15 * texel * ground.cell;
  var sun = 1.0;
  if to_sun.y < 0.999 {
    let hidden = skyline(at, height, normalize(to_sun.xz) * texel, 1.07, 52);
    sun = smoothstep(-0.025, 0.025, to_sun.y - hidden);
  }
  var sky = 0.0;
  for (var turn = 0; turn < 6; turn++) {
    let angle = f32(turn) * 1.0472 + 0.3;
    let hidden = max(skyline(at, height, vec2f(cos(angle), sin(angle)) * texel, 2.2, 5), 0);
    sky += (1 - hidden * hidden) / 6;
  }
  return vec4f(sun, sky, 0, 1);
}
