// Every window is the same entity. Its place decides whether someone is in, and with what lamp.
// The parameters are the part of the windows that are lit, and their brightness.

#include "noise.wgsl"

fn surface(in: Fragment, base: Surface) -> Surface {
  let room = random(in.origin * 2 + 0.37);
  // Whole floors of a tower work late together.
  let storey = random(vec3f(in.origin.x / 32, in.origin.y / 3.6, in.origin.z / 32));
  let lit = room.x < parameter(0) * (0.25 + 2.2 * storey.x * storey.x);
  let lamp = mix(vec3f(1, 0.5, 0.17), vec3f(0.55, 0.8, 1), smoothstep(0.5, 0.9, mix(room.y, storey.y, 0.65)));
  let blind = select(1, 0.3, in.uv.y < room.y * room.z);
  let pane = 1 - stripe(in.uv.x - 0.5, 0.025);

  var result = base;
  result.emissive = lamp * select(0.004, parameter(1) * (0.2 + room.z * room.z), lit) * blind *
                    pane * (1.25 - in.uv.y * 0.8);
  return result;
}
