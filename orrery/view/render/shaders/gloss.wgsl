// What opaque meshes leave beside their light. The alpha of `colors` tells which of three it is:
//
//     0   nothing
//     1   lit: `normals` has the normal and roughness of its mirror, and `colors` how much that gives
//     2   still to be lit: they have its normal, roughness and colour; `rests` has the mesh's own
//         normal, its metalness and its occlusion; and the scene's texel is what it gives off
//
// Of a pixel's samples, the first stands for all.

#include "scene_depth.wgsl"

#if MULTISAMPLED
@group(0) var normals: texture_multisampled_2d<f32>;
@group(0) var colors: texture_multisampled_2d<f32>;
const first_sample = vec2f(0.375, 0.125);
#else
@group(0) var normals: texture_2d<f32>;
@group(0) var colors: texture_2d<f32>;
const first_sample = vec2f(0.5);
#endif
#if DEFERRED
@group(0) var rests: texture_2d<f32>;
#endif

// Its normal and roughness; or zeros.
fn mirror_at(pixel: vec2i) -> vec4f {
  return select(textureLoad(normals, pixel, 0), vec4f(0), textureLoad(colors, pixel, 0).a == 0);
}

fn first_depth(pixel: vec2i) -> f32 {
  return textureLoad(depths, pixel, 0).r;
}

fn surface_position(pixel: vec2i) -> vec3f {
  return position_at(vec2f(pixel) + first_sample, first_depth(pixel));
}
