// Paints grass, lanes, the river and the bases by where each point is. The scene's lanes have
// the same corners.

fn scatter(cell: vec2f) -> f32 {
  let mixed = fract(cell * vec2f(0.1731, 0.3119));
  return fract((mixed.x + 7.3) * (mixed.y + 3.1) * (mixed.x + mixed.y + 41.7));
}

fn mottle(at: vec2f) -> f32 {
  let cell = floor(at);
  let part = smoothstep(vec2f(0), vec2f(1), at - cell);
  return mix(mix(scatter(cell), scatter(cell + vec2f(1, 0)), part.x),
             mix(scatter(cell + vec2f(0, 1)), scatter(cell + vec2f(1, 1)), part.x), part.y);
}

fn off_leg(at: vec2f, start: vec2f, end: vec2f) -> f32 {
  let leg = end - start;
  return distance(at, start + leg * saturate(dot(at - start, leg) / dot(leg, leg)));
}

// 1 inside an edge, and 0 outside it.
fn inside(off: f32, edge: f32, blur: f32) -> f32 {
  return 1 - smoothstep(edge - blur, edge + blur, off);
}

fn surface(in: Fragment, base: Surface) -> Surface {
  let at = in.position.xz;
  let coarse = mottle(at * 0.22);
  let fine = mottle(vec2f(at.x * 1.4 + at.y * 0.9, at.y * 1.4 - at.x * 0.9));
  let ragged = coarse * 1.1 + fine * 0.5 - 0.8;
  // The map is mirrored in the river, and in the middle lane.
  let side = select(at, at.yx, at.x > at.y);
  let quarter = select(side, -side.yx, side.x + side.y > 0);

  var color = mix(vec3f(0.035, 0.12, 0.03), vec3f(0.1, 0.2, 0.04), coarse) * (0.88 + 0.24 * fine);
  let off_lane = min(abs(at.x + at.y) * 0.707,
                     min(off_leg(quarter, vec2f(-42, 34), vec2f(-42, -33)),
                         off_leg(quarter, vec2f(-42, -33), vec2f(-33, -42))));
  let lane = inside(off_lane + ragged, 3.1, 0.45);
  color = mix(color, vec3f(0.3, 0.22, 0.12) * (0.8 + 0.2 * fine + 0.2 * coarse), lane);

  let off_river = min(abs(at.x - at.y) * 0.707, distance(at, vec2f(-19)) - 3.2) + ragged * 0.8;
  color = mix(color, vec3f(0.33, 0.28, 0.17), inside(off_river, 4.1, 0.3));
  let water = inside(off_river, 3.3, 0.15) * (1 - 0.55 * lane);
  let ripple = mottle(at * 1.3 + in.time * 0.7) * mottle(at * 0.9 - in.time * 0.4);
  let depth = mix(vec3f(0.06, 0.28, 0.32), vec3f(0.01, 0.1, 0.24), inside(off_river, 1.8, 1.5));
  color = mix(color, depth + 0.12 * smoothstep(0.45, 0.7, ripple), water);

  let off_base = distance(side, vec2f(-43, 43));
  let slabs = vec2f(at.x + at.y, at.x - at.y) * 0.45;
  let joint = abs(fract(slabs) - 0.5);
  let team = select(vec3f(0.05, 0.2, 0.8), vec3f(0.8, 0.07, 0.04), at.x > at.y);
  var paving = mix(vec3f(0.2), team, 0.06) * (0.8 + 0.3 * scatter(floor(slabs)) + 0.1 * fine);
  paving *= 0.6 + 0.4 * inside(max(joint.x, joint.y), 0.47, 0.015);
  paving = mix(team * 0.6, paving, inside(off_base, 20.4, 0.05));
  color = mix(color, paving, inside(off_base, 20.8, 0.05));

  color = mix(vec3f(0.012, 0.035, 0.015) * (0.6 + coarse + 0.4 * fine), color,
              inside(max(abs(at.x), abs(at.y)) + ragged * 0.6, 50.2, 0.5));

  var result = base;
  result.color = vec4f(color, 1);
  result.roughness = mix(0.95, 0.35, water);
  return result;
}
