// The light that leaves a surface: Lambert diffuse, and GGX specular with Smith's height-correlated
// visibility and Schlick's Fresnel.

#if !NO_MATERIAL
#include "material.wgsl"
#endif
#include "shadows.wgsl"
#include "surface.wgsl"

@group(0) var radiance: texture_2d<f32>;  // See radiance.wgsl.
#if COMPUTE
@group(0) var<storage, read> clusters: array<u32>;
#endif

struct Point {
  position: vec3f,
  normal: vec3f,
  plain_normal: vec3f,  // Of the mesh, for shadows.
  to_eye: vec3f,
  color: vec3f,
  metallic: f32,
  roughness: f32,
}

// Of what is not metal, when seen straight on. As in glTF, a surface that is partly metal is a mix
// of the two whole ones, so that it loses no light.
const plain_reflectance = 0.04;

fn fifth_power(x: f32) -> f32 {
  return x * x * x * x * x;
}

fn reflect_light(point: Point, to_light: vec3f) -> vec3f {
  let sum = to_light + point.to_eye;
  let halfway = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
  let n_l = saturate(dot(point.normal, to_light));
  let n_v = max(dot(point.normal, point.to_eye), 1e-3);
  let n_h = saturate(dot(point.normal, halfway));
  let alpha = point.roughness * point.roughness;
  let peak = alpha / (1 - n_h * n_h + n_h * n_h * alpha * alpha);
  let visibility = 0.5 / mix(2 * n_l * n_v, n_l + n_v, alpha);
  let grazing = fifth_power(1 - saturate(dot(point.to_eye, halfway)));
  let specular = vec3f(peak * peak * visibility);
  let plain = mix(point.color, specular, mix(plain_reflectance, 1, grazing));
  return mix(plain, specular * mix(point.color, vec3f(1), grazing), point.metallic) * (n_l / pi);
}

fn local_light(point: Point, light: u32) -> vec3f {
  let place = light_word(light, 0);
  let offset = place.xyz - point.position;
  let squared = max(dot(offset, offset), 1e-4);
  let reach = squared * place.w;
  if reach >= 1 || dot(offset, point.normal) <= 0 {
    return vec3f(0);
  }
  let to_light = offset * inverseSqrt(squared);
  let color = light_word(light, 1);
  let direction = light_word(light, 2);
  // The inverse square, eased to nothing at the light's range and at the edge of its cone.
  let window = (1 - reach * reach) * saturate(direction.w - dot(to_light, direction.xyz) * color.w);
  if window == 0 {
    return vec3f(0);
  }
  var strength = window * window / squared;
  let shape = light_word(light, 3);
  if shape.y >= 0 {
    strength *= local_shadow(shape, direction.xyz, -offset, point.plain_normal);
  }
  return color.rgb * reflect_light(point, to_light) * strength;
}

fn local_lights(point: Point, pixel: vec2f) -> vec3f {
  var sum = vec3f(0);
#if COMPUTE
  let depth = dot(point.position, view.forward);
  let slice = u32(max(log2(depth) * lighting.slice_scale + lighting.slice_bias, 0));
  if lighting.light_count == 0 || slice >= slice_count {
    return sum;
  }
  let cluster = cluster_at(vec2u(pixel) / tile_pixels, slice);
  var words = clusters[cluster];
  var word = 0u;
  for (var bits = 0u; (bits | words) != 0; bits &= bits - 1) {
    if bits == 0 {
      word = firstTrailingBit(words);
      words &= words - 1;
      bits = clusters[cluster + 1 + word];
    }
    sum += local_light(point, word * 32 + firstTrailingBit(bits));
  }
#else
  for (var light = 0u; light < lighting.light_count; light++) {
    sum += local_light(point, light);
  }
#endif
  return sum;
}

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

fn ambient_light(point: Point) -> vec3f {
  // Karis's fit to the specular lobe's integral, as a scale and a bias on the reflectance.
  let n_v = saturate(dot(point.normal, point.to_eye));
  let fit = point.roughness * vec4f(-1, -0.0275, -0.572, 0.022) + vec4f(1, 0.0425, 1.04, -0.04);
  let edge = min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y;
  let terms = vec2f(-1.04, 1.04) * edge + fit.zw;
  // Rough metal keeps the light that bounces more than once between its facets.
  let reflectance = vec4f(point.color, plain_reflectance);
  let bounces = 1 + reflectance * (1 / (terms.x + terms.y) - 1);
  let specular = saturate((reflectance * terms.x + terms.y) * bounces);

  // A rough lobe leans towards the normal.
  let alpha = point.roughness * point.roughness;
  let mirrored = unit(mix(reflect(-point.to_eye, point.normal), point.normal, alpha));
  // The sky is brighter around the sun, which gives shape to things in the shade.
  let halo = lighting.sun_color * (0.02 * (1 + dot(point.normal, lighting.to_sun)));
  let diffuse = point.color * (radiance_at(radiance_place(point.normal), 5) + halo);
  let sky = mirrored_sky(mirrored, point.roughness);
  return mix(mix(diffuse, sky, specular.w), sky * specular.rgb, point.metallic) * lighting.ambient;
}

// `sun` is how much of it the terrain leaves, and `translucency` how much comes through a leaf.
fn shade_outdoors(surface: Surface, position: vec3f, plain_normal: vec3f, pixel: vec2f, sun: f32,
                  translucency: f32) -> vec4f {
  let point = Point(position, surface.normal, plain_normal, unit(-line_of_sight(position)),
                    surface.color.rgb, saturate(surface.metallic), clamp(surface.roughness, 0.08, 1));
  let ambient = ambient_light(point) * surface.occlusion;
  var light = ambient + local_lights(point, pixel) + surface.emissive;
  let facing = dot(point.normal, lighting.to_sun);
  if sun > 0 && (facing > 0 || translucency > 0) {
    let against_sun = fifth_power(saturate(-dot(point.to_eye, lighting.to_sun)));
    let through = point.color * (translucency / pi * (0.5 - 0.4 * facing + against_sun));
    light += lighting.sun_color * (reflect_light(point, lighting.to_sun) + through) *
             min(sunlight(position, plain_normal), sun);
  }
  // The limit keeps highlights inside the range of a 16-bit float.
  return vec4f(clamp(light * lighting.exposure, vec3f(0), vec3f(1000)),
               -saturate(luminance(ambient) / max(luminance(light), 1e-9)));
}

fn shade(surface: Surface, position: vec3f, plain_normal: vec3f, pixel: vec2f) -> vec4f {
  return shade_outdoors(surface, position, plain_normal, pixel, 1, 0);
}

fn fogged(color: vec4f, position: vec3f) -> vec4f {
  if lighting.fog == 0 {
    return color;
  }
  let sight = line_of_sight(position);
  let range = length(sight);
  let behind = mix(vec4f(sky_at(sight / range, 6) * lighting.exposure, 0), lighting.flat_color,
                   lighting.flat_color.a);
  return mix(behind, color, exp(-lighting.fog * range));
}
