// From light to the display's colours.

#include "scene.wgsl"

struct Grade {
  tint: vec3f,
  contrast: f32,
  lift: vec3f,
  saturation: f32,
  curve: u32,  // ToneMapping.
  bloom: f32,
  vignette: f32,
}

@group(0) var<uniform> grade: Grade;

// The Khronos PBR Neutral curve. It leaves colours as authored up to the shoulder, and beyond it
// compresses them towards white.
fn neutral_curve(light: vec3f) -> vec3f {
  const shoulder = 0.76;
  let darkest = min(min(light.r, light.g), min(light.b, 0.08));
  let color = light - (darkest - 6.25 * darkest * darkest);
  let peak = max(brightest(color), shoulder);
  let mapped_peak = 1 - (1 - shoulder) * (1 - shoulder) / (peak + 1 - 2 * shoulder);
  let saturation = 1 / (0.15 * (peak - mapped_peak) + 1);
  return mix(vec3f(mapped_peak), color * (mapped_peak / peak), saturation);
}

// Hill's fit to the ACES transforms, with an exposure that keeps mid grey where it was.
fn aces_curve(light: vec3f) -> vec3f {
  const into_aces = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383,
                            0.04823, 0.01566, 0.83777);
  const into_srgb = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276,
                            -0.07367, -0.00605, 1.07602);
  let v = into_aces * (light * 1.5);
  return into_srgb * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081));
}

fn tone_map(light: vec3f) -> vec3f {
  var color = light * grade.tint;
  if grade.saturation != 1 || grade.contrast != 1 {
    color = mix(vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722))), color, grade.saturation);
    color = 0.18 * pow(max(color, vec3f(1e-9)) / 0.18, vec3f(grade.contrast));
  }
  if grade.curve == 0 {
    color = neutral_curve(color);
  } else if grade.curve == 1 {
    color = aces_curve(color);
  }
  return mix(grade.lift, vec3f(1), saturate(color));
}

fn displayed(texel: vec4f, glow: vec3f) -> vec4f {
  let color = texel.rgb + glow;
  return vec4f(mix(tone_map(color), saturate(color), texel.a), texel.a);
}
