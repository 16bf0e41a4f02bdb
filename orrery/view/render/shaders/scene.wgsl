// The scene's light, before tone mapping.
//
// A texel's alpha above 0 says how much of its colour is meant for the display as it is: 1 for a
// flat background, an unlit material or a line. Below 0, it says how much of it is the sky's light,
// which is the part that ambient occlusion darkens.

#include "encoding.wgsl"

#if MULTISAMPLED
@group(0) var scene: texture_multisampled_2d<f32>;
#else
@group(0) var scene: texture_2d<f32>;
#endif
#if OCCLUSION
@group(0) var occlusion: texture_2d<f32>;
#endif

// Its alpha is not below 0. Without multisampling, `index` must be 0.
fn scene_sample(pixel: vec2i, index: i32) -> vec4f {
  let at = clamp(pixel, vec2i(0), vec2i(textureDimensions(scene)) - 1);
  var texel = textureLoad(scene, at, index);
#if OCCLUSION
  texel = vec4f(texel.rgb * (1 + min(texel.a, 0) * (1 - textureLoad(occlusion, at, 0).r)), texel.a);
#endif
  texel = max(texel, vec4f(0));
  return vec4f(to_light(texel.rgb), texel.a);
}

fn brightest(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}
