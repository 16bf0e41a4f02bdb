// Meshes with no material: for the prepass; for shadow maps; with MOTION, for how far each pixel's
// surface has come in this tick; and with WINDING, for caps.wgsl.

#include "drawn.wgsl"
#if SKINNED
#include "skinned.wgsl"
#endif
#if CUT
#include "cutters.wgsl"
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
#if CUT
  @location(1) position: vec3f,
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
  let position = placed(place(instance), shape.position);
  out.clip = project(position);
#if CUT
  out.position = position;
#endif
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

#if WINDING
@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let beyond = vec4f(dot(in.position, view.forward)) > exits_at(in.clip.xy).distances;
  return vec4f(beyond) * select(1.0, -1.0, front);
}
#endif

#if CUT && !WINDING
@fragment
fn fragment(in: Varyings) {
  if is_cut(in.position) {
    discard;
  }
}
#endif
