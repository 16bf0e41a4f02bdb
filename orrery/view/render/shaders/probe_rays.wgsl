// Casts the rays of probes: first those for their planes, and then those for their light, which
// take what the sun and the lamps shed on what they meet.

#include "ambient.wgsl"
#include "lights.wgsl"
#include "probe_job.wgsl"
#include "rays.wgsl"

@group(0) var probe_planes: texture_storage_2d<rgba16float, write>;

// The sun comes last.
fn direct_light(position: vec3f, normal: vec3f) -> vec3f {
  var sum = vec3f(0);
  for (var index = 0u; index <= job.light_count; index++) {
    var offset = lighting.to_sun * 1e4;
    var color = lighting.sun_color;
    var has_shadows = lighting.shadow_size > 0;
    if index < job.light_count {
      let light = job.first_light + index;
      offset = light_word(light, 0).xyz - position;
      // A ray that ends beside a lamp stands for a patch that is mostly further from it.
      color = light_word(light, 1).rgb * light_strength(light, offset, 0.1);
      has_shadows = light_word(light, 3).y >= 0;
    }
    color *= saturate(dot(normal, unit(offset))) / pi;
    if any(color > vec3f(0)) && !(has_shadows && trace(position, unit(offset), length(offset), true).instance != 0) {
      sum += color;
    }
  }
  return sum;
}

fn light_ray(origin: vec3f, way: vec3f, hit: Hit) -> vec4u {
  if hit.instance == 0 {
    let sky = radiance_at(radiance_place(way), 1) + sun_halo(1.5 * dot(way, lighting.to_sun));
    return vec4u(pack_light(vec4f(sky * lighting.ambient, 0)), 0, 0);
  }
  var normal = hit_normal(hit);
  if dot(normal, way) > 0 {
    if !is_two_sided(hit) {
      return vec4u(pack_light(vec4f(0, 0, 0, -1)), 0, 0);
    }
    normal = -normal;
  }
  let look = hit_look(hit);
  // Back along the ray, which cannot cross a wall as a step along the normal could in a corner.
  let position = origin + way * max(hit.distance * 0.998 - 0.002, 0);
  let light = look[0] * direct_light(position, normal) + look[1];
  return vec4u(pack_light(vec4f(light, max(hit.distance, 1e-3))), pack4x8unorm(vec4f(sqrt(look[0]), 0)),
               pack4x8snorm(vec4f(normal, 0)));
}

@compute @workgroup_size(32)
fn compute(@builtin(global_invocation_id) thread: vec3u) {
  // Neighbouring threads send one ray from neighbouring probes, and so meet much the same things.
  let id = thread.yx;
  if id.y >= job.count {
    return;
  }
  const planes = plane_map_side * plane_map_side;
  let origin = probe_position(id.y);
  let texel = vec2u(id.x % plane_map_side, id.x / plane_map_side);
  let for_plane = id.x < planes;
  var way = square_direction(vec2f(texel) / f32(plane_map_side - 1));
  if !for_plane {
    way = ray_direction(id.x - planes);
  }
  way = from_volume(way);
  let hit = trace(origin, way, select(1e4, 2 * length(job.volume.cell), for_plane), false);
  if !for_plane {
    rays[id.y * job.rays + id.x - planes] = light_ray(origin, way, hit);
    return;
  }
  var plane = vec3f(0);
  if hit.instance != 0 {
    let normal = hit_normal(hit);
    let distance = dot(normal, way) * hit.distance;
    plane = along_axes(job.volume.region, normal) * (sign(distance) / max(abs(distance), 1e-3));
  }
  textureStore(probe_planes, plane_map_corner(job.volume.first + job.first + id.y) + texel, vec4f(plane, hit.distance));
}
