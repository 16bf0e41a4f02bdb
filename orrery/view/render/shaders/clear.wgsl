// Sets the depths inside the scissor to the far plane. A pass can only clear all of its target, and
// on some GPUs that takes as long as drawing over all of it.

#include "view.wgsl"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}
