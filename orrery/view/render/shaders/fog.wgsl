// What the air does to a texel of the scene on its way to the eye.

#include "environment.wgsl"
#if MIST
#include "mist.wgsl"
#endif

fn fogged(color: vec4f, position: vec3f) -> vec4f {
  var seen = color;
  if lighting.fog != 0 {
    let sight = line_of_sight(position);
    let range = length(sight);
    let behind = mix(vec4f(sky_at(sight / range, 6) * lighting.exposure, 0), lighting.flat_color,
                     lighting.flat_color.a);
    seen = mix(behind, color, exp(-lighting.fog * range));
  }
#if MIST
  seen = misted(seen, position);
#endif
  return seen;
}
