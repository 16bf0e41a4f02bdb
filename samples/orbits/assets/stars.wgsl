// Scatters stars on a plane far below the orbits.

@group(0) @binding(0) var<storage, read_write> stars: array<vec4f>;

fn unit(seed: u32) -> f32 {
  var bits = seed * 0x9e3779b9u;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return f32(bits >> 8) / 16777216;
}

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  let seed = id.x * 3 + 1;
  stars[id.x] = vec4f(unit(seed) * 110 - 55, -12, unit(seed + 1) * 66 - 54, 0.1 + unit(seed + 2));
}
