// Adds up each column of mist_light.wgsl's cells, from the eye outwards.

#include "environment.wgsl"

@group(0) var cells: texture_2d<f32>;
@group(0) var mist: texture_storage_2d<rgba16float, write>;

// Neighbours took their light at different depths, so together they have the whole cell's.
fn smoothed(corner: vec2f, cell: vec2f) -> vec4f {
  var sum = vec4f(0);
  for (var index = 0u; index < 4; index++) {
    let near = cell + 0.5 + (vec2f(vec2u(index & 1, index >> 1)) - 0.5) * 1.3;
    let texel = corner + clamp(near, vec2f(0.5), lighting.mist_grid.xy - 0.5);
    sum += textureSampleLevel(cells, sky_sampler, texel / vec2f(textureDimensions(cells)), 0);
  }
  return sum / 4;
}

@compute @workgroup_size(8, 8)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  let grid = lighting.mist_grid;
  let cell = vec2f(id.xy);
  if any(cell >= grid.xy) {
    return;
  }
  let slant = length(line_of_sight(position_in_view((cell + 0.5) / grid.xy * 2 - 1, 1)));
  var air = vec4f(0, 0, 0, 1);
  for (var slice = 0u; slice < u32(grid.z); slice++) {
    let corner = vec2f(vec2u(slice % 8, slice / 8)) * grid.xy;
    let own = smoothed(corner, cell);
    let path = slant * lighting.mist_distance * f32(2 * slice + 1) / (grid.z * grid.z);
    let clear = exp(-own.a * path);
    air = vec4f(air.rgb + own.rgb * (air.a * select((1 - clear) / own.a, path, own.a * path < 1e-3)), air.a * clear);
    textureStore(mist, vec2u(corner + cell), min(air, vec4f(1000)));
  }
}
