// Puts a cloud's particles in order from far to near, by a bitonic sort. The entries are padded to
// a power of two. Steps that stay within a block of 512 run in a workgroup's own memory, so a million
// take 78 dispatches.

#include "view.wgsl"

struct Step {
  first_entry: u32,
  first_point: u32,
  points: u32,  // For each particle.
  count: u32,
  run: u32,     // The length of the sorted runs that are being made.
  gap: u32,     // Between the two of a pair.
}

@group(0) var<uniform> sorting: Step;
@group(0) var<storage, read> quads: array<vec4u>;
@group(0) var<storage, read_write> order: array<vec2u>;  // A key, and a particle's number.

const block = 512u;

var<workgroup> entries: array<vec2u, block>;

fn entry_of(particle: u32) -> vec2u {
  var depth = 0.0;
  if particle < sorting.count {
    let center = quads[3 * (sorting.first_point + particle * sorting.points)].xyz;
    depth = dot(bitcast<vec3f>(center), view.forward);
  }
  return vec2u(~bitcast<u32>(select(0, depth, depth > 0)), particle);
}

fn lower_of(pair: u32, gap: u32) -> u32 {
  return 2 * pair - (pair & (gap - 1));
}

// Runs go up and down by turns. `at` is the place of `low` among all the entries.
fn must_swap(low: vec2u, high: vec2u, at: u32, run: u32) -> bool {
  return (low.x > high.x || (low.x == high.x && low.y > high.y)) == ((at & run) == 0);
}

fn merge_block(start: u32, pair: u32, run: u32) {
  for (var gap = min(run, block) / 2; gap > 0; gap /= 2) {
    workgroupBarrier();
    let at = lower_of(pair, gap);
    let low = entries[at];
    let high = entries[at + gap];
    if must_swap(low, high, start + at, run) {
      entries[at] = high;
      entries[at + gap] = low;
    }
  }
}

fn store_block(start: u32, pair: u32) {
  workgroupBarrier();
  order[sorting.first_entry + start + pair] = entries[pair];
  order[sorting.first_entry + start + pair + block / 2] = entries[pair + block / 2];
}

@compute @workgroup_size(256)
fn sort_blocks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) pair: u32) {
  let start = group.x * block;
  entries[pair] = entry_of(start + pair);
  entries[pair + block / 2] = entry_of(start + pair + block / 2);
  for (var run = 2u; run <= block; run *= 2) {
    merge_block(start, pair, run);
  }
  store_block(start, pair);
}

@compute @workgroup_size(256)
fn merge_far(@builtin(global_invocation_id) id: vec3u) {
  let at = lower_of(id.x, sorting.gap);
  let low = order[sorting.first_entry + at];
  let high = order[sorting.first_entry + at + sorting.gap];
  if must_swap(low, high, at, sorting.run) {
    order[sorting.first_entry + at] = high;
    order[sorting.first_entry + at + sorting.gap] = low;
  }
}

@compute @workgroup_size(256)
fn merge_near(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) pair: u32) {
  let start = group.x * block;
  entries[pair] = order[sorting.first_entry + start + pair];
  entries[pair + block / 2] = order[sorting.first_entry + start + pair + block / 2];
  merge_block(start, pair, sorting.run);
  store_block(start, pair);
}
