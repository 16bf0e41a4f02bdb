// How glass has moved a light's rays. Each piece of glass has a map, as that light sees it, of what
// it adds to and takes from the light that would arrive without it.

#include "environment.wgsl"

struct Caustic {
  projection: mat4x4f,
  light: i32,  // -1 for the sun.
}

struct Caustics {
  list: array<Caustic, 8>,
  count: u32,
}

@group(0) var<uniform> caustics: Caustics;
@group(0) var caustic_maps: texture_2d<f32>;  // In a row.

fn caustic_at(position: vec3f, light: i32) -> vec3f {
  var factor = vec3f(1);
  for (var index = 0u; index < caustics.count; index++) {
    let clip = vec4f(position, 1) * caustics.list[index].projection;
    if caustics.list[index].light == light && all(abs(clip.xy) < vec2f(0.99 * clip.w)) && clip.z < clip.w {
      let size = vec2f(textureDimensions(caustic_maps));
      let place = clip.xy / clip.w * vec2f(0.5, -0.5) + vec2f(0.5 + f32(index), 0.5);
      factor += textureSampleLevel(caustic_maps, sky_sampler, place * size.y / size, 0).rgb;
    }
  }
  return max(factor, vec3f(0));
}
