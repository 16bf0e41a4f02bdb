// Meshes with no material: for the prepass, for shadow maps, and with MOTION, for how far each
// pixel's surface has come in this tick.

#include "drawn.wgsl"

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
#if MOTION
  @location(0) step: vec3f,
#endif
}

@vertex
fn vertex(@location(first_attribute) position: vec3f, drawn: Drawn) -> Varyings {
  let instance = instance_of(drawn);
  var out: Varyings;
  out.clip = project(placed(place(instance), position));
#if MOTION
  out.step = placed(current_placement(instance), position) -
             placed(previous_placement(instance), position);
#endif
  return out;
}

#if MOTION
@group(0) var<uniform> stamp: vec4f;

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.step, stamp.x);
}
#endif
