// glTF's metallic-roughness material.

#include "surface.wgsl"
#include "view.wgsl"

struct Slot {
  u: vec4f,  // What each coordinate of the two UV sets adds to u.
  v: vec4f,
  offset: vec2f,
  used: u32,
}

struct Material {
  base_color: vec4f,
  emissive: vec3f,
  metallic: f32,
  roughness: f32,
  normal_scale: f32,
  occlusion_strength: f32,
  alpha_cutoff: f32,
  base_color_slot: Slot,
  metallic_roughness_slot: Slot,
  normal_slot: Slot,
  occlusion_slot: Slot,
  emissive_slot: Slot,
  layer_slots: array<Slot, 7>,
  parameters: array<vec4f, 4>,
  ior: f32,
  transmission: f32,
  thickness: f32,
  clearcoat: f32,
  absorption: vec3f,  // For each metre.
  clearcoat_roughness: f32,
  sheen_color: vec3f,
  sheen_roughness: f32,
  clearcoat_normal_scale: f32,
}

@group(1) var<uniform> material: Material;
@group(1) var base_color_texture: texture_2d<f32>;
@group(1) var base_color_sampler: sampler;
@group(1) var metallic_roughness_texture: texture_2d<f32>;
@group(1) var metallic_roughness_sampler: sampler;
@group(1) var normal_texture: texture_2d<f32>;
@group(1) var normal_sampler: sampler;
@group(1) var occlusion_texture: texture_2d<f32>;
@group(1) var occlusion_sampler: sampler;
@group(1) var emissive_texture: texture_2d<f32>;
@group(1) var emissive_sampler: sampler;

// Projects' shaders rely on it.
fn parameter(index: u32) -> f32 {
  return material.parameters[index / 4 % 4][index % 4];
}

// White for an empty slot.
fn read_slot(slot: Slot, picture: texture_2d<f32>, reader: sampler, uv: vec4f) -> vec4f {
  if slot.used == 0 {
    return vec4f(1);
  }
  return textureSampleBias(picture, reader, vec2f(dot(slot.u, uv), dot(slot.v, uv)) + slot.offset,
                           view.texture_bias);
}

fn bumped(normal: vec3f, tangent: vec4f, texel: vec3f, scale: f32) -> vec3f {
  let bump = texel * 2 - 1;
  let along = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
  let across = cross(normal, along) * sign(tangent.w);
  return unit((along * bump.x + across * bump.y) * scale + normal * bump.z);
}

fn apply_textures(plain: Surface, uv: vec4f, tangent: vec4f) -> Surface {
  var surface = plain;
  surface.color *= read_slot(material.base_color_slot, base_color_texture, base_color_sampler, uv);
  surface.emissive *= read_slot(material.emissive_slot, emissive_texture, emissive_sampler, uv).rgb;
  let factors = read_slot(material.metallic_roughness_slot, metallic_roughness_texture,
                          metallic_roughness_sampler, uv);
  surface.metallic *= factors.b;
  surface.roughness *= factors.g;
  let occlusion = read_slot(material.occlusion_slot, occlusion_texture, occlusion_sampler, uv).r;
  surface.occlusion = mix(1, occlusion, material.occlusion_strength);
  if material.normal_slot.used != 0 {
    let texel = read_slot(material.normal_slot, normal_texture, normal_sampler, uv);
    surface.normal = bumped(plain.normal, tangent, texel.xyz, material.normal_scale);
  }
  return surface;
}
