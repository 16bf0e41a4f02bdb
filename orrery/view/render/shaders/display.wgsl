// Copies a camera's picture to its part of the target. A compute shader cannot write to every
// window. With DECODE, the target encodes sRGB by itself.

@group(0) var<uniform> origin: vec4f;
@group(0) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let color = textureLoad(picture, vec2i(position.xy - origin.xy), 0).rgb;
#if DECODE
  return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92,
                      color < vec3f(0.04045)), 1);
#else
  return vec4f(color, 1);
#endif
}
