// Patches of a terrain: as a camera sees them, or with SHADOW, only their depth.
// detail/terrain/patches.hpp tells how they meet.

#include "view.wgsl"
#if SHADOW
#define HEIGHTS_ONLY
#else
#include "shading.wgsl"
#endif
#if DECALS
#include "decals.wgsl"
#endif
#include "ground.wgsl"

struct PatchLod {
  eye: vec2f,
  lift: f32,
  range: f32,
  perspective: f32,
}

@group(0) var<uniform> lod: PatchLod;

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
#if !SHADOW
  @location(0) grid: vec3f,  // In cells, and the height in metres.
#endif
}

fn grid_point(at: vec2u) -> vec3f {
  return vec3f(f32(at.x), height_at(vec2i(at)), f32(at.y));
}

fn from_eye(grid: vec3f) -> vec3f {
  return grid * vec3f(ground.cell, 1, ground.cell) + (ground.corner - view.eye);
}

@vertex
fn vertex(@location(0) part: u32, @builtin(vertex_index) index: u32) -> Varyings {
  let step = 1u << (part >> 28);
  let own = vec2u(index % 17, index / 17);
  let at = vec2u((part >> 14) & 0x3fff, part & 0x3fff) + own * step;
  let away = length(vec3f((vec2f(at) - lod.eye) * lod.perspective, lod.lift));
  // It ends a little early, so that rounding cannot leave it short where the next level begins.
  let slide = saturate((away / (lod.range * f32(step)) - 0.8) / 0.19);
  let fine = grid_point(at);
  let coarse = grid_point(at - (own & vec2u(1)) * step);
  let grid = select(fine + (coarse - fine) * slide, coarse, slide >= 1);
  var out: Varyings;
  out.clip = project(from_eye(grid));
#if !SHADOW
  out.grid = grid;
#endif
  return out;
}

#if !SHADOW
@group(0) var normals: texture_2d<f32>;
@group(0) var layer_0: texture_2d<f32>;
@group(0) var layer_1: texture_2d<f32>;
@group(0) var layer_2: texture_2d<f32>;
@group(0) var layer_3: texture_2d<f32>;
@group(0) var tile_sampler: sampler;

// A point in metres from the terrain's corner, and how that changes from one pixel to the next.
struct Footprint {
  place: vec3f,
  across: vec3f,
  down: vec3f,
  sides: vec3f,  // How much of a texture is laid along each axis, so that cliffs do not stretch it.
}

fn laid_on(image: texture_2d<f32>, foot: Footprint, scale: f32) -> vec3f {
  let place = foot.place * vec3f(scale, -scale, scale);
  let across = foot.across * scale;
  let down = foot.down * scale;
  var color = vec3f(0);
  if foot.sides.x > 0 {
    color += foot.sides.x * textureSampleGrad(image, tile_sampler, place.zy, across.zy, down.zy).rgb;
  }
  if foot.sides.y > 0 {
    color += foot.sides.y * textureSampleGrad(image, tile_sampler, place.xz, across.xz, down.xz).rgb;
  }
  if foot.sides.z > 0 {
    color += foot.sides.z * textureSampleGrad(image, tile_sampler, place.xy, across.xy, down.xy).rgb;
  }
  return color;
}

fn layer_color(image: texture_2d<f32>, layer: GroundLayer, share: f32, foot: Footprint) -> vec3f {
  if share < 0.004 || layer.tiles_a_metre == 0 {
    return layer.color * share;
  }
  // Where tiles are small enough to be seen repeating, a larger copy takes over.
  let tiles_a_pixel = min(length(foot.across), length(foot.down)) * layer.tiles_a_metre;
  let larger = 0.8 * smoothstep(0.002, 0.012, tiles_a_pixel);
  var color = laid_on(image, foot, layer.tiles_a_metre);
  if larger > 0 {
    color = mix(color, laid_on(image, foot, layer.tiles_a_metre / 7.3), larger);
  }
  return layer.color * color * share;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let at = in.grid.xz;
  let place = in.grid * vec3f(ground.cell, 1, ground.cell);
  let tilt = (textureSample(normals, map_sampler, at / ground.cells).xy * 255 - 128) / 127;
  let normal = unit(vec3f(tilt.x, sqrt(max(1 - dot(tilt, tilt), 1e-4)), tilt.y));
  let sides = max(abs(normal) - 0.5, vec3f(0));
  let foot = Footprint(place, dpdx(place), dpdy(place), sides / dot(sides, vec3f(1)));
  let tinted = textureSample(tint, map_sampler, at / ground.cells).rgb;

  let uneven = unevenness(at, sqrt(length(foot.across) * length(foot.down)));
  let shares = layer_shares(at, place.y, acos(min(normal.y, 1)), uneven.x);
  var finish = vec2f(0);
  for (var index = 0; index < 4; index++) {
    finish += vec2f(ground.layers[index].roughness, ground.layers[index].bumps) * shares[index];
  }
  let color = (layer_color(layer_0, ground.layers[0], shares.x, foot) +
               layer_color(layer_1, ground.layers[1], shares.y, foot) +
               layer_color(layer_2, ground.layers[2], shares.z, foot) +
               layer_color(layer_3, ground.layers[3], shares.w, foot)) *
              select(vec3f(1), tinted, ground.has_tint != 0);
  let bumped = unit(normal - vec3f(uneven.y, 0, uneven.z) * finish.y);
  let open = openness_at(at);
  let position = from_eye(in.grid);
  var surface = Surface(vec4f(color, 1), vec3f(0), bumped, 0, finish.x, open.y);
#if DECALS
  surface = decorated(surface, position, normal, in.clip.xy);
#endif
  // The triangles are not as smooth as the normal, so the shadow is taken from further off them.
  return fogged(shade_outdoors(surface, position, normal * 1.5, in.clip.xy, open.x, 0), position);
}
#endif
