#include <orrery/tools/import/detail/gltf/cook_model.hpp>
#include <orrery/tools/import/detail/gltf/cook_primitive.hpp>
#include <orrery/tools/import/detail/mipmaps.hpp>
#include <orrery/tools/import/detail/rigging.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

using detail::TextureUse;

class ModelBuilder {
 public:
  ModelBuilder(const Document& document, detail::Sources& sources)
      : document_(document),
        sources_(sources),
        bound_(document.meshes.size()),
        positions_(document.nodes.size(), -1) {
    model_.meshes.resize(document.meshes.size());
  }

  Result<ModelAsset> build() && {
    for (const SourceMaterial& source : document_.materials) {
      ORRERY_TRY(add_material(source));
      advance();
    }
    for (std::size_t position = 0; position < document_.scene.size(); ++position) {
      positions_[document_.scene[position]] = static_cast<std::int32_t>(position);
    }
    for (const std::uint32_t index : document_.scene) {
      ORRERY_TRY(add_node(document_.nodes[index]));
    }
    // A mesh that no node shows can still be named as "model.glb#N".
    for (std::size_t mesh = 0; mesh < bound_.size(); ++mesh) {
      if (bound_[mesh].empty()) {
        ORRERY_TRY(bound_mesh(mesh, {}));
      }
    }
    for (ModelClip clip : document_.clips) {
      std::erase_if(clip.tracks, [&](const NodeTrack& it) { return positions_[it.node] < 0; });
      std::ranges::for_each(clip.tracks, [&](NodeTrack& it) { it.node = positions_[it.node]; });
      model_.clips.push_back(std::move(clip));
    }
    return std::move(model_);
  }

 private:
  struct BoundMesh {
    std::optional<Binding> binding;
    std::int32_t index;
  };

  Result<> add_node(const SourceNode& source) {
    ModelNode node = source.node;
    node.parent = node.parent < 0 ? -1 : positions_[node.parent];
    if (node.mesh >= 0) {
      node.morph_weights = source.weights;
      node.morph_weights.resize(document_.meshes[node.mesh].target_names.size());
      std::optional<Binding> binding;
      if (source.skin) {
        node.skin = static_cast<std::int32_t>(model_.skins.size());
        binding = add_skin(source);
      }
      ORRERY_TRY_ASSIGN(node.mesh, bound_mesh(node.mesh, binding));
      ORRERY_TRY(check_room(source.place, 0));
    }
    model_.nodes.push_back(std::move(node));
    return {};
  }

  Binding add_skin(const SourceNode& node) {
    const SourceSkin& source = document_.skins[*node.skin];
    const std::vector<float> binds = source.inverse_binds
                                         ? document_.accessors[*source.inverse_binds].floats()
                                         : std::vector<float>();
    const std::uint32_t own = positions_[node.node.source_index];
    Binding binding{
        static_cast<std::uint32_t>(source.joints.size()), {}, node.world.determinant() < 0};
    Skin& skin = model_.skins.emplace_back();
    for (std::size_t i = 0; i < source.joints.size(); ++i) {
      const Affine bind = binds.empty() ? Affine() : to_affine(std::span(binds).subspan(16 * i));
      // glTF ignores the transform of a skinned node. Orrery applies every node's, so it is undone.
      const Affine rest = inverse(node.world) * document_.nodes[source.joints[i]].world * bind;
      binding.settling = i == 0 ? detail::settling_map(rest) : binding.settling;
      // A joint outside the scene never moves.
      const std::int32_t joint = positions_[source.joints[i]];
      skin.joints.push_back(joint >= 0 ? joint : own);
      skin.inverse_binds.push_back((joint >= 0 ? bind : rest) * inverse(binding.settling));
    }
    skin.joints.push_back(own);
    skin.inverse_binds.push_back(inverse(binding.settling));
    size_ += skin.joints.size() * sizeof(Affine);
    return binding;
  }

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
    for (const auto member : material_slots) {
      TextureSlot* const slot = &(material.*member);
      const TextureUse use = !holds_color(member) ? TextureUse::data
                             : member == &Material::base_color_texture && !opaque
                                 ? TextureUse::transparent_color
                                 : TextureUse::color;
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

  Result<> add_primitive(Mesh& mesh, const SourcePrimitive& primitive,
                         const std::optional<Binding>& binding) {
    const auto size_of = [](std::uint64_t vertices, std::uint64_t indices) {
      return vertices * sizeof(Vertex) + indices * sizeof(std::uint32_t);
    };
    const std::uint64_t offsets =
        primitive.targets.size() * primitive.vertex_count * sizeof(MorphOffset);
    ORRERY_TRY(check_room(primitive.place,
                          size_of(primitive.vertex_count, primitive.index_count) + offsets));
    size_ += offsets;
    const std::uint32_t index = material_of(primitive);
    const Material& material = model_.materials[index];
    ORRERY_TRY_ASSIGN(
        detail::Geometry geometry,
        cook_primitive(document_, primitive, binding, material.normal_texture.uv_set, sources_));
    if (!geometry.indices.empty()) {
      size_ -= size_of(mesh.vertices.size(), mesh.indices.size());
      detail::append_optimized(mesh, std::move(geometry), index,
                               material.alpha_mode == AlphaMode::blend);
      size_ += size_of(mesh.vertices.size(), mesh.indices.size());
    }
    return {};
  }

  Result<std::int32_t> bound_mesh(std::size_t source, const std::optional<Binding>& binding) {
    std::vector<BoundMesh>& known = bound_[source];
    if (const auto same = std::ranges::find(known, binding, &BoundMesh::binding);
        same != known.end()) {
      return same->index;
    }
    const std::vector<std::string>& targets = document_.meshes[source].target_names;
    ORRERY_TRY(detail::check_rig_size(format_text("meshes[{}]", source),
                                      binding ? binding->joints : 0, targets.size()));
    const auto index = static_cast<std::int32_t>(known.empty() ? source : model_.meshes.size());
    Mesh& mesh = known.empty() ? model_.meshes[source] : model_.meshes.emplace_back();
    for (const std::string& name : targets) {
      mesh.targets.push_back({name});
    }
    for (const SourcePrimitive& primitive : document_.meshes[source].primitives) {
      if (primitive.attributes.contains("POSITION")) {
        ORRERY_TRY(add_primitive(mesh, primitive, binding));
      }
    }
    known.push_back({binding, index});
    advance();
    return index;
  }

  const Document& document_;
  detail::Sources& sources_;
  std::size_t steps_done_ = 0;
  ModelAsset model_;
  std::uint64_t size_ = 0;
  std::vector<std::vector<BoundMesh>> bound_;  ///< By the file's mesh.
  std::vector<std::int32_t> positions_;        ///< In the model, by the file's node; -1 for none.
  std::map<std::pair<std::uint32_t, TextureUse>, std::int32_t> textures_;
  std::map<std::pair<std::optional<std::uint32_t>, bool>, std::uint32_t> implied_materials_;
};

}  // namespace

Result<ModelAsset> cook_model(const Document& document, detail::Sources& sources) {
  return ModelBuilder(document, sources).build();
}

}  // namespace orrery::gltf
