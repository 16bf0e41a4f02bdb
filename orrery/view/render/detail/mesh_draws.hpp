#pragma once

#include <orrery/view/render/detail/lists.hpp>

namespace orrery::detail {

inline constexpr rhi::Format sun_shadow_format = rhi::Format::depth16;
inline constexpr rhi::Format local_shadow_format = rhi::Format::depth32;

/// What a pass draws meshes for.
enum class MeshStage : std::uint8_t { prepass, sun_shadow, local_shadow, opaque, blended, motion };

/// Turns lists into draws. Passes keep a copy, to use when they record.
struct MeshDrawer {
  /// Nothing if that stage does not draw the primitive.
  [[nodiscard]] std::optional<PipelineKey> pipeline_for(MeshStage stage, const BatchKey& batch,
                                                        const GpuPrimitive& primitive) const;
  /// For every mesh of the scene, wherever it is, and every stage of the tier.
  [[nodiscard]] std::vector<PipelineKey> all_pipelines() const;

  /// Adds what a pass that draws the list reads.
  [[nodiscard]] Inputs inputs_for(const DrawList& list, Inputs inputs) const;
  Result<> draw(rhi::Pass& pass, MeshStage stage, const DrawList& list, const Inputs& inputs) const;
  Result<> draw_layers(rhi::Pass& pass, std::span<const Layer> layers, const Inputs& inputs) const;

  Frame& frame;
  const Instances& instances;
  const Catalog& catalog;
  std::uint32_t samples = 1;
  Vec3 eye;
};

}  // namespace orrery::detail
