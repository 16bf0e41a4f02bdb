// From the scene's texels to sRGB pixels. Both ways to smooth edges map texels before they mix
// them, or a bright edge would stay jagged.

#include "filter.wgsl"
#include "tone_map.wgsl"
#if FXAA
#include "fxaa.wgsl"
#endif

#if BLOOM
@group(0) var bloom: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;
#endif

fn filtered(pixel: vec2i) -> vec4f {
  var glow = vec3f(0);
#if BLOOM
  glow = textureSampleLevel(bloom, smooth_sampler, place_of(pixel), 0).rgb * grade.bloom;
#endif
  var color = displayed(scene_sample(pixel, 0), glow);
#if MULTISAMPLED
  for (var index = 1; index < 4; index++) {
    color += displayed(scene_sample(pixel, index), glow);
  }
  color /= 4;
#endif
#if FXAA
  let edge = find_edge(pixel);
  if edge.share > 0 {
    color = mix(color, displayed(scene_sample(pixel + edge.across, 0), glow), edge.share);
  }
#endif
  let from_middle = place_of(pixel) * 2 - 1;
  let shown = color.rgb * (1 - grade.vignette * smoothstep(0.2, 2, dot(from_middle, from_middle)));
  let srgb = select(1.055 * pow(shown, vec3f(1 / 2.4)) - 0.055, 12.92 * shown,
                    shown < vec3f(0.0031308));
  // Under half a step of noise hides the bands in a smooth sky.
  let noise = fract(dot(vec2f(pixel), vec2f(0.7548777, 0.5698403))) - 0.5;
  return vec4f(srgb + noise * (1 - color.a) * (0.95 / 255), 1);
}
