#pragma once

#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/mipmaps.hpp>
#include <orrery/tools/import/detail/sources.hpp>

#include <assimp/scene.h>

namespace orrery::assimp {

inline Vec3 to_vec3(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z};
}

inline Affine to_affine(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

inline Failure invalid(std::string_view reason) {
  return fail("invalid_model", "this model cannot be read: {}", reason)
      .hint("Copy or export it again; glTF is the surest format.");
}

/// In the file's own units and axes.
Result<ModelAsset> convert_scene(const aiScene& scene, detail::Sources& sources);

/// Assimp's numbers of a mesh's blend shapes, by name. Its own order goes by addresses.
std::vector<unsigned> ordered_shapes(const aiMesh& mesh);

/// What moves the meshes of one node. Assimp has a mesh for each material, each with its own bones.
struct NodeRig {
  NodeRig(const aiScene& scene, const aiNode& node);

  std::vector<const aiNode*> joints;  ///< If there are any, the last is the node itself.
  std::vector<Affine> inverse_binds;  ///< For the mesh after `settling`.
  Affine settling;                    ///< See settling_map.
  std::vector<std::string> targets;
  std::vector<float> morph_weights;
};

Result<detail::Geometry> convert_mesh(const aiNode& node, const NodeRig& rig, const aiMesh& mesh,
                                      detail::Sources& sources);

/// For each node of a model, those of Assimp whose transforms make up its own, from the top.
using NodeChains = std::vector<std::vector<const aiNode*>>;

Result<> convert_clips(const aiScene& scene, const NodeChains& chains, ModelAsset& model);

/// Old exporters write names in the code page of their machine.
std::string valid_name(std::string_view bytes);

/// Adds a scene's materials and their textures to a model, each on first use.
class Materials {
 public:
  Materials(const aiScene& scene, detail::Sources& sources, ModelAsset& model)
      : scene_(scene), sources_(sources), model_(model) {}

  /// The model's index for one of the scene's.
  Result<std::uint32_t> get(std::uint32_t index, bool unlit);

 private:
  using Types = std::initializer_list<aiTextureType>;

  Result<Material> convert(const aiMaterial& source);
  Result<TextureSlot> slot(const aiMaterial& source, Types types, detail::TextureUse use);
  Result<TextureSlot> metallic_roughness(const aiMaterial& source, Material& material);
  /// Empty, with a warning, if it is missing or of a format that is not read.
  Result<Image> image(const std::string& name);
  Result<std::int32_t> add_texture(Image image, detail::TextureUse use);

  const aiScene& scene_;
  detail::Sources& sources_;
  ModelAsset& model_;
  std::uint64_t texture_bytes_ = 0;
  std::map<std::pair<std::uint32_t, bool>, std::uint32_t> materials_;
  std::map<std::pair<std::string, detail::TextureUse>, std::int32_t> textures_;
};

}  // namespace orrery::assimp
