// From the scene's samples to sRGB pixels.
//
// A sample's alpha says how much of its colour is meant for the display as it is: 1 for a flat
// background, an unlit material or a line, and 0 for light, which is tone mapped. Each sample is
// mapped before they are averaged, or a bright edge would stay jagged.

@group(0) @binding(0) var scene: texture_multisampled_2d<f32>;

// The Khronos PBR Neutral curve. It leaves colours as authored up to the shoulder, and beyond it
// compresses them towards white.
fn tone_map(light: vec3f) -> vec3f {
  const shoulder = 0.76;
  let darkest = min(min(light.r, light.g), min(light.b, 0.08));
  let color = light - (darkest - 6.25 * darkest * darkest);
  let peak = max(max(color.r, color.g), max(color.b, shoulder));
  let mapped_peak = 1 - (1 - shoulder) * (1 - shoulder) / (peak + 1 - 2 * shoulder);
  let saturation = 1 / (0.15 * (peak - mapped_peak) + 1);
  return mix(vec3f(mapped_peak), color * (mapped_peak / peak), saturation);
}

fn display(pixel: vec2i, index: i32) -> vec4f {
  let texel = max(textureLoad(scene, pixel, index), vec4f(0));
  return vec4f(mix(tone_map(texel.rgb), saturate(texel.rgb), texel.a), texel.a);
}

fn encode_srgb(color: vec3f) -> vec3f {
  return select(1.055 * pow(color, vec3f(1 / 2.4)) - 0.055, 12.92 * color, color < vec3f(0.0031308));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let pixel = vec2i(position.xy);
  let color = (display(pixel, 0) + display(pixel, 1) + display(pixel, 2) + display(pixel, 3)) / 4;
  // Under half a step of noise hides the bands in a smooth sky.
  let noise = fract(dot(position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
  return vec4f(encode_srgb(color.rgb) + noise * (1 - color.a) * (0.95 / 255), 1);
}
