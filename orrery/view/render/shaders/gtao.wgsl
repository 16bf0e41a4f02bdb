// Ground-truth ambient occlusion (Jimenez and others, 2016), at half size. In each of a few planes
// through the line of sight, it finds the two horizons, and integrates the sky between them. The
// planes differ across each 4 by 4 pixels, which gtao_blur.wgsl then averages.

#include "filter.wgsl"
#include "scene_depth.wgsl"

struct Settings {
  radius: f32,
  slices: u32,
}

@group(0) var<uniform> settings: Settings;

const steps = 5;

fn surface_at(pixel: vec2i) -> vec3f {
  return position_at(vec2f(within_view(pixel)) + 0.5, depth_at(pixel));
}

// Towards whichever neighbour is more likely on the same surface.
fn slope_at(pixel: vec2i, here: vec3f, along: vec2i) -> vec3f {
  let after = surface_at(pixel + along) - here;
  let before = here - surface_at(pixel - along);
  let nearer = dot(after, after) < dot(before, before);
  return select(before, after, (nearer && any(after != vec3f(0))) || all(before == vec3f(0)));
}

// As a cosine from the line of sight. It starts at `lowest`, which is the surface's own plane.
fn find_horizon(pixel: vec2i, here: vec3f, normal: vec3f, reach: vec2f, shift: f32, lowest: f32) -> f32 {
  let to_eye = unit(-line_of_sight(here));
  var horizon = lowest;
  for (var step = 0; step < steps; step++) {
    let part = (f32(step) + shift) / steps;
    let offset = surface_at(pixel + vec2i(round(reach * part * part + unit(vec3f(reach, 0)).xy))) - here;
    let distance = length(offset);
    // A pixel lies a little off the plane of the search, so one on the same surface may seem raised.
    if dot(offset, normal) > 0.1 * distance {
      let weight = saturate(2.5 * (1 - distance / settings.radius));
      horizon = max(horizon, mix(lowest, dot(offset, to_eye) / distance, weight));
    }
  }
  return horizon;
}

fn arc(angle: f32, tilt: f32) -> f32 {
  return cos(tilt) + 2 * angle * sin(tilt) - cos(2 * angle - tilt);
}

// The open part of the sky, and the logarithm of the distance.
fn filtered(cell: vec2i) -> vec4f {
  let pixel = cell * 2;
  let depth = depth_at(pixel);
  let distance = distance_at(depth);
  let radius = settings.radius / (length(view.up) * spread_at(distance)) * view.height / 2;
  if depth == 0 || radius < 2 {
    return vec4f(1, log2(distance), 0, 0);
  }
  let here = surface_at(pixel);
  let to_eye = unit(-line_of_sight(here));
  let normal = unit(cross(slope_at(pixel, here, vec2i(0, 1)), slope_at(pixel, here, vec2i(1, 0))));
  let turn = (f32(((cell.x + cell.y) & 3) * 4 + (cell.x & 3)) + 0.5) / 16;
  let shift = (f32((cell.y - cell.x) & 3) + 0.5) / 4;

  var open = 0.0;
  var whole = 1e-6;
  for (var slice = 0u; slice < settings.slices; slice++) {
    let angle = (f32(slice) + turn) / f32(settings.slices) * pi;
    let direction = unit(view.right) * cos(angle) - unit(view.up) * sin(angle);
    let across = unit(direction - to_eye * dot(direction, to_eye));
    let in_plane = vec2f(dot(normal, to_eye), dot(normal, across));
    let tilt = atan2(in_plane.y, max(in_plane.x, 1e-3));
    let reach = vec2f(cos(angle), sin(angle)) * min(radius, view.height / 6);
    let ahead = acos(clamp(find_horizon(pixel, here, normal, reach, shift, -sin(tilt)), -1, 1));
    let behind = acos(clamp(find_horizon(pixel, here, normal, -reach, shift, sin(tilt)), -1, 1));
    open += length(in_plane) * (arc(ahead, tilt) + arc(-behind, tilt));
    whole += length(in_plane) * 4 * (cos(tilt) + tilt * sin(tilt));
  }
  return vec4f(saturate((open + 1e-6) / whole), log2(distance), 0, 0);
}
