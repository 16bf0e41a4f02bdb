// Runs `fn filtered(pixel: vec2i) -> vec4f` for each pixel of a picture. It is a compute shader where
// there are any, since some GPUs give those many more of their cores.

struct Output {
  size: vec2f,
  corner: vec2u,  // Of the part that is written; only with COMPUTE.
}

@group(0) var<uniform> output: Output;

#if COMPUTE
#if FLOAT_OUTPUT
@group(0) var result: texture_storage_2d<rgba16float, write>;
#else
@group(0) var result: texture_storage_2d<rgba8unorm, write>;
#endif

@compute @workgroup_size(8, 8)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if all(vec2f(id.xy) < output.size) {
    textureStore(result, output.corner + id.xy, filtered(vec2i(id.xy)));
  }
}
#else
#include "fullscreen.wgsl"

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return filtered(vec2i(position.xy));
}
#endif

fn place_of(pixel: vec2i) -> vec2f {
  return (vec2f(pixel) + 0.5) / output.size;
}
