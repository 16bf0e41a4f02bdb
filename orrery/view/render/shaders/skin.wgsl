// Deforms the instances of one mesh, once for all the passes that draw them. skinned.wgsl reads the
// result.

#include "deform.wgsl"

// Where the mesh is in `skins`, its count of vertices, and the first of these instances in `jobs`.
@group(0) var<uniform> batch: vec4u;
// For each instance: its first vertex in `skinned`, and its pose.
@group(0) var<storage, read> jobs: array<vec2u>;
@group(0) var<storage, read_write> skinned: array<vec4u>;

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= batch.y {
    return;
  }
  let job = jobs[batch.z + id.y];
  let it = deform(batch.x, job.y, id.x);
  let step = clamp(it.step, vec3f(-6e4), vec3f(6e4));
  skinned[2 * (job.x + id.x)] = vec4u(bitcast<vec3u>(it.position), 0);
  skinned[2 * (job.x + id.x) + 1] =
      vec4u(pack2x16float(step.xy), pack2x16float(vec2f(step.z, it.normal.x)),
            pack2x16float(it.normal.yz), pack4x8snorm(it.tangent));
}
