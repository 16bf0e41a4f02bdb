// The light at a point, from those of the eight probes around it that can see it.

#include "environment.wgsl"
#include "volume.wgsl"

struct Volumes {
  list: array<Volume, 16>,  // From the finest.
  count: u32,
}

@group(0) var<uniform> volumes: Volumes;
@group(0) var probe_planes: texture_2d<f32>;
#if WRITES_PROBES
@group(0) var<storage, read_write> probe_light: array<vec2u>;
#else
@group(0) var<storage, read> probe_light: array<vec2u>;
#endif

// Whether a point is in front of all four planes nearest to its direction.
fn probe_sight(probe: u32, offset: vec3f) -> f32 {
  let place = square_place(offset) * f32(plane_map_side - 1);
  let texel = min(floor(place), vec2f(f32(plane_map_side - 2)));
  let at = (vec2f(plane_map_corner(probe)) + texel + 1) / vec2f(textureDimensions(probe_planes));
  let beyond = textureGather(0, probe_planes, sky_sampler, at) * offset.x +
               textureGather(1, probe_planes, sky_sampler, at) * offset.y +
               textureGather(2, probe_planes, sky_sampler, at) * offset.z;
  let hidden = saturate((beyond - 1.004) * 40);
  let part = place - texel;
  let weights = vec4f(1 - part.x, part.x, part.x, 1 - part.x) * vec4f(part.yy, 1 - part.yy);
  let clear = 1 - hidden * saturate(weights * 24);
  return saturate(clear.x * clear.y * clear.z * clear.w * 2 - 1);
}

fn probe_facing(probe: u32, normal: vec3f) -> vec4f {
  let sides = probe * 6 + vec3u(0, 2, 4) + vec3u(normal < vec3f(0));
  return mat3x4f(unpack_light(probe_light[sides.x]), unpack_light(probe_light[sides.y]),
                 unpack_light(probe_light[sides.z])) * (normal * normal);
}

struct Probed {
  light: vec4f,
  seen: f32,
}

// All three are along the volume's axes, and `grid` is in cells from its first probe.
fn probed_in(volume: Volume, grid: vec3f, normal: vec3f, plain_normal: vec3f) -> Probed {
  let last = vec3f(volume.counts - 1);
  let base = clamp(floor(grid), vec3f(0), max(last - 1, vec3f(0)));
  let part = clamp(grid - base, vec3f(0.01), vec3f(0.99));
  var sum = vec4f(0);
  var total = 1e-12;
  var seen = 0.0;
  for (var corner = 0u; corner < 8; corner++) {
    let far = (vec3u(corner) & vec3u(1, 2, 4)) != vec3u(0);
    let cell = min(base + vec3f(far), last);
    let probe = volume.first + dot(vec3u(cell), vec3u(1, volume.counts.x, volume.counts.x * volume.counts.y));
    let light = probe_facing(probe, normal);
    let offset = (grid - cell) * volume.cell;
    let sight = probe_sight(probe, offset) * f32(light.a >= 0);
    let shares = select(1 - part, part, far);
    let facing = 0.5 - 0.5 * dot(unit(offset), plain_normal);
    let weight = sight * shares.x * shares.y * shares.z * (facing * facing + 0.05);
    sum += light * weight;
    total += weight;
    seen = max(seen, sight);
  }
  return Probed(vec4f(sum.rgb * volume.intensity, sum.a) / total, seen);
}

// Inside a volume no light but its own counts. For half a cell around it, that fades out where a
// probe can see, so the outside of a room's wall keeps the sky's light.
//
// No probe may see a point in a crevice. It then takes the light of one on the way `back` to
// whatever looks at it, which cannot be beyond a wall.
fn probed_light(position: vec3f, normal: vec3f, plain_normal: vec3f, back: vec3f, beyond: vec4f) -> vec4f {
  var light = vec4f(0);
  var left = 1.0;
  for (var index = 0u; index < volumes.count && left > 0; index++) {
    let volume = volumes.list[index];
    let cell = smallest_of(volume.cell);
    let half = vec3f(volume.counts) / 2;
    var cells = place_in(volume.region, position + plain_normal * (0.15 * cell)) / volume.cell;
    let outside = largest_of(abs(cells) - half) - 0.02;
    let tries = select(select(0, 1, outside < 0.5), 4, outside <= 0);
    for (var attempt = 0; attempt < tries && left > 0; attempt++) {
      let probed = probed_in(volume, cells + half - 0.5, along_axes(volume.region, normal),
                             along_axes(volume.region, plain_normal));
      let weight = probed.seen * saturate(1 - 2 * outside);
      light += probed.light * (weight * left);
      left *= 1 - weight;
      let retreat = min(cell * (0.4 + 0.6 * f32(attempt)), length(back));
      cells = place_in(volume.region, position + unit(back) * retreat) / volume.cell;
    }
    left = select(left, 0, outside <= 0);
  }
  return light + beyond * left;
}
