// Darkens and greys the scene by where each pixel is on the ground.

#include "filter.wgsl"
#include "scene_depth.wgsl"

struct Shroud {
  low: vec2f,
  per_metre: vec2f,  // From metres to fractions of the texture.
  texel: vec2f,
  upright: u32,      // If it is not 0, the ground is the XY plane.
}

@group(0) var<uniform> shroud: Shroud;
@group(0) var picture: texture_2d<f32>;
@group(0) var cells: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;

fn light_at(place: vec2f) -> f32 {
  return textureSampleLevel(cells, smooth_sampler, clamp(place, shroud.texel / 2, 1 - shroud.texel / 2), 0).r;
}

fn filtered(pixel: vec2i) -> vec4f {
  let drawn = place_of(pixel) * vec2f(view.width, view.height);
  let point = view.eye + position_at(drawn, depth_at(vec2i(drawn)));
  let place = (select(point.xz, point.xy, shroud.upright != 0) - shroud.low) * shroud.per_metre;
  let near = shroud.texel / 2;
  let across = vec2f(near.x, -near.y);
  let light = (light_at(place - near) + light_at(place + near) + light_at(place - across) +
               light_at(place + across)) / 4;
  let color = textureLoad(picture, pixel, 0).rgb;
  return vec4f(mix(vec3f(luminance(color)), color, light) * light, 1);
}
