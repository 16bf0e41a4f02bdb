// The light that comes from all around: the sky's, or that of the probes near a point.

#include "environment.wgsl"
#if IRRADIANCE
#include "irradiance.wgsl"
#endif
#if REFLECTORS
#include "reflectors.wgsl"
#endif

@group(0) var radiance: texture_2d<f32>;  // See radiance.wgsl.

// Of what is not metal, when seen straight on.
const plain_reflectance = 0.04;

fn radiance_at(at: vec2f, band: i32) -> vec3f {
  return textureSampleLevel(radiance, sky_sampler, vec2f(at.x, (at.y + f32(band)) / 6), 0).rgb;
}

// It keeps half a row from the next band.
fn radiance_place(direction: vec3f) -> vec2f {
  return vec2f(longitude_of(direction), clamp(0.5 - direction.y / 2, 0.5 / 64, 63.5 / 64));
}

fn mirrored_sky(direction: vec3f, roughness: f32) -> vec3f {
  let at = radiance_place(direction);
  let band = roughness * 5 - 1;
  if band < 0 {
    return mix(sky_light_at(direction, 1), radiance_at(at, 0), saturate(1 + band / 0.6));
  }
  let lower = min(i32(band), 3);
  return mix(radiance_at(at, lower), radiance_at(at, lower + 1), band - f32(lower));
}

// The sky is brighter around the sun, which gives shape to things in the shade.
fn sun_halo(lean: f32) -> vec3f {
  return lighting.sun_color * (0.02 * max(1 + lean, 0));
}

// What a white, matt surface would show, and how much of it is the open sky. `back` leads to where
// it is seen from.
fn gathered_light_from(position: vec3f, normal: vec3f, plain_normal: vec3f, back: vec3f) -> vec4f {
  let sky = radiance_at(radiance_place(normal), 5) + sun_halo(dot(normal, lighting.to_sun));
#if IRRADIANCE
  return probed_light(position, normal, plain_normal, back, vec4f(sky * lighting.ambient, 1));
#else
  return vec4f(sky * lighting.ambient, 1);
#endif
}

fn gathered_light(position: vec3f, normal: vec3f, plain_normal: vec3f) -> vec4f {
  return gathered_light_from(position, normal, plain_normal, -line_of_sight(position));
}

// What is seen from a point in one direction, blurred for a roughness.
fn distant_light(position: vec3f, direction: vec3f, roughness: f32, gathered: vec4f) -> vec3f {
  var light = mirrored_sky(direction, roughness) * lighting.ambient;
#if IRRADIANCE
  light = mix(gathered.rgb, light, saturate(2 * gathered.a));
#endif
#if REFLECTORS
  light = probed_reflection(position, direction, roughness, light);
#endif
  return light;
}

fn mirrored_light(position: vec3f, normal: vec3f, roughness: f32, gathered: vec4f) -> vec3f {
  // A rough lobe leans towards the normal.
  let mirrored = reflect(unit(line_of_sight(position)), normal);
  return distant_light(position, unit(mix(mirrored, normal, roughness * roughness)), roughness,
                       gathered);
}

// The part of that which each of four reflectances gives back, by Karis's fit to the lobe's integral.
fn mirrored_parts(reflectance: vec4f, roughness: f32, n_v: f32) -> vec4f {
  let fit = roughness * vec4f(-1, -0.0275, -0.572, 0.022) + vec4f(1, 0.0425, 1.04, -0.04);
  let edge = min(fit.x * fit.x, exp2(-9.28 * saturate(n_v))) * fit.x + fit.y;
  let terms = vec2f(-1.04, 1.04) * edge + fit.zw;
  // Rough metal keeps the light that bounces more than once between its facets.
  let bounces = 1 + reflectance * (1 / (terms.x + terms.y) - 1);
  return saturate((reflectance * terms.x + terms.y) * bounces);
}
