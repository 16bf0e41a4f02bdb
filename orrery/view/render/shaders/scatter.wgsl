// Lists the plants of one kind, for the picture and for the sun's shadow maps, in three steps:
//
//   clear     zeroes the counts;
//   scatter   tries each plot around the camera, and appends its plant to the lists that it is in;
//   finish    writes the indirect draws.
//
// Each list has room for every plot that can come into it. Their order varies, which shows only in
// the rare pixel where two plants cross at exactly the same depth.

#define LISTED
#include "hidden.wgsl"
#include "plants.wgsl"

struct PlantList {
  planes: array<vec4f, 6>,
  firsts: vec4u,  // For each level of detail.
  capacities: vec4u,
  reach: f32,
  nearest: f32,     // A plant has the level of detail of one this far away, at least,
  coarseness: f32,  // times this.
}

struct Scatter {
  lists: array<PlantList, 5>,  // The first is the picture's.
  levels: array<vec4u, 14>,    // Of the pyramid.
  parts: array<vec4u, 32>,     // The first index, the count of indices, and the level of detail.
  level_count: u32,            // 0 without a pyramid.
  list_count: u32,
  part_count: u32,
}

struct Counts {
  visible_plants: u32,
  visible_triangles: u32,
  listed: array<atomic<u32>, 20>,  // Four for each list.
}

@group(0) var<uniform> job: Scatter;
@group(0) var<storage, read_write> plants: array<ListedPlant>;
@group(0) var<storage, read_write> counts: Counts;
@group(0) var<storage, read_write> draws: array<Arguments>;

@compute @workgroup_size(20)
fn clear(@builtin(local_invocation_index) index: u32) {
  atomicStore(&counts.listed[index], 0u);
}

fn is_in_list(list: u32, center: vec3f, radius: f32) -> bool {
  for (var index = 0; index < 6; index++) {
    let plane = job.lists[list].planes[index];
    if dot(plane.xyz, center) + length(plane.xyz) * radius + plane.w < 0 {
      return false;
    }
  }
  return list > 0 || job.level_count == 0 || !is_hidden(center, vec3f(radius));
}

@compute @workgroup_size(8, 8)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= kind.plot_count) {
    return;
  }
  let plant = plant_in(id.xy);
  if plant.scale == 0 {
    return;
  }
  let away = length(plant.position);
  // Plants change their level one by one, and not along a line.
  let starts = kind.level_starts.yzw * mix(0.85, 1.15, fract(plant.turn * 37));
  let up = vec3f(plant.tilt.x, sqrt(saturate(1 - dot(plant.tilt, plant.tilt))), plant.tilt.y);
  let center = plant.position + up * (kind.middle * plant.scale);
  for (var list = 0u; list < job.list_count; list++) {
    if away <= job.lists[list].reach && is_in_list(list, center, kind.radius * plant.scale) {
      let seems = max(away, job.lists[list].nearest) * job.lists[list].coarseness;
      let level = u32(dot(vec3f(vec3f(seems) >= starts), vec3f(1)));
      let place = atomicAdd(&counts.listed[list * 4 + level], 1u);
      if place < job.lists[list].capacities[level] {
        plants[job.lists[list].firsts[level] + place] = pack_plant(plant);
      }
    }
  }
}

fn listed_count(list: u32, level: u32) -> u32 {
  return min(atomicLoad(&counts.listed[list * 4 + level]), job.lists[list].capacities[level]);
}

@compute @workgroup_size(1)
fn finish() {
  var triangles = 0u;
  for (var index = 0u; index < job.list_count * job.part_count; index++) {
    let list = index / job.part_count;
    let part = job.parts[index % job.part_count];
    let count = listed_count(list, part.z);
    draws[index] = Arguments(part.y, count, part.x, 0, job.lists[list].firsts[part.z]);
    triangles += select(0, part.y / 3 * count, list == 0);
  }
  counts.visible_plants =
      listed_count(0, 0) + listed_count(0, 1) + listed_count(0, 2) + listed_count(0, 3);
  counts.visible_triangles = triangles;
}
