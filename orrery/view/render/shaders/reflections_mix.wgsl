// Smooths what reflections.wgsl has found, and gives what it changes in each pixel, which until now
// mirrors the probes and the sky.

#include "ambient.wgsl"
#include "filter.wgsl"
#include "fog.wgsl"
#include "gloss.wgsl"
#include "noise.wgsl"

@group(0) var<uniform> settings: vec4f;  // The start of those of reflections.wgsl.
@group(0) var found: texture_2d<f32>;

fn smoothed(pixel: vec2i, mirror: vec4f, position: vec3f) -> vec4f {
  var sum = textureLoad(found, pixel, 0);
  var total = 1.0;
  let radius = min((mirror.w * mirror.w - 0.0065) * 1.5, 0.015) * view.height;
  let tolerance = 0.02 * dot(position, view.forward);
  var spoke = turned_by(pixel_noise(vec2f(pixel)));
  for (var tap = 0.0; tap < 24 && radius > 0.5; tap += 1) {
    let other = within_view(pixel + vec2i(round(spoke * (radius * sqrt((tap + 1) / 24)))));
    let theirs = mirror_at(other);
    let weight = saturate(dot(theirs.xyz, mirror.xyz) * 10 - 9) * saturate(1 - 8 * abs(theirs.w - mirror.w)) *
                 saturate(1 - abs(dot(surface_position(other) - position, mirror.xyz)) / tolerance);
    sum += textureLoad(found, other, 0) * weight;
    total += weight;
    spoke = next_spoke(spoke);
  }
  return sum / total;
}

fn filtered(pixel: vec2i) -> vec4f {
  let mirror = mirror_at(pixel);
  if mirror.w == 0 || mirror.w >= settings.y {
    return vec4f(0);
  }
  let position = surface_position(pixel);
  let seen = smoothed(pixel, mirror, position);
  if seen.a == 0 {
    return vec4f(0);
  }
  let normal = unit(mirror.xyz);
  var color = textureLoad(colors, pixel, 0);
#if DEFERRED
  if color.a == 2 {
    let rest = textureLoad(rests, pixel, 0);
    let parts = mirrored_parts(vec4f(color.rgb, plain_reflectance), mirror.w,
                               -dot(normal, unit(line_of_sight(position))));
    color = vec4f(mix(parts.www, parts.rgb, rest.z) * rest.w, 1);
  }
#endif
  let before = mirrored_light(position, normal, mirror.w, gathered_light(position, normal, normal));
  let change = (seen.rgb - before * lighting.exposure * seen.a) * color.rgb;
  return vec4f(fogged(vec4f(change, 0), position).rgb - fogged(vec4f(0), position).rgb, 0);
}
