// The light that is bright enough to glow, at half size.

#include "filter.wgsl"
#include "scene.wgsl"

struct Settings {
  threshold: f32,
}

@group(0) var<uniform> settings: Settings;

fn filtered(pixel: vec2i) -> vec4f {
  var sum = vec3f(0);
  for (var index = 0; index < 4; index++) {
    let texel = scene_sample(pixel * 2 + vec2i(index % 2, index / 2), 0);
    let peak = max(brightest(texel.rgb), 1e-6);
    // It sets in gently, and a lone spark is capped so that it does not flash.
    let over = max(peak - settings.threshold / 2, 0);
    let kept = min(over * over / (over + settings.threshold / 2 + 1e-6), 64);
    sum += texel.rgb * (kept / peak * (1 - texel.a));
  }
  return vec4f(sum / 4, 0);
}
