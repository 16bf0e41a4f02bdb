// Follows each smooth pixel's mirrored ray across the picture. It gives the light that the ray
// meets, times how sure that is, which is in alpha. A rough pixel's ray strays at random.

#include "filter.wgsl"
#include "gloss.wgsl"
#include "noise.wgsl"

struct Settings {
  distance: f32,
  roughness: f32,
  thickness: f32,
  steps: f32,
}

@group(0) var<uniform> settings: Settings;
@group(0) var backdrop: texture_2d<f32>;

// In pixels, with its depth. All three are linear along a ray.
fn on_screen(position: vec3f) -> vec3f {
  let clip = project(position);
  return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * output.size, clip.z / clip.w);
}

// In metres; below 0 in front of the scene.
fn depth_behind(point: vec3f) -> f32 {
  return distance_at(point.z) - distance_at(first_depth(within_view(vec2i(point.xy))));
}

fn thickness_at(point: vec3f) -> f32 {
  return settings.thickness + 0.01 * distance_at(point.z);
}

// The part of `span` after which it meets the scene, or -1.
fn march(start: vec3f, span: vec3f, normal: vec3f, shift: f32) -> f32 {
  let edges = select(vec2f(0), output.size, span.xy > vec2f(0));
  let room = abs(edges - start.xy) / max(abs(span.xy), vec2f(1e-6));
  let end = min(1, min(room.x, room.y));
  let steps = ceil(clamp(length(span.xy) * end / 1.5, 1, settings.steps));
  var last = 0.0;
  var was_clear = true;
  for (var step = 0.0; step < steps; step += 1) {
    let part = end * (step + 0.5 + 0.5 * shift) / steps;
    let behind = depth_behind(start + span * part);
    if behind > 0 && (was_clear || behind < settings.thickness) {
      var range = vec2f(last, part);
      for (var round = 0; round < 6 && was_clear; round++) {
        let middle = (range.x + range.y) / 2;
        range = select(vec2f(middle, range.y), vec2f(range.x, middle),
                       depth_behind(start + span * middle) > 0);
      }
      let point = start + span * range.y;
      // A ray that leaves a surface at a slant dips into its pixels for a while.
      let is_its_own = dot(textureLoad(normals, within_view(vec2i(point.xy)), 0).xyz, normal) > 0.9;
      if depth_behind(point) < thickness_at(point) && !is_its_own {
        return range.y;
      }
    }
    was_clear = behind <= 0;
    last = part;
  }
  return -1;
}

fn filtered(pixel: vec2i) -> vec4f {
  let mirror = textureLoad(normals, pixel, 0);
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
  let part = march(start, span, normal, noise.y);
  let hit = start + span * part;
  let texel = within_view(vec2i(hit.xy));
  // The picture does not have the far sides of things.
  if part < 0 || dot(textureLoad(normals, texel, 0).xyz, way) > 0.1 {
    return vec4f(0);
  }
  let margin = min(hit.xy, output.size - hit.xy) / output.size;
  // A ray that ends well behind a surface may as well have passed it.
  let sure = saturate(min(margin.x, margin.y) * 16) * saturate(2 - 2 * depth_behind(hit) / thickness_at(hit)) *
             saturate(5 - 5 * distance(position_at(hit.xy, hit.z), origin) / settings.distance) *
             saturate(4 - 4 * mirror.w / settings.roughness);
  // One very bright texel would speckle a rough surface.
  let light = textureLoad(backdrop, texel, 0).rgb;
  return vec4f(light / max(1, luminance(light) * mirror.w * mirror.w), 1) * sure;
}
