// What the shaders that cull have in common. Each has a `job` with the pyramid's `levels` and
// `level_count`.

#include "view.wgsl"

// Of an indirect draw.
struct Arguments {
  index_count: u32,
  instance_count: u32,
  first_index: u32,
  base_vertex: u32,
  first_instance: u32,
}

@group(0) var<storage, read> pyramid: array<f32>;

// Whether the prepass covers all of a box.
fn is_hidden(center: vec3f, half: vec3f) -> bool {
  var low = vec2f(1e9);
  var high = vec2f(-1e9);
  var nearest = 0.0;
  for (var corner = 0u; corner < 8; corner++) {
    let clip = project(center + select(-half, half, (vec3u(corner) & vec3u(1, 2, 4)) != vec3u(0)));
    if clip.z >= clip.w {
      return false;
    }
    let point = clip.xyz / clip.w;
    low = min(low, point.xy * vec2f(1, -1));
    high = max(high, point.xy * vec2f(1, -1));
    nearest = max(nearest, point.z);
  }
  // A pixel more on each side is for lines and points.
  let size = vec2f(view.width, view.height);
  let first = vec2u(clamp((low + 1) / 2 * size - 1, vec2f(0), size - 1)) / 4;
  let last = vec2u(clamp((high + 1) / 2 * size + 1, vec2f(0), size - 1)) / 4;
  let span = max(last.x - first.x, last.y - first.y);
  let shift = min(firstLeadingBit(span / 2 | 1), job.level_count - 1);
  let level = job.levels[shift];
  for (var y = first.y >> shift; y <= last.y >> shift; y++) {
    for (var x = first.x >> shift; x <= last.x >> shift; x++) {
      // The margin is for the rasteriser, which rounds its corners.
      if pyramid[level.x + y * level.y + x] <= nearest * 1.0001 + 1e-7 {
        return false;
      }
    }
  }
  return true;
}
