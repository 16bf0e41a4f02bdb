#pragma once

#include <orrery/world/assets/model.hpp>
#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Assets;

inline constexpr std::string_view material_kind = "material";
inline constexpr int material_version = 1;

/// A .material file: glTF's metallic-roughness material, with textures that are files of their own.
/// material.cpp documents each field.
struct MaterialFile {
  Color color;
  float metallic = 0;
  float roughness = 0.6F;
  Vec3 emissive;
  AlphaMode alpha = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  AssetRef color_texture;
  AssetRef metallic_roughness_texture;
  AssetRef normal_texture;
  AssetRef occlusion_texture;
  AssetRef emissive_texture;
  float normal_scale = 1;
  Vec2 tiling{1, 1};
  Vec2 offset;
  bool nearest = false;
  SharedString render_texture;
  AssetRef shader;
  SharedArray<float> parameters;
  float ior = 1.5F;
  float transmission = 0;
  float thickness = 0;
  Color attenuation_color;
  float attenuation_distance = 1;
  float clearcoat = 0;
  float clearcoat_roughness = 0;
  Color sheen_color{0, 0, 0};
  float sheen_roughness = 0.5F;
  AssetRef transmission_texture;
  AssetRef thickness_texture;
  AssetRef clearcoat_texture;
  AssetRef clearcoat_roughness_texture;
  AssetRef clearcoat_normal_texture;
  AssetRef sheen_color_texture;
  AssetRef sheen_roughness_texture;

  /// In the order of material_slots.
  [[nodiscard]] std::array<AssetRef, material_slot_count> textures() const;
  [[nodiscard]] MaterialLayers layers() const;
};

/// In the order of material_slots.
inline constexpr std::array<AssetRef MaterialFile::*, material_slot_count> material_file_slots{
    &MaterialFile::color_texture,
    &MaterialFile::metallic_roughness_texture,
    &MaterialFile::normal_texture,
    &MaterialFile::occlusion_texture,
    &MaterialFile::emissive_texture,
    &MaterialFile::transmission_texture,
    &MaterialFile::thickness_texture,
    &MaterialFile::clearcoat_texture,
    &MaterialFile::clearcoat_roughness_texture,
    &MaterialFile::clearcoat_normal_texture,
    &MaterialFile::sheen_color_texture,
    &MaterialFile::sheen_roughness_texture};

void describe(Describer<AlphaMode>& type);
void describe(Describer<MaterialFile>& type);

/// From the file's members other than its envelope. Textures that have moved are followed by their
/// ids. Members that are not known are ignored, unless they look like a misspelling.
Result<MaterialFile> read_material(const Assets& assets, const Value& body);

/// Likewise from its path. Its textures must exist, but are not loaded.
Result<MaterialFile> load_material(const Assets& assets, std::string_view path);

}  // namespace orrery
