#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>
#include <orrery/world/visual/material.hpp>

#include <tuple>

namespace orrery::detail {

struct GpuPrimitive {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  Vec3 center;  ///< What blended primitives are sorted by.
  rhi::Bindings material;
  PipelineKey pipeline;  ///< As far as the material and the topology decide it.
};

struct GpuMesh {
  rhi::Buffer vertices;
  rhi::Buffer indices;
  std::string material;  ///< The .material file that all its primitives use, if one does.
  std::vector<GpuPrimitive> primitives;
  Bounds bounds;
};

PipelineKey pipeline_for(const Material& material, rhi::Topology topology);

/// The GPU's copies of meshes, with their materials and textures. Each is uploaded on first use.
class MeshCache {
 public:
  MeshCache(rhi::Device& device, Pipelines& pipelines, Warnings& warnings)
      : device_(device), pipelines_(pipelines), warnings_(warnings), textures_(device, warnings) {}

  /// Forgets every mesh, and is false, unless these are the same Assets as last time.
  bool use(const Assets& assets);

  /// The mesh, or after a warning the placeholder. With a `material`, it cannot be drawn until it
  /// has been wanted and bound.
  Result<const GpuMesh*> find(const Assets& assets, std::string_view reference,
                              std::string_view material);
  [[nodiscard]] bool is_placeholder(const GpuMesh* mesh) const { return mesh == placeholder_; }

  /// For each frame: each mesh that it draws is wanted, and then all are bound to the textures that
  /// have arrived.
  void want(const Assets& assets, const GpuMesh& mesh);
  Result<> bind_wanted(std::size_t budget, bool wait);
  [[nodiscard]] const TextureStream& textures() const { return textures_; }

 private:
  struct ModelMaterial {
    rhi::Owned<rhi::Buffer> factors;
    rhi::Owned<rhi::Bindings> bindings;
  };

  struct SharedMaterial {
    MaterialFile file;
    std::map<const GpuMesh*, GpuMesh> meshes;  ///< Copies that use it, by the original.
    std::optional<std::array<TextureStream::Found, slot_count>> bound;
    ModelMaterial gpu;
    bool wanted = false;
  };

  /// By their numbers in the model.
  struct Model {
    std::vector<rhi::Owned<rhi::Buffer>> buffers;
    std::map<std::uint32_t, GpuMesh> meshes;
    std::map<std::uint32_t, ModelMaterial> materials;
    std::map<std::int32_t, rhi::Owned<rhi::Texture>> textures;
  };

  Result<const GpuMesh*> find_mesh(const Assets& assets, std::string_view reference);
  Result<> bind(SharedMaterial& shared);
  Result<> fill(ModelMaterial& gpu, const Material& material,
                FunctionRef<Result<rhi::Texture>(std::int32_t)> texture_at);
  Result<const GpuMesh*> placeholder();
  Result<const GpuMesh*> mesh(const MeshAsset& asset);
  Result<GpuMesh> upload(Model& model, const MeshAsset& asset);
  Result<rhi::Bindings> material(Model& model, const ModelAsset& asset, std::uint32_t index);
  Result<rhi::Texture> texture(Model& model, const ModelAsset& asset, std::int32_t index);
  Result<rhi::Sampler> sampler(const TextureSlot& slot);

  rhi::Device& device_;
  Pipelines& pipelines_;
  Warnings& warnings_;
  TextureStream textures_;
  std::map<std::string, SharedMaterial, std::less<>> materials_;
  /// Each Assets makes a cube of its own, so the cube tells them apart where addresses may not.
  std::shared_ptr<const ModelAsset> cube_;
  std::map<std::shared_ptr<const ModelAsset>, Model> models_;
  std::map<std::string, const GpuMesh*, std::less<>> references_;
  std::map<std::tuple<TextureWrap, TextureWrap, bool>, rhi::Owned<rhi::Sampler>> samplers_;
  const GpuMesh* placeholder_ = nullptr;
};

}  // namespace orrery::detail
