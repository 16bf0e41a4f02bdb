// A traffic camera's picture: green, with lines. The parameter is how dark the lines are.

fn post(in: Pixel) -> vec3f {
  let brightness = sqrt(dot(in.color, vec3f(0.3, 0.59, 0.11)));
  let line = 1 - parameter(0) * step(0.5, fract(in.uv.y * in.size.y / 6 + in.time));
  return vec3f(0.45, 1, 0.65) * brightness * line;
}
