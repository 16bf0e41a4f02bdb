// Makes several lists of instances at once, with their indirect draws, in three steps:
//
//   mark   tries each bundle's instances, and notes which pass, and at which level of detail;
//   scan   adds up a batch's bundles, which gives each its place and each draw its arguments;
//   emit   writes the instances to those places.
//
// No step appends with atomics, so a list has the same order on every frame. Surfaces that share a
// plane would flicker otherwise. detail/catalog.hpp describes the catalog.

#include "hidden.wgsl"

// Purpose, in detail/lists.hpp.
const for_visible = 0u;
const for_occluders = 1u;
const for_moving = 2u;
const for_receivers = 4u;

// GpuBox's flags.
const is_drawn = 1u;
const is_caster = 2u;
const is_moving = 4u;

struct Box {
  center: vec3f,
  scale: f32,
  half: vec3f,
  flags: u32,
}

struct List {
  planes: array<vec4f, 6>,
  purpose: u32,
}

struct Round {
  lists: array<List, 16>,
  levels: array<vec4u, 14>,  // Of the pyramid.
  level_count: u32,          // 0 without a pyramid.
  instance_count: u32,
  first_part: u32,
  part_count: u32,
  first_bundle: u32,
  bundle_count: u32,
  lod_error: f32,            // The metres that a mesh may stray, at a depth of 1.
  occluder_size: f32,        // The radius that makes an occluder, likewise.
}

struct Marks {
  passed: vec4u,  // For each level of detail, a bit for each instance.
  places: vec4u,
}

@group(0) var<uniform> job: Round;
@group(0) var<storage, read> boxes: array<Box>;
@group(0) var<storage, read> group_boxes: array<Box>;
@group(0) var<storage, read> catalog: array<vec4u>;
@group(0) var<storage, read_write> marks: array<Marks>;
@group(0) var<storage, read_write> order: array<u32>;
@group(0) var<storage, read_write> draws: array<Arguments>;
@group(0) var<storage, read_write> counts: array<vec2u>;

fn spread_to(box: Box) -> f32 {
  return spread_at(length(max(abs(box.center - view.eye) - box.half, vec3f(0))));
}

// If it is false of a box, it is false of every box inside that one.
fn passes(list: u32, box: Box) -> bool {
  let purpose = job.lists[list].purpose;
  let needs = select(select(is_caster, is_drawn, purpose == for_visible || purpose == for_receivers),
                     is_moving, purpose == for_moving);
  if (box.flags & needs) == 0 {
    return false;
  }
  let center = box.center - view.eye;
  let half = box.half + (abs(box.center) + box.half) * 1e-6;
  for (var index = 0; index < 6; index++) {
    let plane = job.lists[list].planes[index];
    if dot(plane.xyz, center) + dot(abs(plane.xyz), half) + plane.w < 0 {
      return false;
    }
  }
  if purpose == for_occluders {
    return length(half) > job.occluder_size * spread_to(box);
  }
  return job.level_count == 0 || !is_hidden(center, half);
}

@compute @workgroup_size(64)
fn mark(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= job.bundle_count {
    return;
  }
  let bundle = catalog[job.first_bundle + id.x];
  var passed = vec4u(0);
  if passes(id.y, group_boxes[bundle.x / 32]) {
    let errors = bitcast<vec3f>(catalog[bundle.z * 2 + 1].xyz);
    for (var index = 0u; index < bundle.y; index++) {
      let box = boxes[bundle.x + index];
      if passes(id.y, box) {
        // As choose_lod in detail/lists.cpp.
        let fits = errors * box.scale < vec3f(job.lod_error * spread_to(box));
        let lod = dot(vec3u(fits & (errors >= vec3f(0))), vec3u(1));
        passed |= vec4u(vec4u(0, 1, 2, 3) == vec4u(lod)) << vec4u(index);
      }
    }
  }
  marks[id.y * job.bundle_count + id.x].passed = passed;
}

const scan_threads = 256u;
var<workgroup> sums: array<vec4u, scan_threads>;

@compute @workgroup_size(scan_threads)
fn scan(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let batch = catalog[id.x * 2];
  let share = (batch.y + scan_threads - 1) / scan_threads;
  let base = id.y * job.bundle_count + batch.x;
  let begin = base + min(thread * share, batch.y);
  let end = base + min(thread * share + share, batch.y);
  var own = vec4u(0);
  for (var index = begin; index < end; index++) {
    own += countOneBits(marks[index].passed);
  }
  var running = own;
  for (var stride = 1u; stride < scan_threads; stride *= 2) {
    sums[thread] = running;
    workgroupBarrier();
    running += select(vec4u(0), sums[(thread - stride) % scan_threads], thread >= stride);
    workgroupBarrier();
  }
  sums[thread] = running;
  workgroupBarrier();

  let totals = sums[scan_threads - 1];
  let starts = id.y * job.instance_count + batch.z +
               vec4u(0, totals.x, totals.x + totals.y, totals.x + totals.y + totals.z);
  var places = starts + running - own;
  for (var index = begin; index < end; index++) {
    marks[index].places = places;
    places += countOneBits(marks[index].passed);
  }
  if thread == 0 {
    var triangles = 0u;
    for (var index = batch.w; index < batch.w + catalog[id.x * 2 + 1].w; index++) {
      let part = catalog[job.first_part + index];
      draws[id.y * job.part_count + index] =
          Arguments(part.y, totals[part.z], part.x, 0, starts[part.z]);
      triangles += part.w * totals[part.z];
    }
    if job.lists[id.y].purpose == for_visible {
      counts[id.x] = vec2u(dot(totals, vec4u(1)), triangles);
    }
  }
}

@compute @workgroup_size(64)
fn emit(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= job.bundle_count {
    return;
  }
  let first = catalog[job.first_bundle + id.x].x;
  let own = marks[id.y * job.bundle_count + id.x];
  for (var lod = 0; lod < 4; lod++) {
    var place = own.places[lod];
    for (var bits = own.passed[lod]; bits != 0; bits &= bits - 1) {
      let slot = first + firstTrailingBit(bits);
      order[place] = slot | select(0, 0x80000000u, (boxes[slot].flags & is_moving) != 0);
      place++;
    }
  }
}
