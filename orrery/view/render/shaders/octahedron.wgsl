// All directions on a square from 0 to 1. Maps put texels on its very edges, so those that meet
// are equal and a filter needs no border.

fn folded(point: vec2f) -> vec2f {
  return (1 - abs(point.yx)) * select(vec2f(-1), vec2f(1), point >= vec2f(0));
}

fn square_place(direction: vec3f) -> vec2f {
  let point = direction.xz / max(dot(abs(direction), vec3f(1)), 1e-12);
  return select(point, folded(point), direction.y < 0) * 0.5 + 0.5;
}

fn square_direction(place: vec2f) -> vec3f {
  let point = place * 2 - 1;
  let height = 1 - abs(point.x) - abs(point.y);
  let level = select(point, folded(point), height < 0);
  return normalize(vec3f(level.x, height, level.y));
}
