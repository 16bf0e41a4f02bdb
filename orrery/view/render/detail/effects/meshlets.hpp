#pragma once

#include <orrery/view/render/detail/lists.hpp>
#include <orrery/view/render/stats.hpp>

namespace orrery::detail {

/// The name of the pass that culls for the picture. It copies out its counts.
inline constexpr std::string_view meshlet_pass = "meshlets";
/// It takes off the triangles that were culled.
void add_meshlet_counts(RenderStats& stats, std::span<const std::uint8_t> copy);

/// Whether it has enough triangles to be worth splitting.
bool is_dense(const GpuMesh& mesh);

/// Splits dense meshes into meshlets, and culls those for the instances that a camera has at full
/// detail. What passes is gathered in one buffer of indices, so the usual pipelines draw it.
class Meshlets {
 public:
  /// Forgets the meshes that have gone. With `ahead`, it splits the rest before they are seen.
  Result<> update(rhi::Device& device, const Instances& instances, bool ahead);
  /// For a list that `lister` has filled on the GPU. It fills in `list.meshlets`.
  Result<> cull(const Lister& lister, DrawList& list, const Pyramid& pyramid);
  [[nodiscard]] std::uint64_t uploads() const { return uploads_; }

 private:
  struct Split {
    GpuTable meshlets{"meshlets"};
    GpuTable indices{"meshlet indices"};
    std::vector<IndexRun> primitives;  ///< Runs of meshlets.
  };

  Result<const Split*> split_of(rhi::Device& device, const GpuMesh& mesh);

  std::map<rhi::Buffer, Split> splits_;  ///< By their meshes' vertices.
  std::optional<std::pair<std::uint64_t, bool>> updated_for_;
  std::uint64_t uploads_ = 0;
};

}  // namespace orrery::detail
