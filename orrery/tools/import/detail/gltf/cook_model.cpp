#include <orrery/tools/import/detail/gltf/cook_model.hpp>
#include <orrery/tools/import/detail/gltf/cook_primitive.hpp>
#include <orrery/tools/import/detail/mipmaps.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

using detail::TextureUse;

class ModelBuilder {
 public:
  ModelBuilder(const Document& document, detail::Sources& sources)
      : document_(document), sources_(sources), poses_(document.meshes.size()) {
    model_.meshes.resize(document.meshes.size());
  }

  Result<ModelAsset> build() && {
    for (const SourceMaterial& source : document_.materials) {
      ORRERY_TRY(add_material(source));
      advance();
    }
    std::vector<std::int32_t> positions(document_.nodes.size());
    for (const std::uint32_t index : document_.scene) {
      const SourceNode& source = document_.nodes[index];
      ModelNode node = source.node;
      node.parent = node.parent < 0 ? -1 : positions[node.parent];
      if (node.mesh >= 0) {
        ORRERY_TRY_ASSIGN(node.mesh, posed_mesh(node.mesh, rest_pose(document_, source)));
      }
      positions[index] = static_cast<std::int32_t>(model_.nodes.size());
      model_.nodes.push_back(std::move(node));
    }
    // A mesh that no node shows can still be named as "model.glb#N".
    for (std::size_t mesh = 0; mesh < poses_.size(); ++mesh) {
      if (poses_[mesh].empty()) {
        ORRERY_TRY(posed_mesh(mesh, {.weights = document_.meshes[mesh].weights}));
      }
    }
    return std::move(model_);
  }

 private:
  struct PosedMesh {
    Pose pose;
    std::int32_t index;
  };

  /// Counts a material or a mesh as done.
  void advance() {
    const auto steps = static_cast<float>(document_.materials.size() + document_.meshes.size());
    sources_.report(0.9F * std::min(static_cast<float>(++steps_done_) / steps, 1.0F));
  }

  /// A small file can use one large accessor or image many times, so the size is checked on the
  /// way.
  Result<> check_room(const Place& place, std::uint64_t bytes) const {
    if (size_ + bytes > max_cooked_size) {
      return place.blame(
          fail("too_large", "the cooked model would pass its limit of {} bytes", max_cooked_size)
              .hint("Split the model, or make its meshes and textures smaller.")
              .error());
    }
    return {};
  }

  Result<> add_material(const SourceMaterial& source) {
    Material material = source.material;
    const bool opaque = material.alpha_mode == AlphaMode::opaque;
    const std::array<std::pair<TextureSlot*, TextureUse>, 5> slots{{
        {&material.base_color_texture, opaque ? TextureUse::color : TextureUse::transparent_color},
        {&material.metallic_roughness_texture, TextureUse::data},
        {&material.normal_texture, TextureUse::data},
        {&material.occlusion_texture, TextureUse::data},
        {&material.emissive_texture, TextureUse::color},
    }};
    for (const auto& [slot, use] : slots) {
      if (slot->uv_set >= Vertex().uv.size()) {
        return source.place.blame(
            fail("unsupported_format", "a texture uses TEXCOORD_{}", slot->uv_set)
                .hint("Orrery keeps two UV sets; move the texture to the first or the second.")
                .error());
      }
      if (slot->texture >= 0) {
        ORRERY_TRY_ASSIGN(slot->texture, texture(slot->texture, use));
      }
    }
    model_.materials.push_back(material);
    return {};
  }

  Result<std::int32_t> texture(std::uint32_t image, TextureUse use) {
    const auto [entry, is_new] =
        textures_.try_emplace({image, use}, static_cast<std::int32_t>(model_.textures.size()));
    if (is_new) {
      const SourceImage& source = document_.images.at(image);
      ORRERY_TRY_ASSIGN(Image decoded, source.decode());
      const std::uint64_t with_mipmaps = decoded.pixels.size() / 3 * 4;
      ORRERY_TRY(check_room(source.place, with_mipmaps));
      size_ += with_mipmaps;
      model_.textures.push_back(detail::make_texture(std::move(decoded), use));
    }
    return entry->second;
  }

  std::uint32_t material_of(const SourcePrimitive& primitive) {
    // glTF asks that points and lines with no normals be drawn without light.
    const bool unlit = primitive.mode < Mode::triangles && !primitive.attributes.contains("NORMAL");
    if (primitive.material && !unlit) {
      return *primitive.material;
    }
    const auto [entry, is_new] = implied_materials_.try_emplace(
        {primitive.material, unlit}, static_cast<std::uint32_t>(model_.materials.size()));
    if (is_new) {
      Material material = primitive.material ? model_.materials[*primitive.material] : Material();
      material.unlit = unlit;
      model_.materials.push_back(material);
    }
    return entry->second;
  }

  Result<> add_primitive(Mesh& mesh, const SourcePrimitive& primitive, const Pose& pose) {
    const auto size_of = [](std::uint64_t vertices, std::uint64_t indices) {
      return vertices * sizeof(Vertex) + indices * sizeof(std::uint32_t);
    };
    ORRERY_TRY(check_room(primitive.place, size_of(primitive.vertex_count, primitive.index_count)));
    const std::uint32_t index = material_of(primitive);
    const Material& material = model_.materials[index];
    ORRERY_TRY_ASSIGN(detail::Geometry geometry,
                      cook_primitive(document_, primitive, pose, material.normal_texture.uv_set));
    if (!geometry.indices.empty()) {
      size_ -= size_of(mesh.vertices.size(), mesh.indices.size());
      detail::append_optimized(mesh, std::move(geometry), index,
                               material.alpha_mode == AlphaMode::blend);
      size_ += size_of(mesh.vertices.size(), mesh.indices.size());
    }
    return {};
  }

  Result<std::int32_t> posed_mesh(std::size_t source, Pose pose) {
    std::vector<PosedMesh>& known = poses_[source];
    if (const auto same = std::ranges::find(known, pose, &PosedMesh::pose); same != known.end()) {
      return same->index;
    }
    const auto index = static_cast<std::int32_t>(known.empty() ? source : model_.meshes.size());
    Mesh& mesh = known.empty() ? model_.meshes[source] : model_.meshes.emplace_back();
    for (const SourcePrimitive& primitive : document_.meshes[source].primitives) {
      if (primitive.attributes.contains("POSITION")) {
        ORRERY_TRY(add_primitive(mesh, primitive, pose));
      }
    }
    known.push_back({std::move(pose), index});
    advance();
    return index;
  }

  const Document& document_;
  detail::Sources& sources_;
  std::size_t steps_done_ = 0;
  ModelAsset model_;
  std::uint64_t size_ = 0;
  std::vector<std::vector<PosedMesh>> poses_;  ///< By the file's mesh.
  std::map<std::pair<std::uint32_t, TextureUse>, std::int32_t> textures_;
  std::map<std::pair<std::optional<std::uint32_t>, bool>, std::uint32_t> implied_materials_;
};

}  // namespace

Result<ModelAsset> cook_model(const Document& document, detail::Sources& sources) {
  return ModelBuilder(document, sources).build();
}

}  // namespace orrery::gltf
