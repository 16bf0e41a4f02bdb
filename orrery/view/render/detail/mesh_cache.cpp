#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/mesh_cache.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

/// In the order of material.wgsl.
std::array<TextureSlot, slot_count> slots_of(const Material& material) {
  return {material.base_color_texture, material.metallic_roughness_texture, material.normal_texture,
          material.occlusion_texture, material.emissive_texture};
}

GpuMaterial to_gpu(const Material& material) {
  GpuMaterial result{material.base_color,  material.emissive,     material.metallic,
                     material.roughness,   material.normal_scale, material.occlusion_strength,
                     material.alpha_cutoff};
  std::ranges::transform(slots_of(material), result.slots.begin(), [](const TextureSlot& slot) {
    const auto in_set = [&](float u, float v) {
      return slot.uv_set == 0 ? Vec4{u, v, 0, 0} : Vec4{0, 0, u, v};
    };
    return GpuSlot{in_set(slot.uv_x.x, slot.uv_y.x), in_set(slot.uv_x.y, slot.uv_y.y),
                   slot.uv_offset, slot.texture >= 0 ? 1U : 0U};
  });
  return result;
}

rhi::Wrap to_rhi(TextureWrap wrap) {
  if (wrap == TextureWrap::repeat) {
    return rhi::Wrap::repeat;
  }
  return wrap == TextureWrap::clamp ? rhi::Wrap::clamp : rhi::Wrap::mirror;
}

rhi::Topology to_rhi(Topology topology) {
  if (topology == Topology::triangles) {
    return rhi::Topology::triangles;
  }
  return topology == Topology::lines ? rhi::Topology::lines : rhi::Topology::points;
}

Vec3 center_of(const Mesh& mesh, const Primitive& primitive) {
  Bounds bounds;
  for (const auto index :
       std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count)) {
    bounds.include(mesh.vertices[index].position);
  }
  return bounds.center();
}

template <class T>
Result<rhi::Owned<rhi::Buffer>> filled_buffer(rhi::Device& device, std::string label,
                                              rhi::BufferUsage usage, std::span<const T> items) {
  ORRERY_TRY_ASSIGN(auto buffer,
                    device.create_buffer({std::move(label), usage, items.size_bytes()}));
  ORRERY_TRY(device.write(*buffer, 0, std::as_bytes(items)));
  return buffer;
}

Result<rhi::Owned<rhi::Texture>> upload_texture(rhi::Device& device, const Texture& texture) {
  const auto size_at = [&](std::uint32_t level) {
    return rhi::Size{std::max(texture.width >> level, 1U), std::max(texture.height >> level, 1U)};
  };
  // A texture too large for this GPU starts at a smaller level.
  std::uint32_t first = 0;
  const auto levels = static_cast<std::uint32_t>(texture.levels.size());
  while (first + 1 < levels &&
         std::max(texture.width, texture.height) >> first > device.adapter().max_texture_size) {
    ++first;
  }
  ORRERY_TRY_ASSIGN(
      auto uploaded,
      device.create_texture({.label = "texture",
                             .format = texture.srgb ? rhi::Format::rgba8_srgb : rhi::Format::rgba8,
                             .size = size_at(first),
                             .levels = levels - first}));
  for (std::uint32_t level = first; level < levels; ++level) {
    ORRERY_TRY(device.write(*uploaded, {.level = level - first, .size = size_at(level)},
                            std::as_bytes(std::span(texture.levels[level]))));
  }
  return uploaded;
}

}  // namespace

PipelineKey pipeline_for(const Material& material, rhi::Topology topology) {
  return {.topology = topology,
          .textured = std::ranges::any_of(
              slots_of(material), [](const TextureSlot& slot) { return slot.texture >= 0; }),
          .masked = material.alpha_mode == AlphaMode::mask,
          .blended = material.alpha_mode == AlphaMode::blend,
          // A line or a point faces no way.
          .unlit = material.unlit || topology != rhi::Topology::triangles,
          .double_sided = material.double_sided};
}

bool MeshCache::use(const Assets& assets) {
  const std::shared_ptr<const ModelAsset> cube = assets.model("builtin:cube").value();
  if (std::exchange(cube_, cube) == cube) {
    return true;
  }
  materials_.clear();
  textures_.doubt_all();
  references_.clear();
  models_.clear();
  placeholder_ = nullptr;
  return false;
}

Result<const GpuMesh*> MeshCache::find_mesh(const Assets& assets, std::string_view reference) {
  if (const auto kept = references_.find(reference); kept != references_.end()) {
    return kept->second;
  }
  Result<const GpuMesh*> found =
      assets.mesh(reference).and_then([&](const MeshAsset& asset) { return mesh(asset); });
  if (!found) {
    warnings_.once(fail(found.error())
                       .within(format_text("a magenta cube stands in for '{}'", reference))
                       .error(),
                   reference);
    ORRERY_TRY_ASSIGN(found, placeholder());
  }
  return references_[std::string(reference)] = *found;
}

Result<const GpuMesh*> MeshCache::placeholder() {
  if (placeholder_ == nullptr) {
    // A copy, so that real cubes are not taken for it.
    ORRERY_TRY_ASSIGN(placeholder_, mesh({std::make_shared<const ModelAsset>(*cube_)}));
  }
  return placeholder_;
}

Result<const GpuMesh*> MeshCache::mesh(const MeshAsset& asset) {
  Model& model = models_[asset.model];
  if (!model.meshes.contains(asset.index)) {
    ORRERY_TRY_ASSIGN(GpuMesh uploaded, upload(model, asset));
    model.meshes.emplace(asset.index, std::move(uploaded));
  }
  return &model.meshes.at(asset.index);
}

Result<GpuMesh> MeshCache::upload(Model& model, const MeshAsset& asset) {
  const Mesh& source = asset.mesh();
  GpuMesh result{.bounds = source.bounds};
  if (source.indices.empty()) {
    return result;
  }
  ORRERY_TRY_ASSIGN(
      model.buffers.emplace_back(),
      filled_buffer(device_, "vertices", rhi::BufferUsage::vertex, std::span(source.vertices)));
  result.vertices = *model.buffers.back();
  ORRERY_TRY_ASSIGN(
      model.buffers.emplace_back(),
      filled_buffer(device_, "indices", rhi::BufferUsage::index, std::span(source.indices)));
  result.indices = *model.buffers.back();
  for (const Primitive& primitive : source.primitives) {
    ORRERY_TRY_ASSIGN(const auto bindings, material(model, *asset.model, primitive.material));
    result.primitives.push_back(
        {primitive.first_index, primitive.index_count, center_of(source, primitive), bindings,
         pipeline_for(asset.model->materials[primitive.material], to_rhi(primitive.topology))});
  }
  return result;
}

Result<rhi::Bindings> MeshCache::material(Model& model, const ModelAsset& asset,
                                          std::uint32_t index) {
  ModelMaterial& kept = model.materials[index];
  if (!kept.bindings) {
    ORRERY_TRY(fill(kept, asset.materials[index],
                    [&](std::int32_t number) { return texture(model, asset, number); }));
  }
  return *kept.bindings;
}

Result<> MeshCache::fill(ModelMaterial& gpu, const Material& material,
                         FunctionRef<Result<rhi::Texture>(std::int32_t)> texture_at) {
  const GpuMaterial factors = to_gpu(material);
  ORRERY_TRY_ASSIGN(gpu.factors, filled_buffer(device_, "material", rhi::BufferUsage::uniform,
                                               std::span(&factors, 1)));
  std::vector<rhi::Binding> resources{*gpu.factors};
  for (const TextureSlot& slot : slots_of(material)) {
    ORRERY_TRY_ASSIGN(resources.emplace_back(), texture_at(slot.texture));
    ORRERY_TRY_ASSIGN(resources.emplace_back(), sampler(slot));
  }
  ORRERY_TRY_ASSIGN(gpu.bindings, pipelines_.bind(Group::material, std::move(resources)));
  return {};
}

Result<rhi::Texture> MeshCache::texture(Model& model, const ModelAsset& asset, std::int32_t index) {
  rhi::Owned<rhi::Texture>& kept = model.textures[index];
  if (!kept) {
    // An empty slot is never read, but must be bound to something.
    ORRERY_TRY_ASSIGN(kept, index < 0 ? device_.create_texture({.label = "none", .size = {1, 1}})
                                      : upload_texture(device_, asset.textures[index]));
  }
  return *kept;
}

Result<rhi::Sampler> MeshCache::sampler(const TextureSlot& slot) {
  rhi::Owned<rhi::Sampler>& kept = samplers_[{slot.wrap_u, slot.wrap_v, slot.nearest}];
  if (!kept) {
    // A CPU pays for every tap of an anisotropic filter.
    const auto smooth = device_.adapter().hardware ? rhi::Filter::anisotropic : rhi::Filter::linear;
    ORRERY_TRY_ASSIGN(
        kept, device_.create_sampler({"material", slot.nearest ? rhi::Filter::nearest : smooth,
                                      to_rhi(slot.wrap_u), to_rhi(slot.wrap_v)}));
  }
  return *kept;
}

}  // namespace orrery::detail
