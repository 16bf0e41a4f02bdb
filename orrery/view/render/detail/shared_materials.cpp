// The part of MeshCache that gives meshes the materials of .material files.

#include <orrery/view/render/detail/mesh_cache.hpp>

namespace orrery::detail {
namespace {

using Textures = std::array<TextureStream::Found, slot_count>;

TextureStream::Key key_of(const MaterialFile& file, std::size_t slot) {
  const bool is_color = slot == 0 || slot == slot_count - 1;
  return {std::string(file.textures()[slot].path.view()),
          is_color ? TextureStream::Use::color : TextureStream::Use::data};
}

/// A slot whose texture is not there is empty. Each slot's texture has the slot's number.
Material material_of(const MaterialFile& file, const Textures& textures) {
  const auto slot = [&](std::int32_t number) {
    return TextureSlot{.texture = textures[number].texture ? number : -1,
                       .nearest = file.nearest,
                       .uv_x = {file.tiling.x, 0},
                       .uv_y = {0, file.tiling.y},
                       .uv_offset = file.offset};
  };
  const bool awaits_glow = !file.emissive_texture.path.empty() && !textures.back().texture;
  return {.base_color = textures.front().failed ? Color{1, 0, 1} : file.color,
          .emissive = awaits_glow ? Vec3() : file.emissive,
          .metallic = file.metallic,
          .roughness = file.roughness,
          .normal_scale = file.normal_scale,
          .alpha_cutoff = file.alpha_cutoff,
          .alpha_mode = file.alpha,
          .double_sided = file.double_sided,
          .unlit = file.unlit,
          .base_color_texture = slot(0),
          .metallic_roughness_texture = slot(1),
          .normal_texture = slot(2),
          .occlusion_texture = slot(3),
          .emissive_texture = slot(4)};
}

}  // namespace

Result<const GpuMesh*> MeshCache::find(const Assets& assets, std::string_view reference,
                                       std::string_view material) {
  ORRERY_TRY_ASSIGN(const GpuMesh* original, find_mesh(assets, reference));
  if (material.empty() || is_placeholder(original)) {
    return original;
  }
  const auto [found, is_new] = materials_.try_emplace(std::string(material));
  SharedMaterial& shared = found->second;
  if (is_new) {
    const Result<MaterialFile> file = load_material(assets, material);
    shared.file = file.value_or(MaterialFile{.color = {1, 0, 1}});
    if (!file) {
      warnings_.once(fail(file.error()).within("magenta stands in").error(), material);
    }
  }
  const auto [copy, is_first] = shared.meshes.try_emplace(original, *original);
  if (is_first) {
    copy->second.material = material;
    shared.bound.reset();
  }
  return &copy->second;
}

void MeshCache::want(const Assets& assets, const GpuMesh& mesh) {
  const auto found = materials_.find(mesh.material);
  if (found == materials_.end() || std::exchange(found->second.wanted, true)) {
    return;
  }
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (const TextureStream::Key key = key_of(found->second.file, slot); !key.first.empty()) {
      textures_.want(assets, key);
    }
  }
}

Result<> MeshCache::bind_wanted(std::size_t budget, bool wait) {
  ORRERY_TRY(textures_.update(budget, wait));
  for (auto& [path, shared] : materials_) {
    ORRERY_TRY(std::exchange(shared.wanted, false) ? bind(shared) : Result<>());
  }
  return {};
}

Result<> MeshCache::bind(SharedMaterial& shared) {
  Textures textures;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (const TextureStream::Key key = key_of(shared.file, slot); !key.first.empty()) {
      textures[slot] = textures_.find(key);
    }
  }
  if (std::exchange(shared.bound, textures) == textures) {
    return {};
  }
  const Material material = material_of(shared.file, textures);
  ORRERY_TRY(fill(shared.gpu, material, [&](std::int32_t slot) -> Result<rhi::Texture> {
    return slot >= 0 ? textures[slot].texture : texture(models_[cube_], *cube_, slot);
  }));
  for (auto& [original, mesh] : shared.meshes) {
    for (GpuPrimitive& primitive : mesh.primitives) {
      primitive.material = *shared.gpu.bindings;
      primitive.pipeline = pipeline_for(material, primitive.pipeline.topology);
    }
  }
  return {};
}

}  // namespace orrery::detail
