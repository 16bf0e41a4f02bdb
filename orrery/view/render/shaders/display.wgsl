// Copies a camera's picture to its part of the target. A compute shader cannot write to every
// window. With DECODE, the target encodes sRGB by itself. With BLENDED, the interface's layer goes
// over the picture, in linear light.

struct Placing {
  origin: vec2f,
  hides_picture: f32,
  keeps_alpha: f32,  // The layer alone, with alpha that is not premultiplied.
}

@group(0) var<uniform> placing: Placing;
@group(0) var picture: texture_2d<f32>;
#if BLENDED
@group(0) var layer: texture_2d<f32>;
#endif

#include "fullscreen.wgsl"

fn decoded(color: vec3f) -> vec3f {
  return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color < vec3f(0.04045));
}

fn encoded(color: vec3f) -> vec3f {
  return select(1.055 * pow(color, vec3f(1 / 2.4)) - 0.055, color * 12.92, color < vec3f(0.0031308));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  var color = textureLoad(picture, vec2i(position.xy - placing.origin), 0).rgb;
#if BLENDED
  let over = textureLoad(layer, vec2i(position.xy), 0);
  if placing.keeps_alpha != 0 {
    return vec4f(encoded(saturate(over.rgb / max(over.a, 1e-4))), over.a);
  }
  color *= 1 - placing.hides_picture;
  if over.a > 0 {
    color = encoded(saturate(over.rgb + decoded(color) * (1 - over.a)));
  }
#endif
#if DECODE
  return vec4f(decoded(color), 1);
#else
  return vec4f(color, 1);
#endif
}
