#pragma once

#include <orrery/view/render/detail/materials.hpp>

namespace orrery::detail {

/// The mesh itself is level 0.
inline constexpr std::size_t max_levels = max_lods + 1;

struct IndexRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct GpuPrimitive {
  std::array<IndexRun, max_levels> levels;
  Vec3 center;  ///< What blended primitives are sorted by.
  rhi::Topology topology = rhi::Topology::triangles;
  bool colored = false;  ///< Whether any of its vertices is not white.
  bool closed = false;   ///< Whether it wraps a solid, so that its back faces are always hidden.
  const GpuSurface* surface = nullptr;

  [[nodiscard]] std::uint32_t triangles(std::size_t level) const {
    return topology == rhi::Topology::triangles ? levels[level].count / 3 : 0;
  }
};

struct GpuMesh {
  rhi::Buffer vertices;
  rhi::Buffer indices;
  rhi::Buffer depth_indices;  ///< In the same layout: see weld_indices.
  std::vector<GpuPrimitive> primitives;
  Bounds bounds;
  std::uint32_t level_count = 1;
  std::array<float, max_lods> lod_errors{-1, -1, -1};  ///< Negative where it has no such level.
  bool is_placeholder = false;
  MeshAsset source;
  float radius = 0;     ///< Around the middle of `bounds`.
  bool closed = false;  ///< As a GpuPrimitive may be, with all of them together.
  mutable std::vector<float>
      texture_spans;  ///< want_materials measures them, when it first needs to.
};

/// The GPU's copies of meshes. Each is uploaded on first use.
class MeshCache {
 public:
  MeshCache(rhi::Device& device, MaterialCache& materials, Warnings& warnings)
      : device_(device), materials_(materials), warnings_(warnings) {}

  /// Forgets every mesh and material, and is false, unless these are the same Assets as last time.
  bool use(const Assets& assets);

  /// The mesh, or after a warning the placeholder. `material` is a file in place of its own ones.
  Result<const GpuMesh*> find(const Assets& assets, std::string_view reference,
                              std::string_view material);
  /// Every edit of a modelled shape makes a new mesh. This drops those that `used` does not list,
  /// and calls it only if a shape has been found since the last time.
  void drop_shapes(FunctionRef<std::vector<const GpuMesh*>()> used);
  [[nodiscard]] std::uint64_t uploads() const { return uploads_; }

 private:
  struct Kept {
    GpuMesh mesh;
    std::vector<rhi::Owned<rhi::Buffer>> buffers;
  };

  Result<const GpuMesh*> find_mesh(const Assets& assets, std::string_view reference);
  Result<GpuMesh*> mesh(const MeshAsset& asset);
  Result<Kept> upload(const MeshAsset& asset);

  rhi::Device& device_;
  MaterialCache& materials_;
  Warnings& warnings_;
  /// Each Assets makes a cube of its own, so the cube tells them apart where addresses may not.
  std::shared_ptr<const ModelAsset> cube_;
  std::map<std::pair<std::shared_ptr<const ModelAsset>, std::uint32_t>, Kept> meshes_;
  std::map<std::pair<const GpuMesh*, const GpuSurface*>, GpuMesh> restyled_;
  std::map<std::string, const GpuMesh*, std::less<>> references_;
  GpuMesh* placeholder_ = nullptr;
  std::uint64_t uploads_ = 0;
  bool has_new_shapes_ = false;
};

}  // namespace orrery::detail
