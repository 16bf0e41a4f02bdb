// How much of a light a point sees: of the sun from cascaded maps, and of other lights from one map
// for a cone or six for a cube. Maps lie in rows in two atlases.

#include "lights.wgsl"
#include "noise.wgsl"
#if PENUMBRA
#include "penumbra.wgsl"
#endif

@group(0) var sun_shadows: texture_depth_2d;
@group(0) var local_shadows: texture_depth_2d;
@group(0) var shadow_sampler: sampler_comparison;

fn atlas_texel(atlas: vec2f, size: f32, map: i32, clip: vec2f) -> vec2f {
  let row = floor((f32(map) + 0.5) * size / atlas.x);
  return (clip * vec2f(0.5, -0.5) + 0.5 + vec2f(f32(map), row)) * size - vec2f(row * atlas.x, 0);
}

// A tent over 4 by 4 texels, from four taps placed so that bilinear weights do the rest.
fn filter_shadow(maps: texture_depth_2d, size: f32, map: i32, clip: vec3f) -> f32 {
  let atlas = vec2f(textureDimensions(maps));
  let texel = atlas_texel(atlas, size, map, clip.xy);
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
  let depth_scale = 0.5 * sphere.w / max(sphere.w, lighting.sun_reach);
  let clip = vec3f(local.xy, local.z * depth_scale + 0.5);
#if PENUMBRA
  if lighting.sun_spread > 0 {
    // As fit_cascades in detail/views.cpp leaves room for.
    let widest = min(lighting.sun_spread * lighting.sun_reach / sphere.w, 0.13);
    let receiver = Receiver(clip, normal.xy * (-depth_scale / max(normal.z, 0.15)),
                            lighting.sun_spread / depth_scale, widest);
    return soft_shadow(sun_shadows, sun_depths, lighting.shadow_size, cascade, receiver);
  }
#endif
  return filter_shadow(sun_shadows, lighting.shadow_size, cascade, clip);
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
#if PENUMBRA
  // Soft shadows are too dear to take twice, so each pixel picks one.
  let picked = cascade + i32(fade > shadow_noise && cascade < 3);
  return mix(sample_cascade(picked, sun_position, sun_normal), 1, select(0, fade, cascade == 3));
#else
  var next = 1.0;
  if fade > 0 && cascade < 3 {
    next = sample_cascade(cascade + 1, sun_position, sun_normal);
  }
  return mix(sample_cascade(cascade, sun_position, sun_normal), next, fade);
#endif
}

// `offset` is from the light to the point. shadow_view in detail/local_lights.cpp makes the maps.
fn local_shadow(light: u32, offset: vec3f, normal: vec3f) -> f32 {
  let shape = light_word(light, 3);
  if shape.y < 0 {
    return 1;
  }
  let bulb = light_word(light, 4);
  var forward = light_word(light, 2).xyz;
  var map = i32(shape.y);
  if shape.w < 0 {
    let size = abs(offset);
    let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
    forward = select(vec3f(0), sign(offset), vec3i(0, 1, 2) == vec3i(axis));
    map += 2 * axis + i32(offset[axis] < 0);
  }
  let slope = bulb.y;
  let axes = axes_around(forward);
  let texel = 2 * slope * dot(offset, forward) / lighting.local_shadow_size;
  let tilt = max(length(cross(normal, unit(offset))), length(cross(normal, forward)));
  let lifted = (offset + normal * texel * lift_in_texels(tilt)) * axes;
  // The near plane is a 500th of the range away.
  let clip = vec3f(lifted.xy / (slope * lifted.z), (shape.x / lifted.z - 1) / 499);
#if PENUMBRA
  if bulb.x > 0 {
    let facing = normal * axes;
    let depth_scale = shape.x * slope / 499;
    let plane = min(dot(facing, lifted), -0.15 * length(lifted));
    let receiver = Receiver(clip, facing.xy * (depth_scale / plane), bulb.x / depth_scale, 0.19);
    return soft_shadow(local_shadows, local_depths, lighting.local_shadow_size, map, receiver);
  }
#endif
  return filter_shadow(local_shadows, lighting.local_shadow_size, map, clip);
}
