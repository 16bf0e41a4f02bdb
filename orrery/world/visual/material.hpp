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

  /// In the order of the fields.
  [[nodiscard]] std::array<AssetRef, 5> textures() const {
    return {color_texture, metallic_roughness_texture, normal_texture, occlusion_texture,
            emissive_texture};
  }
};

void describe(Describer<AlphaMode>& type);
void describe(Describer<MaterialFile>& type);

/// From the file's members other than its envelope. Textures that have moved are followed by their
/// ids. Members that are not known are ignored, unless they look like a misspelling.
Result<MaterialFile> read_material(const Assets& assets, const Value& body);

/// Likewise from its path. Its textures must exist, but are not loaded.
Result<MaterialFile> load_material(const Assets& assets, std::string_view path);

}  // namespace orrery
