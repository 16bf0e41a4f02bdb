// Ripples, and the mountains in them. The engine mirrors only the sky, so this dims that wherever
// the mirrored ray would meet the skyline.

#include "skyline.wgsl"

const to_the_mountains = 1300.0;

fn skyline_towards(way: vec2f) -> f32 {
  let turn = (atan2(way.x, way.y) / 6.2831853 + 1) * 128;
  return mix(skyline[u32(turn) % 128], skyline[(u32(turn) + 1) % 128], fract(turn));
}

fn surface(in: Fragment, base: Surface) -> Surface {
  let place = in.position.xz;
  let pixel = length(fwidth(place));
  var tilt = vec2f(0);
  var waves_a_metre = 0.11;
  for (var wave = 0.0; wave < 9; wave += 1) {
    let way = vec2f(cos(wave * 2.4), sin(wave * 2.4));
    let bend = 1.7 * sin(dot(place, way.yx) * waves_a_metre * 0.37 + wave);
    let phase = dot(place, way) * waves_a_metre + bend + in.time * sqrt(4 * waves_a_metre);
    tilt += way * cos(phase) * saturate(1.5 - pixel * waves_a_metre);
    waves_a_metre *= 1.7;
  }
  var result = base;
  result.normal = normalize(vec3f(tilt.x * parameter(0), 1, tilt.y * parameter(0)));

  let ray = reflect(-in.to_eye, result.normal);
  let way = normalize(ray.xz);
  let nearest = dot(place, way);
  let inside = to_the_mountains * to_the_mountains - dot(place, place) + nearest * nearest;
  let run = max(sqrt(max(inside, 0)) - nearest, 100);
  let up = run * ray.y / length(ray.xz) / (to_the_mountains * skyline_towards(place + way * run));
  let mountain = mix(0.14, 0.6, smoothstep(0.3, 0.9, up));
  result.occlusion = mix(mountain, 1, smoothstep(0.96, 1.04, up));
  return result;
}
