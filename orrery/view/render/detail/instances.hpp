#pragma once

#include <orrery/view/render/detail/mesh_cache.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>
#include <orrery/view/render/detail/views.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::detail {

/// What instances must have in common to share their draws.
struct BatchKey {
  const GpuMesh* mesh = nullptr;
  bool mirrored = false;
  bool translucent = false;  ///< By the MeshRenderer's colour, whatever the materials are.

  auto operator<=>(const BatchKey&) const = default;
};

/// Instances of one batch that are next to each other in the table, and can be culled as one.
struct Stretch {
  BatchKey key;
  bool casts_shadow = true;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Bounds bounds;
};

struct Batch {
  BatchKey key;
  std::vector<Stretch> stretches;
  Bounds bounds;
};

/// The MeshRenderers of an extract, in the order of their pages. Nothing here depends on the camera
/// or the fraction, so frames between two ticks, and all frames of a still scene, reuse it.
class Instances {
 public:
  /// Gives the buffer that holds `table`.
  Result<rhi::Buffer> update(rhi::Device& device, const Extract& extract, const Assets& assets,
                             MeshCache& meshes);

  [[nodiscard]] std::span<const GpuInstance> table() const { return table_; }
  /// For each row of the table, a box that holds the mesh at every fraction of the tick.
  [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }
  /// In the order of their first instances.
  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  /// Around all that are drawn.
  [[nodiscard]] Bounds bounds() const;

 private:
  struct Page;

  Result<> gather(const Extract& extract, const Assets& assets, MeshCache& meshes);

  void place(Page& page, const Extract& extract, const MeshCache& meshes);

  std::vector<GpuInstance> table_;
  std::vector<Box> boxes_;
  std::vector<Batch> batches_;
  /// The mesh of each row of a page, or null for none, by the stamp of its MeshRenderers.
  std::map<std::uint64_t, std::vector<const GpuMesh*>> page_meshes_;
  StreamBuffer stream_{"instances", rhi::BufferUsage::storage};
  rhi::Buffer buffer_;  ///< Null if the table is not that of `stamp_`.
  std::uint64_t stamp_ = 0;
};

}  // namespace orrery::detail
