// glTF's metallic-roughness material.

override textured: bool = false;  // Whether any slot has a texture.
override masked: bool = false;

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
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var base_color_sampler: sampler;
@group(1) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(1) @binding(4) var metallic_roughness_sampler: sampler;
@group(1) @binding(5) var normal_texture: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_texture: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;

// White for an empty slot.
fn read_slot(slot: Slot, picture: texture_2d<f32>, reader: sampler, uv: vec4f) -> vec4f {
  if !textured || slot.used == 0 {
    return vec4f(1);
  }
  return textureSample(picture, reader, vec2f(dot(slot.u, uv), dot(slot.v, uv)) + slot.offset);
}

fn base_color(tint: vec4f, uv: vec4f) -> vec4f {
  return material.base_color * tint *
         read_slot(material.base_color_slot, base_color_texture, base_color_sampler, uv);
}
