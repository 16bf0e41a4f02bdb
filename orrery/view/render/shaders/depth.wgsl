// Meshes with no material: for the prepass, for shadow maps, and with MOTION, for how far each
// pixel's surface has come in this tick.

#include "drawn.wgsl"
#if SKINNED
#include "skinned.wgsl"
#endif

struct DepthVertex {
  @location(first_attribute) position: vec3f,
#if SKINNED
  @builtin(vertex_index) number: u32,
#endif
}

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
#if MOTION
  @location(0) step: vec3f,
#endif
}

@vertex
fn vertex(in: DepthVertex, drawn: Drawn) -> Varyings {
  let instance = instance_of(drawn);
#if SKINNED
  let shape = deformed_vertex(instance, in.number);
#else
  let shape = in;
#endif
  var out: Varyings;
  out.clip = project(placed(place(instance), shape.position));
#if MOTION && SKINNED
  let before = shape.position - shape.step * skin_fraction();
  out.step = placed(current_placement(instance), before + shape.step) -
             placed(previous_placement(instance), before);
#endif
#if MOTION && !SKINNED
  out.step = placed(current_placement(instance), shape.position) -
             placed(previous_placement(instance), shape.position);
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
