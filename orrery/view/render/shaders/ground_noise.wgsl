// Hashes and noise for terrain and foliage.

// Jarzynski and Olano's pcg3d.
fn scramble(key: vec3u) -> vec3u {
  var v = key * 1664525u + 1013904223u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v ^= v >> vec3u(16);
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  return v;
}

// Three numbers from 0 up to 1.
fn chances(key: vec3u) -> vec3f {
  return vec3f(scramble(key) >> vec3u(8)) / 16777216;
}

fn lattice_slope(cell: vec2i) -> vec2f {
  var bits = bitcast<u32>(cell.x) * 0x8da6b343u ^ bitcast<u32>(cell.y) * 0xd8163841u;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  return vec2f(vec2u(bits >> 24, (bits >> 16) & 255)) / 64 - 2;
}

// Gradient noise of about -1 to 1, and then its two derivatives.
fn ripples(at: vec2f) -> vec3f {
  let cell = vec2i(floor(at));
  let part = fract(at);
  let a = lattice_slope(cell);
  let b = lattice_slope(cell + vec2i(1, 0));
  let c = lattice_slope(cell + vec2i(0, 1));
  let d = lattice_slope(cell + 1);
  let values = vec4f(dot(a, part), dot(b, part - vec2f(1, 0)), dot(c, part - vec2f(0, 1)),
                     dot(d, part - 1));
  let ease = part * part * (3 - 2 * part);
  let rows = mix(values.xz, values.yw, ease.x);
  let columns = mix(values.xy, values.zw, ease.y);
  let slope = mix(mix(a, b, ease.x), mix(c, d, ease.x), ease.y) +
              6 * part * (1 - part) * vec2f(columns.y - columns.x, rows.y - rows.x);
  return vec3f(mix(rows.x, rows.y, ease.y), slope);
}
