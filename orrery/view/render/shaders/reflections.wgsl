// Follows each smooth pixel's mirrored ray across the picture. It gives the light that the ray
// meets, times how sure that is, which is in alpha. A rough pixel's ray strays at random.

#include "filter.wgsl"
#include "gloss.wgsl"
#include "noise.wgsl"

struct Settings {
  distance: f32,
  roughness: f32,
  thickness: f32,
  steps: u32,
  levels: array<vec4u, 14>,  // Of both pyramids.
  level_count: u32,
}

@group(0) var<uniform> settings: Settings;
@group(0) var backdrop: texture_2d<f32>;
@group(0) var<storage, read> nearest: array<f32>;
@group(0) var<storage, read> furthest: array<f32>;

// In pixels, with its depth. All three are linear along a ray.
fn on_screen(position: vec3f) -> vec3f {
  let clip = project(position);
  return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * output.size, clip.z / clip.w);
}

fn thickness_at(distance: f32) -> f32 {
  return settings.thickness + 0.01 * distance;
}

// The distances between which a cell has anything. Level 0 is a pixel.
fn filled_range(cell: vec2u, level: u32) -> vec2f {
  var depths = vec2f(first_depth(vec2i(cell)));
  if level > 0 {
    let at = settings.levels[level - 1].x + cell.y * settings.levels[level - 1].y + cell.x;
    depths = vec2f(nearest[at], furthest[at]);
  }
  let far = distance_at(depths.y);
  return vec2f(distance_at(depths.x), far + thickness_at(far));
}

// The part of `span` after which it meets the scene, or -1; and how far behind the surface it is
// then, as a part of that one's thickness. It crosses the largest cells that have nothing in its way.
fn march(start: vec3f, span: vec3f, normal: vec3f) -> vec2f {
  let per_pixel = 1 / max(abs(span.xy), vec2f(1e-6));
  let nudge = 0.01 * min(per_pixel.x, per_pixel.y);
  var part = 100 * nudge;
  var level = 0u;
  for (var step = 0u; step < settings.steps && part < 1; step++) {
    let point = start + span * part;
    if any(point.xy < vec2f(0)) || any(point.xy >= output.size) {
      break;
    }
    let side = f32(select(2u << level, 1, level == 0));
    let cell = floor(point.xy / side);
    let room = abs((cell + vec2f(span.xy >= vec2f(0))) * side - point.xy) * per_pixel;
    let exit = min(part + min(room.x, room.y) + nudge, 1);
    let ends = vec2f(distance_at(point.z), distance_at(start.z + span.z * exit));
    let filled = filled_range(vec2u(cell), level);
    let meets = max(ends.x, ends.y) > filled.x && min(ends.x, ends.y) < filled.y;
    if meets && level > 0 {
      level--;
      continue;
    }
    // A ray that leaves a surface at a slant dips into its pixels for a while.
    if meets && dot(mirror_at(vec2i(cell)).xyz, normal) < 0.9 {
      return vec2f(part, (min(ends.x, ends.y) - filled.x) / (filled.y - filled.x));
    }
    part = exit;
    level = min(level + u32(!meets), settings.level_count);
  }
  return vec2f(-1);
}

// At an outline the ray hardly turns, and stays hidden behind its own pixel. It meets what is
// seen just past the outline.
fn past_outline(position: vec3f, normal: vec3f) -> vec4f {
  let own = on_screen(position);
  let outward = on_screen(position + normal * 0.001 * dot(position, view.forward)).xy - own.xy;
  let beside = within_view(vec2i(own.xy + unit(vec3f(outward, 0)).xy * 2));
  let gap = distance_at(first_depth(beside)) - distance_at(own.z);
  let is_past = gap > 0 && gap < settings.distance && dot(mirror_at(beside).xyz, normal) < 0.7;
  return vec4f(textureLoad(backdrop, beside, 0).rgb, 1) * f32(is_past);
}

fn filtered(pixel: vec2i) -> vec4f {
  let mirror = mirror_at(pixel);
  if mirror.w == 0 || mirror.w >= settings.roughness {
    return vec4f(0);
  }
  let position = surface_position(pixel);
  let normal = unit(mirror.xyz);
  let noise = vec2f(pixel_noise(vec2f(pixel)), fract(dot(vec2f(pixel), vec2f(0.7548777, 0.5698403)) + 3 * view.noise_shift));
  let stray = turned_by(noise.x) * (sqrt(noise.y) * max(mirror.w * mirror.w - 0.0065, 0));
  let sight = unit(line_of_sight(position));
  var way = reflect(sight, unit(axes_around(normal) * vec3f(stray, 1)));
  way = select(reflect(sight, normal), way, dot(way, normal) > 0);

  let depth = dot(position, view.forward);
  let origin = position + normal * (0.6 * length(view.up) * spread_at(depth) / view.height);
  let nearing = max(-dot(way, view.forward), 1e-6);
  let reach = min(settings.distance, 0.95 * (depth - view.near) / nearing);
  let start = on_screen(origin);
  let span = on_screen(origin + way * reach) - start;
  let met = march(start, span, normal);
  let hit = start + span * met.x;
  let texel = within_view(vec2i(hit.xy));
  // The picture does not have the far sides of things.
  if met.x < 0 || dot(mirror_at(texel).xyz, way) > 0.1 {
    if dot(normal, sight) > -0.2 && mirror.w < 0.2 {
      return past_outline(position, normal);
    }
    return vec4f(0);
  }
  let margin = min(hit.xy, output.size - hit.xy) / output.size;
  // A ray that ends well behind a surface may as well have passed it.
  let sure = saturate(min(margin.x, margin.y) * 16) * saturate(2 - 2 * met.y) *
             saturate(5 - 5 * distance(position_at(hit.xy, hit.z), origin) / settings.distance) *
             saturate(4 - 4 * mirror.w / settings.roughness);
  // One very bright texel would speckle a rough surface.
  let light = textureLoad(backdrop, texel, 0).rgb;
  return vec4f(light / max(1, luminance(light) * mirror.w * mirror.w), 1) * sure;
}
