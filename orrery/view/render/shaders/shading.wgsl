// The light that leaves a surface: Lambert diffuse, and GGX specular with Smith's height-correlated
// visibility and Schlick's Fresnel. As in glTF, a surface that is partly metal is a mix of the two
// whole ones, so that it loses no light.

#include "ambient.wgsl"
#include "fog.wgsl"
#include "light_loop.wgsl"
#include "shadows.wgsl"
#include "surface.wgsl"
#if LAYERED
#include "layers.wgsl"
#endif
#if COATED
#include "coatings.wgsl"
#endif
#if CAUSTICS && !GLASS
#include "caustics.wgsl"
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

// What shading a point has found out beside its light.
struct Findings {
  mirror: vec4f,    // The normal and roughness of its clearest layer,
  mirrored: vec3f,  // and how much that mirrors.
  entering: f32,    // The part of a ray from the eye that gets below the surface.
  gathered: vec4f,
}

var<private> findings: Findings;

fn fifth_power(x: f32) -> f32 {
  return x * x * x * x * x;
}

fn reflectance() -> f32 {
#if LAYERED
  return (layers.ior - 1) * (layers.ior - 1) / ((layers.ior + 1) * (layers.ior + 1));
#else
  return plain_reflectance;
#endif
}

fn matt_color(point: Point) -> vec3f {
#if GLASS
  return point.color * (1 - layers.transmission);
#else
  return point.color;
#endif
}

// Times pi.
fn specular_lobe(normal: vec3f, roughness: f32, to_eye: vec3f, to_light: vec3f, halfway: vec3f) -> f32 {
  let n_l = saturate(dot(normal, to_light));
  let n_v = max(dot(normal, to_eye), 1e-3);
  let n_h = saturate(dot(normal, halfway));
  let alpha = roughness * roughness;
  let peak = alpha / (1 - n_h * n_h + n_h * n_h * alpha * alpha);
  return peak * peak * (0.5 / mix(2 * n_l * n_v, n_l + n_v, alpha));
}

fn reflect_light(point: Point, to_light: vec3f) -> vec3f {
  let sum = to_light + point.to_eye;
  let halfway = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
  let grazing = fifth_power(1 - saturate(dot(point.to_eye, halfway)));
  let specular = vec3f(specular_lobe(point.normal, point.roughness, point.to_eye, to_light, halfway));
  let plain = mix(matt_color(point), specular, mix(reflectance(), 1, grazing));
  let light = mix(plain, specular * mix(point.color, vec3f(1), grazing), point.metallic) *
              (saturate(dot(point.normal, to_light)) / pi);
#if COATED
  return coated_light(light, point, to_light, halfway);
#else
  return light;
#endif
}

fn local_light(point: Point, light: u32) -> vec3f {
  let offset = light_word(light, 0).xyz - point.position;
  if dot(offset, point.normal) <= 0 {
    return vec3f(0);
  }
  let strength = light_strength(light, offset, 1e-4);
  if strength == 0 {
    return vec3f(0);
  }
  var color = light_word(light, 1).rgb * (strength * local_shadow(light, -offset, point.plain_normal));
#if CAUSTICS && !GLASS
  color *= caustic_at(point.position, i32(light));
#endif
  return color * reflect_light(point, unit(offset));
}

fn ambient_light(point: Point) -> vec3f {
  let parts = mirrored_parts(vec4f(point.color, reflectance()), point.roughness,
                             dot(point.normal, point.to_eye));
  findings = Findings(vec4f(point.normal, point.roughness), mix(parts.www, parts.rgb, point.metallic),
                      (1 - parts.w) * (1 - point.metallic),
                      gathered_light(point.position, point.normal, point.plain_normal));
  let light = matt_color(point) * findings.gathered.rgb * findings.entering + findings.mirrored *
              mirrored_light(point.position, point.normal, point.roughness, findings.gathered);
#if COATED
  return coated_ambient(light, point);
#else
  return light;
#endif
}

// `sun` is how much of it the terrain leaves, and `translucency` how much comes through a leaf.
fn shade_outdoors(surface: Surface, position: vec3f, plain_normal: vec3f, pixel: vec2f, sun: f32,
                  translucency: f32) -> vec4f {
#if PENUMBRA
  shadow_noise = pixel_noise(pixel);
#endif
  let point = Point(position, surface.normal, plain_normal, unit(-line_of_sight(position)),
                    surface.color.rgb, saturate(surface.metallic), clamp(surface.roughness, 0.08, 1));
  let ambient = ambient_light(point) * surface.occlusion;
  var light = ambient + local_lights(point, pixel) + surface.emissive;
  let facing = dot(point.normal, lighting.to_sun);
  if sun > 0 && (facing > 0 || translucency > 0) {
    let against_sun = fifth_power(saturate(-dot(point.to_eye, lighting.to_sun)));
    let through = point.color * (translucency / pi * (0.5 - 0.4 * facing + against_sun));
    var color = lighting.sun_color * min(sunlight(position, plain_normal), sun);
#if CAUSTICS && !GLASS
    color *= caustic_at(position, -1);
#endif
    light += color * (reflect_light(point, lighting.to_sun) + through);
  }
  // The limit keeps highlights inside the range of a 16-bit float.
  return vec4f(clamp(light * lighting.exposure, vec3f(0), vec3f(1000)),
               -saturate(luminance(ambient) / max(luminance(light), 1e-9)));
}

fn shade(surface: Surface, position: vec3f, plain_normal: vec3f, pixel: vec2f) -> vec4f {
  return shade_outdoors(surface, position, plain_normal, pixel, 1, 0);
}
