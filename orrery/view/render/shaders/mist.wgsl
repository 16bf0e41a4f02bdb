// Volumetric fog, as a grid of cells over the camera's frustum. Its slices lie in rows of eight, and
// their ends are at squares of equal steps. A cell has the light that the fog sends to the eye from
// in front of its far side, and how much of the rest gets through.

#include "environment.wgsl"

@group(0) var mist: texture_2d<f32>;

fn mist_slice(uv: vec2f, slice: f32) -> vec4f {
  if slice < 0 {
    return vec4f(0, 0, 0, 1);
  }
  let grid = lighting.mist_grid;
  let corner = vec2f(slice % 8, floor(slice / 8)) * grid.xy;
  let texel = corner + clamp(uv * grid.xy, vec2f(0.5), grid.xy - 0.5);
  return textureSampleLevel(mist, sky_sampler, texel / vec2f(textureDimensions(mist)), 0);
}

fn mist_before(position: vec3f) -> vec4f {
  let uv = screen_place(position);
  let ends = sqrt(saturate(dot(position, view.forward) / lighting.mist_distance)) * lighting.mist_grid.z;
  // The slice that the point is in may be lit behind it, so the fog before that one is stretched.
  let whole = max(ends - 1, 0);
  let stretch = min(ends * ends / max(whole * whole, 1e-6), 2);
  let air = mix(mist_slice(uv, floor(whole) - 1), mist_slice(uv, floor(whole)), fract(whole));
  let clear = pow(max(air.a, 1e-9), stretch);
  return vec4f(air.rgb * select((1 - clear) / (1 - air.a), stretch, air.a > 0.98), clear);
}

// For a texel of the scene.
fn misted(color: vec4f, position: vec3f) -> vec4f {
  let air = mist_before(position);
  let light = color.rgb * air.a + air.rgb;
  let own = select(1, saturate(luminance(color.rgb) / max(luminance(light), 1e-9) * air.a), color.a < 0);
  return vec4f(light, color.a * select(air.a, own, color.a < 0));
}
