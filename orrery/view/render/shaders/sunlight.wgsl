// How much of the sun a point sees, from cascaded shadow maps.

override shadowed: bool = false;

@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

fn shadow_tap(texel: vec2f, cascade: i32, depth: f32) -> f32 {
  return textureSampleCompareLevel(shadow_maps, shadow_sampler, texel / lighting.shadow_size,
                                   cascade, depth);
}

// `position` and `normal` are along the sun's axes, so z points at the sun.
fn sample_cascade(cascade: i32, position: vec3f, normal: vec3f) -> f32 {
  let sphere = lighting.cascades[cascade];
  // The filter reaches two texels. Leaving the surface by that much, times the sine of its tilt,
  // keeps a surface out of its own shadow without moving shadows away from their casters.
  let lift = (0.3 + 1.7 * length(normal.xy)) * 2 / lighting.shadow_size;
  let local = (position - sphere.xyz) / sphere.w + normal * lift;
  let depth = local.z * 0.5 + 0.5;

  // A tent over 4 by 4 texels, from four taps placed so that bilinear weights do the rest.
  let texel = (local.xy * vec2f(0.5, -0.5) + 0.5) * lighting.shadow_size;
  let corner = floor(texel + 0.5);
  let along = texel + 0.5 - corner;
  let low_weight = 3 - 2 * along;
  let high_weight = 1 + 2 * along;
  let low = corner - 1.5 + (2 - along) / low_weight;
  let high = corner + 0.5 + along / high_weight;
  return (low_weight.x * low_weight.y * shadow_tap(low, cascade, depth) +
          high_weight.x * low_weight.y * shadow_tap(vec2f(high.x, low.y), cascade, depth) +
          low_weight.x * high_weight.y * shadow_tap(vec2f(low.x, high.y), cascade, depth) +
          high_weight.x * high_weight.y * shadow_tap(high, cascade, depth)) / 16;
}

// The last part of each cascade fades into the next, and that of the last into full light.
const cascade_overlap = 0.15;

fn sunlight(position: vec3f, normal: vec3f) -> f32 {
  if !shadowed {
    return 1;
  }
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
