// Wet asphalt with its markings, for streets that are 64 m apart.

#include "noise.wgsl"

#define PITCH 64.0

fn surface(in: Fragment, base: Surface) -> Surface {
  let place = in.position.xz;
  // From the middle of the nearest street, and along that street.
  let off = (fract(place / PITCH) - 0.5) * PITCH;
  let across = min(abs(off.x), abs(off.y));
  let along = max(abs(off.x), abs(off.y));
  let dashes = stripe(across, 0.09) * stripe(fract(along / 5) - 0.5, 0.28) * step(13, along);
  let zebra = stripe(along - 10, 1.5) * stripe(fract(across / 1.2) - 0.5, 0.25);
  let paint = max(dashes, zebra);

  let waves = sin(place * 0.31 + 1.7 * sin(place.yx * 0.23)) * sin(place.yx * 0.67 + place * 0.13);
  let puddle = smoothstep(0.05, 0.6, waves.x + waves.y);
  var result = base;
  result.color = vec4f(mix(base.color.rgb * (1 - 0.45 * puddle), vec3f(0.5), paint), 1);
  result.roughness = mix(base.roughness, 0.2, puddle);
  return result;
}
