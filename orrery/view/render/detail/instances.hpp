#pragma once

#include <orrery/view/render/detail/mesh_cache.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>
#include <orrery/view/render/detail/views.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::detail {

struct Member {
  Box box;  ///< Holds the mesh at every fraction of the tick.
  std::uint32_t instance = 0;
  bool casts_shadow = true;
};

/// Instances that can share their draws.
struct Batch {
  const GpuMesh* mesh = nullptr;
  bool mirrored = false;
  bool translucent = false;  ///< By the MeshRenderer's colour, whatever the materials are.
  std::vector<Member> members;
};

/// The MeshRenderers of an extract, here and on the GPU. Nothing in it depends on the camera or the
/// fraction, so frames between two ticks, and all frames of a still scene, reuse it.
class Instances {
 public:
  /// Gives the buffer that holds `table`.
  Result<rhi::Buffer> update(rhi::Device& device, const Extract& extract, const Assets& assets,
                             MeshCache& meshes);

  [[nodiscard]] std::span<const GpuInstance> table() const { return table_; }
  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  /// Around all of them.
  [[nodiscard]] Bounds bounds() const;

 private:
  Result<> gather(const Extract& extract, const Assets& assets, MeshCache& meshes);

  std::vector<GpuInstance> table_;
  std::vector<Batch> batches_;
  StreamBuffer stream_{"instances", rhi::BufferUsage::storage};
  rhi::Buffer buffer_;  ///< Null if the table is not that of `stamp_`.
  std::uint64_t stamp_ = 0;
};

}  // namespace orrery::detail
