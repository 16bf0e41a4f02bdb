// Sends a photon through each texel of a piece of glass, as a light sees it: in at the front, out at
// the back, and on to the first opaque thing (after Wyman, 2005). `view` is that of the caustic's
// map. The glass is drawn in the middle of that, at twice the scale and twice the texels.

#include "unfiltered.wgsl"
#include "view.wgsl"

@group(0) var fronts: texture_2d<f32>;  // The normal, and the index of refraction.
@group(0) var tints: texture_2d<f32>;
@group(0) var absorptions: texture_2d<f32>;
@group(0) var front_depths: unfiltered_texture;
@group(0) var backs: texture_2d<f32>;
@group(0) var back_depths: unfiltered_texture;
@group(0) var receivers: unfiltered_texture;
@group(0) var<storage, read_write> splats: array<atomic<i32>>;  // 4,096 for a whole photon.

@compute @workgroup_size(64)
fn clear(@builtin(global_invocation_id) id: vec3u) {
  atomicStore(&splats[id.x], 0);
}

fn lens_texel(position: vec3f) -> vec2i {
  return vec2i(clamp(screen_place(position) * 2 - 0.5, vec2f(0), vec2f(0.999)) * (2 * view.width));
}

fn is_in_glass(position: vec3f) -> bool {
  let depth = textureLoad(back_depths, lens_texel(position), 0).r;
  return depth > 0 && dot(position, view.forward) < distance_at(depth);
}

fn is_in_the_open(position: vec3f) -> bool {
  let texel = vec2i(clamp(screen_place(position), vec2f(0), vec2f(0.999)) * view.width);
  return dot(position, view.forward) < distance_at(textureLoad(receivers, texel, 0).r);
}

// The last point of a ray that is still in the glass, or still in the open.
fn follow(origin: vec3f, way: vec3f, first_step: f32, in_glass: bool) -> vec3f {
  var range = vec2f(0, first_step);
  var found = false;
  for (var step = 0; step < 36; step++) {
    let distance = select(range.y, (range.x + range.y) / 2, found);
    let point = origin + way * distance;
    if select(is_in_the_open(point), is_in_glass(point), in_glass) {
      range = vec2f(distance, select(distance * 1.25 + first_step, range.y, found));
    } else {
      range.y = distance;
      found = true;
    }
  }
  return origin + way * range.x;
}

fn splat(position: vec3f, light: vec3f) {
  let place = screen_place(position) * view.width - 0.5;
  if any(place < vec2f(0)) || any(place >= vec2f(view.width - 1)) {
    return;
  }
  for (var corner = 0u; corner < 4; corner++) {
    let step = vec2u(corner & 1, corner >> 1);
    let shares = select(1 - fract(place), fract(place), step == vec2u(1));
    let amount = vec3i(round(light * (shares.x * shares.y * 4096)));
    let texel = vec2u(place) + step;
    let first = 3 * (texel.y * u32(view.width) + texel.x);
    atomicAdd(&splats[first], amount.r);
    atomicAdd(&splats[first + 1], amount.g);
    atomicAdd(&splats[first + 2], amount.b);
  }
}

// `cosine` is of the angle in the air.
fn passing_part(ior: f32, cosine: f32) -> f32 {
  let straight = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
  return (1 - straight) * (1 - pow(1 - clamp(cosine, 0, 0.9999), 5));
}

@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) id: vec3u) {
  let depth = textureLoad(front_depths, id.xy, 0).r;
  let entry = position_at((vec2f(id.xy) + 0.5 + view.width) / 4, depth);
  if depth == 0 || !is_in_the_open(entry) {
    return;
  }
  splat(entry, vec3f(-1));
  let front = textureLoad(fronts, id.xy, 0);
  var light = textureLoad(tints, id.xy, 0).rgb;
  var way = unit(line_of_sight(entry));
  if front.w == 1 {
    splat(entry, light * 0.92);
    return;
  }
  let small_step = length(view.up) * spread_at(dot(entry, view.forward)) / 50;
  light *= passing_part(front.w, -dot(way, unit(front.xyz)));
  way = refract(way, unit(front.xyz), 1 / front.w);
  let exit = follow(entry, way, small_step, true);
  if textureLoad(back_depths, lens_texel(exit), 0).r == 0 {
    return;
  }
  let normal = unit(textureLoad(backs, lens_texel(exit), 0).xyz);
  way = refract(way, -normal, front.w);
  // What is mirrored back inside is lost.
  light *= passing_part(front.w, dot(way, normal)) *
           exp(-textureLoad(absorptions, id.xy, 0).rgb * distance(entry, exit));
  if dot(way, view.forward) > 0.01 {
    splat(follow(exit, way, small_step, false), light);
  }
}
