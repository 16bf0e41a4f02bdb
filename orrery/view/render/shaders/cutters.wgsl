// The cutters that carve one set of meshes, and the look of its cuts.

#include "region.wgsl"
#include "view.wgsl"

struct Cutters {
  list: array<Region, 16>,  // In the world. Each has its CutterShape in place of a fade.
  cap_color: vec4f,
  cap_emissive: vec3f,
  cap_roughness: f32,
  count: u32,
}

@group(0) var<uniform> cutters: Cutters;

// Each shape reaches from -1 to 1. It is round along some axes, and flat along the rest.
fn round_axes(cutter: Region) -> vec3f {
  return vec3f(f32(cutter.fade > 0), f32(cutter.fade == 1), f32(cutter.fade > 0));
}

fn place_in_cutter(cutter: Region, position: vec3f) -> vec3f {
  return along_axes(cutter, position - (cutter.center - view.eye)) / half_of(cutter);
}

fn is_in_cutter(cutter: Region, position: vec3f) -> bool {
  let local = place_in_cutter(cutter, position);
  return largest_of(abs(local)) < 1 && dot(local * round_axes(cutter), local) < 1;
}

fn is_cut(position: vec3f) -> bool {
  var cut = false;
  for (var index = 0u; index < cutters.count && !cut; index++) {
    cut = is_in_cutter(cutters.list[index], position);
  }
  return cut;
}

// How far along a ray it leaves a cutter, or -1 if it misses.
fn exit_from(cutter: Region, origin: vec3f, way: vec3f) -> f32 {
  let start = place_in_cutter(cutter, origin);
  let step = along_axes(cutter, way) / half_of(cutter);
  let inverse = inverse_of(step);
  var span = vec2f(largest_of(-start * inverse - abs(inverse)), smallest_of(-start * inverse + abs(inverse)));
  let round_step = step * round_axes(cutter);
  let speed = max(dot(round_step, round_step), 1e-20);
  let nearest = -dot(start, round_step) / speed;
  let aside = start * round_axes(cutter) + round_step * nearest;
  let half = sqrt(max(1 - dot(aside, aside), 0) / speed);
  span = vec2f(max(span.x, nearest - half), min(span.y, nearest + half));
  return select(-1, span.y, span.x < span.y);
}

// Where a pixel's ray passes from cut space to whole, the first four times.
struct Exits {
  distances: vec4f,  // Along the view.
  cutters: vec4u,
}

fn exits_at(pixel: vec2f) -> Exits {
  let origin = position_in_view(pixel_place(pixel), 0);
  let way = position_in_view(pixel_place(pixel), 1) - origin;
  var exits = Exits(vec4f(1e30), vec4u(0));
  for (var index = 0u; index < cutters.count; index++) {
    let distance = exit_from(cutters.list[index], origin, way);
    var counts = distance > view.near;
    for (var other = 0u; other < cutters.count && counts; other++) {
      counts = other == index || !is_in_cutter(cutters.list[other], origin + way * (distance * 1.00002));
    }
    if counts {
      // It goes in by its distance, and those behind it move up.
      let moves = vec4f(distance) < exits.distances;
      let follows = vec4<bool>(false, moves.xyz);
      exits = Exits(select(exits.distances, select(vec4f(distance), exits.distances.xxyz, follows), moves),
                    select(exits.cutters, select(vec4u(index), exits.cutters.xxyz, follows), moves));
    }
  }
  return exits;
}
