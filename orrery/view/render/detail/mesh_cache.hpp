#pragma once

#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/world/assets/assets.hpp>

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
  rhi::Owned<rhi::Buffer> vertices;
  rhi::Owned<rhi::Buffer> indices;
  std::vector<GpuPrimitive> primitives;
  Bounds bounds;
};

/// The GPU's copies of meshes, with their materials and textures. Each is uploaded on first use.
class MeshCache {
 public:
  MeshCache(rhi::Device& device, Pipelines& pipelines, Warnings& warnings)
      : device_(device), pipelines_(pipelines), warnings_(warnings) {}

  /// Forgets every mesh, and is false, unless these are the same Assets as last time.
  bool use(const Assets& assets);

  /// The mesh, or after a warning the placeholder.
  Result<const GpuMesh*> find(const Assets& assets, std::string_view reference);
  [[nodiscard]] bool is_placeholder(const GpuMesh* mesh) const { return mesh == placeholder_; }

 private:
  struct ModelMaterial {
    rhi::Owned<rhi::Buffer> factors;
    rhi::Owned<rhi::Bindings> bindings;
  };

  /// By their numbers in the model.
  struct Model {
    std::map<std::uint32_t, GpuMesh> meshes;
    std::map<std::uint32_t, ModelMaterial> materials;
    std::map<std::int32_t, rhi::Owned<rhi::Texture>> textures;
  };

  Result<const GpuMesh*> placeholder();
  Result<const GpuMesh*> mesh(const MeshAsset& asset);
  Result<GpuMesh> upload(Model& model, const MeshAsset& asset);
  Result<rhi::Bindings> material(Model& model, const ModelAsset& asset, std::uint32_t index);
  Result<rhi::Texture> texture(Model& model, const ModelAsset& asset, std::int32_t index);
  Result<rhi::Sampler> sampler(const TextureSlot& slot);

  rhi::Device& device_;
  Pipelines& pipelines_;
  Warnings& warnings_;
  /// Each Assets makes a cube of its own, so the cube tells them apart where addresses may not.
  std::shared_ptr<const ModelAsset> cube_;
  std::map<std::shared_ptr<const ModelAsset>, Model> models_;
  std::map<std::string, const GpuMesh*, std::less<>> references_;
  std::map<std::tuple<TextureWrap, TextureWrap, bool>, rhi::Owned<rhi::Sampler>> samplers_;
  const GpuMesh* placeholder_ = nullptr;
};

}  // namespace orrery::detail
