// Meshes with their materials: as a camera sees them; with SHADOW, cut out of a shadow map; or with
// LENS, as photons.wgsl takes glass. scene.wgsl says what the first target's alpha means, and
// gloss.wgsl what the others hold.

#if DEFERRED && !LAYERED && !UNLIT
#define LIT_LATER
#endif
#if DECALS && !SKINNED && !UNLIT && !GLASS
#define DECORATED
#include "decals.wgsl"
#endif

#include "mesh_surface.wgsl"
#if !SHADOW && !LENS && !LIT_LATER
#include "shading.wgsl"
#endif
#if LAYERED
#include "layers.wgsl"
#endif
#if GLASS && REFRACTION
#include "glass.wgsl"
#endif
#if DEFERRED
#include "octahedron.wgsl"
#endif
#if CUT
#include "cutters.wgsl"
#endif

fn is_hole(in: Varyings, surface: Surface) -> bool {
  var hole = false;
#if MASKED
  hole = surface.color.a < material.alpha_cutoff;
#endif
#if CUT
  hole = hole || is_cut(in.position);
#endif
  return hole;
}

#if SHADOW
@fragment
fn fragment(in: Varyings) {
  if is_hole(in, surface_of(in, 1)) {
    discard;
  }
}
#else
struct Targets {
  @location(0) light: vec4f,
#if GLOSS
  @location(1) normal: vec4f,
  @location(2) color: vec4f,
#endif
#if DEFERRED
  @location(3) rest: vec4f,
#endif
}

#if !LENS && !LIT_LATER
fn light_of(in: Varyings, surface: Surface, plain_normal: vec3f, curved: bool) -> vec4f {
#if UNLIT
  var light = fogged(vec4f(surface.color.rgb, 1), in.position);
#else
  var light = fogged(shade(surface, in.position, plain_normal, in.clip.xy), in.position);
#endif
#if BLENDED
  light.a = 1;
#endif
#if GLASS
  let through = surface.color.rgb * (layers.transmission * findings.entering);
#if REFRACTION
  light += vec4f(through * seen_through(in.position, surface, curved), 0);
#else
  // Blending passes all colours alike. The rest is tinted as if the sky's light were behind it.
  let passed = saturate(through * exp(-material.absorption * layers.thickness));
  let clear = min(passed.r, min(passed.g, passed.b));
  let behind = distant_light(in.position, surface.normal, 1, findings.gathered) * lighting.exposure;
  let haze = fogged(vec4f(0), in.position).rgb;
  light += vec4f(fogged(vec4f((passed - clear) * behind, 0), in.position).rgb - haze * (1 + clear), -clear);
#endif
#endif
#if BLENDED
  light *= saturate(surface.color.a);
#endif
  return light;
}
#endif

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> Targets {
  let side = select(-1.0, 1.0, front);
  let plain_normal = unit(in.normal) * side;
  var surface = surface_of(in, side);
  var curved = false;
#if DECORATED
  surface = decorated(surface, in.position, plain_normal, in.clip.xy);
#endif
#if LAYERED
  let axes = current_placement(in.instance).axes;
  layers = plain_layers(plain_normal, min(length(axes[0]), min(length(axes[1]), length(axes[2]))));
  curved = any(fwidth(in.normal) > vec3f(1e-5));
#endif
#if LAYER_TEXTURES
  apply_layer_textures(in.uv, in.tangent, side);
#endif
#if MASKED || CUT
  if is_hole(in, surface) {
    discard;
  }
#endif

  var out: Targets;
#if LENS
  out.light = vec4f(surface.normal * side, select(1, layers.ior, layers.thickness > 0));
#if GLOSS
  out.normal = vec4f(surface.color.rgb * (layers.transmission * (1 - surface.metallic)), 1);
  out.color = vec4f(material.absorption, 0);
#endif
#endif
#if LIT_LATER
  out.light = vec4f(min(surface.emissive, vec3f(6e4)), 0);
  out.normal = vec4f(surface.normal, clamp(surface.roughness, 0.08, 1));
  out.color = vec4f(surface.color.rgb, 2);
  out.rest = vec4f((square_place(plain_normal) * 254 + 1) / 255, surface.metallic, surface.occlusion);
#endif
#if !LENS && !LIT_LATER
  out.light = light_of(in, surface, plain_normal, curved);
#if GLOSS && !UNLIT
  out.normal = findings.mirror;
  out.color = vec4f(findings.mirrored * surface.occlusion, 1);
#endif
#endif
  return out;
}
#endif
