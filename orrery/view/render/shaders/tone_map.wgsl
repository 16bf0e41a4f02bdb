// From the scene's texels to sRGB pixels. resolve.wgsl and fxaa.wgsl each add a way to smooth
// edges. Both map texels before they mix them, or a bright edge would stay jagged.
//
// A texel's alpha says how much of its colour is meant for the display as it is: 1 for a flat
// background, an unlit material or a line, and 0 for light, which is tone mapped.

@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;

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

fn displayed(texel: vec4f) -> vec4f {
  let color = max(texel.rgb, vec3f(0));
  return vec4f(mix(tone_map(color), saturate(color), texel.a), texel.a);
}

// finish(), in the other file, gives a pixel as displayed() does.
@compute @workgroup_size(8, 8)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(picture)) {
    return;
  }
  let color = finish(vec2i(id.xy));
  let srgb = select(1.055 * pow(color.rgb, vec3f(1 / 2.4)) - 0.055, 12.92 * color.rgb,
                    color.rgb < vec3f(0.0031308));
  // Under half a step of noise hides the bands in a smooth sky.
  let noise = fract(dot(vec2f(id.xy), vec2f(0.7548777, 0.5698403))) - 0.5;
  textureStore(picture, id.xy, vec4f(srgb + noise * (1 - color.a) * (0.95 / 255), 1));
}
