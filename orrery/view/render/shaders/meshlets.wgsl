// Culls the meshlets of one primitive, for each of its instances that a list has at full detail:
//
//   bound   with SKINNED, measures each meshlet as it is now posed;
//   sift    tries each one, gives those that pass their places, and writes the instance's draw;
//   pack    copies their indices to those places.
//
// They keep their order, so that triangles in one plane do not flicker.

#include "hidden.wgsl"
#include "instance.wgsl"
#if SKINNED
#include "skinned.wgsl"
#endif

struct Sphere {
  center: vec3f,
  radius: f32,
  axis: vec3f,  // Of the cone around its triangles' normals,
  sine: f32,    // and that cone's half angle. It is 1 for one that always faces the eye.
}

struct Meshlet {
  bounds: Sphere,
  first_index: u32,
  index_count: u32,
}

struct Job {
  planes: array<vec4f, 6>,
  levels: array<vec4u, 14>,  // Of the pyramid.
  level_count: u32,
  first_meshlet: u32,
  meshlet_count: u32,
  listed_draw: u32,  // The primitive's, in the list.
  first_draw: u32,   // These three are where its first instance's go.
  first_place: u32,
  first_index: u32,
  index_count: u32,
  culls_backs: u32,
}

@group(0) var<uniform> job: Job;
@group(0) var<storage, read> meshlets: array<Meshlet>;
@group(0) var<storage, read> meshlet_indices: array<u32>;
@group(0) var<storage, read> order: array<u32>;
@group(0) var<storage, read> draws: array<Arguments>;
@group(0) var<storage, read_write> places: array<u32>;
@group(0) var<storage, read_write> indices: array<u32>;
@group(0) var<storage, read_write> meshlet_draws: array<Arguments>;
// Meshlets that were tried, those that passed, and the triangles of the rest.
@group(0) var<storage, read_write> tallies: array<atomic<u32>, 3>;

const culled = 0xffffffffu;

fn place_number(slot: u32, meshlet: u32) -> u32 {
  return job.first_place + slot * job.meshlet_count + meshlet;
}

@compute @workgroup_size(3)
fn reset(@builtin(local_invocation_index) index: u32) {
  atomicStore(&tallies[index], 0u);
}

#if SKINNED
@group(0) var<storage, read_write> posed_bounds: array<Sphere>;

fn posed_triangle(instance: u32, first: u32) -> mat3x3f {
  return mat3x3f(deformed_vertex(instance, meshlet_indices[first]).position,
                 deformed_vertex(instance, meshlet_indices[first + 1]).position,
                 deformed_vertex(instance, meshlet_indices[first + 2]).position);
}

@compute @workgroup_size(64)
fn bound(@builtin(global_invocation_id) id: vec3u) {
  let listed = draws[job.listed_draw];
  if id.x >= job.meshlet_count || id.y >= listed.instance_count {
    return;
  }
  let instance = order[listed.first_instance + id.y];
  let meshlet = meshlets[job.first_meshlet + id.x];
  let end = meshlet.first_index + meshlet.index_count;
  var low = vec3f(1e30);
  var high = vec3f(-1e30);
  var axis = vec3f(0);
  for (var first = meshlet.first_index; first < end; first += 3) {
    let corners = posed_triangle(instance, first);
    low = min(low, min(corners[0], min(corners[1], corners[2])));
    high = max(high, max(corners[0], max(corners[1], corners[2])));
    axis += unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
  }
  axis = unit(axis);
  var cosine = 1.0;
  for (var first = meshlet.first_index; first < end; first += 3) {
    let corners = posed_triangle(instance, first);
    let normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    cosine = min(cosine, select(1, dot(unit(normal), axis), any(normal != vec3f(0))));
  }
  posed_bounds[place_number(id.y, id.x)] = Sphere((low + high) / 2, distance(low, high) / 2, axis,
                                                  select(1, sqrt(saturate(1 - cosine * cosine)), cosine > 0.1));
}
#endif

// In the mesh's own space, where the cone is: which side of a triangle the eye is on is the same
// there, however the instance is stretched.
fn faces_away(bounds: Sphere, placement: Placement) -> bool {
  let axes = placement.axes;
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let sight = line_of_sight(placed(placement, bounds.center)) * cofactors / dot(axes[0], cofactors[0]);
  if view.orthographic != 0 {
    return dot(unit(view.forward * cofactors / dot(axes[0], cofactors[0])), bounds.axis) > bounds.sine + 1e-3;
  }
  return dot(sight, bounds.axis) > bounds.sine * length(sight) + bounds.radius;
}

fn is_seen(bounds: Sphere, placement: Placement) -> bool {
  if job.culls_backs != 0 && faces_away(bounds, placement) {
    return false;
  }
  let center = placed(placement, bounds.center);
  let rows = transpose(placement.axes);
  let half = vec3f(length(rows[0]), length(rows[1]), length(rows[2])) * (bounds.radius * 1.001);
  for (var index = 0; index < 6; index++) {
    let plane = job.planes[index];
    if dot(plane.xyz, center) + dot(abs(plane.xyz), half) + plane.w < 0 {
      return false;
    }
  }
  return job.level_count == 0 || !is_hidden(center, half);
}

const sift_threads = 256u;
var<workgroup> sums: array<u32, sift_threads>;

@compute @workgroup_size(sift_threads)
fn sift(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let listed = draws[job.listed_draw];
  let count = select(0, job.meshlet_count, id.x < listed.instance_count);
  let share = (count + sift_threads - 1) / sift_threads;
  let begin = min(thread * share, count);
  let end = min(begin + share, count);
  var own = 0u;
  var passed = 0u;
  for (var index = begin; index < end; index++) {
#if SKINNED
    let bounds = posed_bounds[place_number(id.x, index)];
#else
    let bounds = meshlets[job.first_meshlet + index].bounds;
#endif
    let seen = is_seen(bounds, place(order[listed.first_instance + id.x]));
    places[place_number(id.x, index)] = select(culled, own, seen);
    own += select(0, meshlets[job.first_meshlet + index].index_count, seen);
    passed += u32(seen);
  }
  sums[thread] = own;
  workgroupBarrier();

  let first = job.first_index + id.x * job.index_count;
  var before = 0u;
  for (var other = 0u; other < thread && count > 0; other++) {
    before += sums[other];
  }
  for (var index = begin; index < end; index++) {
    let at = place_number(id.x, index);
    places[at] = select(first + before + places[at], culled, places[at] == culled);
  }
  atomicAdd(&tallies[1], passed);
  if thread == sift_threads - 1 {
    meshlet_draws[job.first_draw + id.x] =
        Arguments(before + own, u32(count > 0), first, 0, listed.first_instance + id.x);
    atomicAdd(&tallies[0], count);
    atomicAdd(&tallies[2], select(0, (job.index_count - before - own) / 3, count > 0));
  }
}

@compute @workgroup_size(64)
fn pack(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let first = places[place_number(id.y, id.x)];
  if id.y >= draws[job.listed_draw].instance_count || first == culled {
    return;
  }
  let meshlet = meshlets[job.first_meshlet + id.x];
  for (var index = thread; index < meshlet.index_count; index += 64) {
    indices[first + index] = meshlet_indices[meshlet.first_index + index];
  }
}
