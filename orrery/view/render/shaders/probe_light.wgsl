// One more bounce. Each ray gains what the probes now shed on the surface that it met, and then
// each side of each probe adds up its rays.

#define WRITES_PROBES
#include "ambient.wgsl"
#include "probe_job.wgsl"

// For each ray: its light, with 1 for the sky and -1 for the inside of a solid; and its direction.
@group(0) var<storage, read_write> arrivals: array<vec4u>;

@compute @workgroup_size(64)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
  let ray = id.x * job.stride;
  if ray >= job.rays {
    return;
  }
  let met = rays[id.y * job.rays + ray];
  let way = ray_direction(ray);
  var light = unpack_light(met.xy);
  if light.a > 0 && job.bounce > 0 {
    let path = from_volume(way) * (light.a * 0.99);
    let normal = unit(unpack4x8snorm(met.w).xyz);
    let color = unpack4x8unorm(met.z).rgb;
    light += vec4f(color * color * gathered_light_from(probe_position(id.y) + path, normal, normal, -path).rgb, 0);
  }
  light.a = select(f32(light.a == 0), -1, light.a < 0);
  arrivals[id.y * job.rays + ray] = vec4u(pack_light(light), pack_light(vec4f(way, 0)));
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3u) {
  let number = id.x / 6;
  if number >= job.count {
    return;
  }
  let side = id.x % 6;
  let normal = vec3f(vec3u(0, 1, 2) == vec3u(side / 2)) * select(1.0, -1.0, side % 2 == 1);
  var sum = vec4f(0);
  var total = 1e-6;
  var inside = 0u;
  for (var ray = 0u; ray < job.rays; ray += job.stride) {
    let arrival = arrivals[number * job.rays + ray];
    let light = unpack_light(arrival.xy);
    let weight = saturate(dot(unpack_light(arrival.zw).xyz, normal));
    sum += max(light, vec4f(0)) * weight;
    total += weight;
    inside += u32(light.a < 0) * job.stride;
  }
  let place = (job.volume.first + job.first) * 6 + id.x;
  let old = unpack_light(probe_light[place]);
  let light = select(mix(old, sum / total, job.share), sum / total, job.share >= 1 || old.a < 0);
  probe_light[place] = pack_light(select(light, vec4f(0, 0, 0, -1), inside * 4 > job.rays));
}
