// What glTF's extensions for glass, clearcoat and sheen make of one point.

#include "material.wgsl"

struct Layers {
  ior: f32,
  transmission: f32,
  thickness: f32,
  coat: f32,
  coat_roughness: f32,
  coat_normal: vec3f,
  sheen: vec3f,
  sheen_roughness: f32,
}

var<private> layers: Layers;

fn plain_layers(normal: vec3f, scale: f32) -> Layers {
  return Layers(material.ior, material.transmission, material.thickness * scale, material.clearcoat,
                material.clearcoat_roughness, normal, material.sheen_color, material.sheen_roughness);
}

#if LAYER_TEXTURES
@group(2) var transmission_texture: texture_2d<f32>;
@group(2) var transmission_sampler: sampler;
@group(2) var thickness_texture: texture_2d<f32>;
@group(2) var thickness_sampler: sampler;
@group(2) var coat_texture: texture_2d<f32>;
@group(2) var coat_sampler: sampler;
@group(2) var coat_roughness_texture: texture_2d<f32>;
@group(2) var coat_roughness_sampler: sampler;
@group(2) var coat_normal_texture: texture_2d<f32>;
@group(2) var coat_normal_sampler: sampler;
@group(2) var sheen_texture: texture_2d<f32>;
@group(2) var sheen_sampler: sampler;
@group(2) var sheen_roughness_texture: texture_2d<f32>;
@group(2) var sheen_roughness_sampler: sampler;

fn apply_layer_textures(uv: vec4f, tangent: vec4f, side: f32) {
  layers.transmission *= read_slot(material.layer_slots[0], transmission_texture, transmission_sampler, uv).r;
  layers.thickness *= read_slot(material.layer_slots[1], thickness_texture, thickness_sampler, uv).g;
  layers.coat *= read_slot(material.layer_slots[2], coat_texture, coat_sampler, uv).r;
  layers.coat_roughness *=
      read_slot(material.layer_slots[3], coat_roughness_texture, coat_roughness_sampler, uv).g;
  if material.layer_slots[4].used != 0 {
    let texel = read_slot(material.layer_slots[4], coat_normal_texture, coat_normal_sampler, uv);
    layers.coat_normal =
        bumped(layers.coat_normal * side, tangent, texel.xyz, material.clearcoat_normal_scale) * side;
  }
  layers.sheen *= read_slot(material.layer_slots[5], sheen_texture, sheen_sampler, uv).rgb;
  layers.sheen_roughness *=
      read_slot(material.layer_slots[6], sheen_roughness_texture, sheen_roughness_sampler, uv).a;
}
#endif
