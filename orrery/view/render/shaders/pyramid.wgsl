// The Hi-Z pyramid, with all its levels in one buffer. A cell of the first has the furthest depth
// of 4 by 4 pixels, and one of each later level, of 2 by 2 cells. With NEAREST, it has the nearest.

#include "scene_depth.wgsl"

// Each is its first cell, its width and its height.
struct Step {
  source: vec4u,
  level: vec4u,
}

@group(0) var<uniform> step: Step;
@group(0) var<storage, read_write> pyramid: array<f32>;

#if NEAREST
const no_depth = 0.0;
#else
const no_depth = 1.0;
#endif

fn joined(a: f32, b: f32) -> f32 {
  return select(min(a, b), max(a, b), no_depth == 0);
}

@compute @workgroup_size(8, 8)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= step.level.yz) {
    return;
  }
  var depth = no_depth;
  if step.level.x == 0 {
    for (var index = 0u; index < 16; index++) {
      depth = joined(depth, depth_at(vec2i(id.xy * 4 + vec2u(index % 4, index / 4))));
    }
  } else {
    for (var index = 0u; index < 4; index++) {
      let cell = min(id.xy * 2 + vec2u(index % 2, index / 2), step.source.yz - 1);
      depth = joined(depth, pyramid[step.source.x + cell.y * step.source.y + cell.x]);
    }
  }
  pyramid[step.level.x + id.y * step.level.y + id.x] = depth;
}
