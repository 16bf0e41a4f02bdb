// A box at any angle.

struct Region {
  x: vec4f,  // Its axes, each with half its size along it.
  y: vec4f,
  z: vec4f,
  center: vec3f,
  fade: f32,
}

fn half_of(region: Region) -> vec3f {
  return vec3f(region.x.w, region.y.w, region.z.w);
}

fn along_axes(region: Region, direction: vec3f) -> vec3f {
  return direction * mat3x3f(region.x.xyz, region.y.xyz, region.z.xyz);
}

fn place_in(region: Region, position: vec3f) -> vec3f {
  return along_axes(region, position - region.center);
}

fn largest_of(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

fn smallest_of(v: vec3f) -> f32 {
  return min(v.x, min(v.y, v.z));
}

// It is finite, and has the sign of `v`.
fn inverse_of(v: vec3f) -> vec3f {
  return select(vec3f(1), vec3f(-1), v < vec3f(0)) / max(abs(v), vec3f(1e-12));
}
