// The faces of cuts. depth.wgsl has counted, for each place where a pixel's ray leaves the cutters,
// the back faces beyond it less the front ones. Where that is above 0, the place is inside a solid.

#include "cutters.wgsl"
#include "fullscreen.wgsl"
#include "shading.wgsl"

@group(0) var windings: texture_2d<f32>;

struct Cap {
  @location(0) light: vec4f,
  @builtin(frag_depth) depth: f32,
}

// Into the cutter.
fn cap_normal(cutter: Region, position: vec3f) -> vec3f {
  let local = place_in_cutter(cutter, position);
  let round = local * round_axes(cutter);
  let flat = local - round;
  let side = largest_of(abs(flat));
  let outward = select(select(vec3f(0), flat, abs(flat) == vec3f(side)), round, length(round) > side);
  return -unit(mat3x3f(cutter.x.xyz, cutter.y.xyz, cutter.z.xyz) * (outward / half_of(cutter)));
}

@fragment
fn fragment(@builtin(position) clip: vec4f) -> Cap {
  let inside = textureLoad(windings, vec2i(clip.xy), 0) > vec4f(0.5);
  if !any(inside) {
    discard;
  }
  let exits = exits_at(clip.xy);
  let first = select(select(select(3, 2, inside.z), 1, inside.y), 0, inside.x);
  let position = position_in_view(pixel_place(clip.xy), exits.distances[first]);
  let normal = cap_normal(cutters.list[exits.cutters[first]], position);
  let surface = Surface(cutters.cap_color, cutters.cap_emissive, normal, 0, cutters.cap_roughness, 1);
  var light = fogged(shade(surface, position, normal, clip.xy), position);
#if BLENDED
  light = vec4f(light.rgb, 1) * cutters.cap_color.a;
#endif
  let projected = project(position);
  return Cap(light, saturate(projected.z / projected.w));
}
