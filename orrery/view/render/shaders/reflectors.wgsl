// Reflection probes. Each is a ladder of octahedral maps, and a box to which they are projected.

#include "environment.wgsl"
#include "ladder.wgsl"
#include "octahedron.wgsl"
#include "region.wgsl"

struct Reflector {
  region: Region,
  corner: vec2f,
}

struct Reflectors {
  list: array<Reflector, 16>,  // From the smallest.
  count: u32,
  size: f32,
  last_level: f32,
}

@group(0) var<uniform> reflectors: Reflectors;
@group(0) var reflector_maps: texture_2d<f32>;

fn probed_reflection(position: vec3f, direction: vec3f, roughness: f32, beyond: vec3f) -> vec3f {
  let alpha = roughness * roughness;
  var light = vec3f(0);
  var left = 1.0;
  for (var index = 0u; index < reflectors.count && left > 0; index++) {
    let region = reflectors.list[index].region;
    let local = place_in(region, position);
    let weight = saturate(1 - length(max(abs(local) - half_of(region), vec3f(0))) / region.fade);
    if weight > 0 {
      let inverse = inverse_of(along_axes(region, direction));
      let to_wall = max(smallest_of(abs(inverse) * half_of(region) - inverse * local), 0);
      let seen = mix(unit(position + direction * to_wall - region.center), direction, alpha);
      let ladder = Ladder(reflectors.list[index].corner, vec2f(reflectors.size), reflectors.last_level, true);
      light += read_ladder(reflector_maps, sky_sampler, ladder, square_place(seen),
                           log2(alpha * reflectors.size * 0.3)).rgb * (weight * left);
      left *= 1 - weight;
    }
  }
  return light + beyond * left;
}
