// Some probes of one volume, to be brought up to date. Their rays go the same ways every time, so
// a scene that stands still has light that does too.

#include "noise.wgsl"
#include "volume.wgsl"

struct Job {
  volume: Volume,
  first: u32,
  count: u32,
  rays: u32,
  stride: u32,  // Only one ray in this many counts.
  first_light: u32,
  light_count: u32,
  share: f32,   // Of the new light, against the old.
  bounce: f32,  // 0 while the probes hold nothing.
}

@group(0) var<uniform> job: Job;
// What a ray has met: its light, and how far away it is, which is 0 for the sky and below 0 for the
// inside of a solid; its colour; and its normal.
@group(0) var<storage, read_write> rays: array<vec4u>;

fn from_volume(v: vec3f) -> vec3f {
  return mat3x3f(job.volume.region.x.xyz, job.volume.region.y.xyz, job.volume.region.z.xyz) * v;
}

// `number` counts from the job's first.
fn probe_position(number: u32) -> vec3f {
  let index = job.first + number;
  let counts = job.volume.counts;
  let cell = vec3u(index % counts.x, index / counts.x % counts.y, index / (counts.x * counts.y));
  return job.volume.region.center + from_volume((vec3f(cell) + 0.5 - vec3f(counts) / 2) * job.volume.cell);
}

// Along the volume's axes.
fn ray_direction(ray: u32) -> vec3f {
  let height = 1 - (2 * f32(ray) + 1) / f32(job.rays);
  let level = turned_by(fract(f32(ray) * 0.618034)) * sqrt(1 - height * height);
  return vec3f(level.x, height, level.y);
}
