// How much of a light a point sees: of the sun from cascaded maps, and of other lights from one map
// for a cone or six for a cube. Maps lie in rows in two atlases.

#include "lights.wgsl"

@group(0) var sun_shadows: texture_depth_2d;
@group(0) var local_shadows: texture_depth_2d;
@group(0) var shadow_sampler: sampler_comparison;

// A tent over 4 by 4 texels, from four taps placed so that bilinear weights do the rest.
fn filter_shadow(maps: texture_depth_2d, size: f32, map: i32, clip: vec3f) -> f32 {
  let atlas = vec2f(textureDimensions(maps));
  let row = floor((f32(map) + 0.5) * size / atlas.x);
  let texel = (clip.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(f32(map), row)) * size - vec2f(row * atlas.x, 0);
  let corner = floor(texel + 0.5);
  let along = texel + 0.5 - corner;
  let low_weight = 3 - 2 * along;
  let high_weight = 1 + 2 * along;
  let low = (corner - 1.5 + (2 - along) / low_weight) / atlas;
  let high = (corner + 0.5 + along / high_weight) / atlas;
  let taps = vec4f(
      textureSampleCompareLevel(maps, shadow_sampler, low, clip.z),
      textureSampleCompareLevel(maps, shadow_sampler, vec2f(high.x, low.y), clip.z),
      textureSampleCompareLevel(maps, shadow_sampler, vec2f(low.x, high.y), clip.z),
      textureSampleCompareLevel(maps, shadow_sampler, high, clip.z));
  let columns = vec2f(low_weight.x, high_weight.x);
  return dot(taps, vec4f(columns * low_weight.y, columns * high_weight.y)) / 16;
}

// The filter reaches two texels. Leaving the surface by that much, times the sine of its tilt,
// keeps a surface out of its own shadow without moving shadows away from their casters.
fn lift_in_texels(sine: f32) -> f32 {
  return 0.3 + 1.7 * sine;
}

// `position` and `normal` are along the sun's axes, so z points at the sun.
fn sample_cascade(cascade: i32, position: vec3f, normal: vec3f) -> f32 {
  let sphere = lighting.cascades[cascade];
  if sphere.w == 0 {
    return 1;
  }
  let lift = lift_in_texels(length(normal.xy)) * 2 / lighting.shadow_size;
  let local = (position - sphere.xyz) / sphere.w + normal * lift;
  return filter_shadow(sun_shadows, lighting.shadow_size, cascade,
                       vec3f(local.xy, local.z * 0.5 + 0.5));
}

// The last part of each cascade fades into the next, and that of the last into full light.
const cascade_overlap = 0.15;

fn sunlight(position: vec3f, normal: vec3f) -> f32 {
  let depth = dot(position, view.forward);
  let cascade = i32(dot(vec4f(vec4f(depth) > lighting.cascade_ends), vec4f(1)));
  if cascade > 3 {
    return 1;
  }
  let end = lighting.cascade_ends[cascade];
  let fade = saturate((depth / end - 1) / cascade_overlap + 1);
  let sun_position = position * lighting.sun_axes;
  let sun_normal = normal * lighting.sun_axes;
  var next = 1.0;
  if fade > 0 && cascade < 3 {
    next = sample_cascade(cascade + 1, sun_position, sun_normal);
  }
  return mix(sample_cascade(cascade, sun_position, sun_normal), next, fade);
}

// `offset` is from the light to the point. shadow_view in detail/local_lights.cpp makes the maps.
fn local_shadow(shape: vec4f, direction: vec3f, offset: vec3f, normal: vec3f) -> f32 {
  var forward = direction;
  var map = i32(shape.y);
  var slope = shape.z / shape.w;
  if shape.w < 0 {
    let size = abs(offset);
    let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
    forward = select(vec3f(0), sign(offset), vec3i(0, 1, 2) == vec3i(axis));
    map += 2 * axis + i32(offset[axis] < 0);
    slope = 1;
  }
  slope *= 1 + 12 / lighting.local_shadow_size;
  let right = unit(cross(forward, select(vec3f(0, 1, 0), vec3f(1, 0, 0), abs(forward.y) > 0.9)));
  let texel = 2 * slope * dot(offset, forward) / lighting.local_shadow_size;
  let tilt = max(length(cross(normal, unit(offset))), length(cross(normal, forward)));
  let lifted = offset + normal * texel * lift_in_texels(tilt);
  let distance = dot(lifted, forward);
  let aside = vec2f(dot(lifted, right), dot(lifted, cross(right, forward))) / (slope * distance);
  // The near plane is a 500th of the range away.
  return filter_shadow(local_shadows, lighting.local_shadow_size, map,
                       vec3f(aside, (shape.x / distance - 1) / 499));
}
