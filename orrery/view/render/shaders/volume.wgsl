// An IrradianceVolume: a grid of probes, each in the middle of its cell. A probe has:
//
// - In `probe_light`, what a white surface would show if it faced along +X, -X, +Y, -Y, +Z and -Z
//   of the volume, with how much of that is open sky. That is below 0 for a probe inside a solid.
// - In `probe_planes`, an octahedral map of the planes that its rays meet: each one's normal over
//   its distance. A point is behind the plane if its dot product with that is above 1. Unlike a
//   distance, this is exact for a wall at any angle, however coarse the map is.

#include "octahedron.wgsl"
#include "region.wgsl"

struct Volume {
  region: Region,
  counts: vec3u,
  first: u32,
  cell: vec3f,
  intensity: f32,
}

const plane_map_side = 16u;
const plane_maps_across = 128u;

fn plane_map_corner(probe: u32) -> vec2u {
  return vec2u(probe % plane_maps_across, probe / plane_maps_across) * plane_map_side;
}

fn pack_light(light: vec4f) -> vec2u {
  let kept = min(light, vec4f(6e4));
  return vec2u(pack2x16float(kept.xy), pack2x16float(kept.zw));
}

fn unpack_light(bits: vec2u) -> vec4f {
  return vec4f(unpack2x16float(bits.x), unpack2x16float(bits.y));
}
