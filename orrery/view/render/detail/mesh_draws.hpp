#pragma once

#include <orrery/view/render/detail/lists.hpp>

namespace orrery::detail {

inline constexpr rhi::Format sun_shadow_format = rhi::Format::depth16;
inline constexpr rhi::Format local_shadow_format = rhi::Format::depth32;

/// What a pass draws meshes for.
enum class MeshStage : std::uint8_t {
  prepass,
  sun_shadow,
  local_shadow,
  opaque,
  blended,
  motion,
  windings,
  lens_fronts,
  lens_backs
};

constexpr std::uint32_t samples_for(const QualitySettings& settings) {
  return settings.antialiasing == Antialiasing::msaa ? 4 : 1;
}

/// Turns lists into draws. Passes keep a copy, to use when they record.
struct MeshDrawer {
  /// For the frame's settings as they are now.
  MeshDrawer(Frame& its_frame, const Instances& its_instances, const Catalog& its_catalog,
             const Cuts& its_cuts, Vec3 its_eye = {});

  /// Nothing if that stage does not draw the primitive.
  [[nodiscard]] std::optional<PipelineKey> pipeline_for(MeshStage stage, const BatchKey& batch,
                                                        const GpuPrimitive& primitive) const;
  /// For what meshes hide, and that hides nothing itself.
  [[nodiscard]] Raster behind_meshes() const;
  [[nodiscard]] PipelineKey cap_pipeline(CutPass kind) const;
  /// For every mesh of the scene, wherever it is, and every stage of the tier.
  [[nodiscard]] std::vector<PipelineKey> all_pipelines() const;

  /// Adds what a pass that draws the list reads.
  [[nodiscard]] Inputs inputs_for(const DrawList& list, Inputs inputs) const;
  Result<> draw(rhi::Pass& pass, MeshStage stage, const DrawList& list, const Inputs& inputs) const;
  Result<> draw_layers(rhi::Pass& pass, MeshStage stage, std::span<const Layer> layers,
                       const Inputs& inputs) const;
  /// Whether a set has closed meshes that are cut in that pass. Only those have caps.
  [[nodiscard]] bool has_solids(std::uint8_t set, CutPass kind) const;
  /// Draws them for caps.wgsl.
  Result<> draw_windings(rhi::Pass& pass, std::uint8_t set, CutPass kind, const DrawList& list,
                         const Inputs& inputs) const;

  Frame& frame;
  const Instances& instances;
  const Catalog& catalog;
  const Cuts& cuts;
  std::uint32_t samples = 1;
  Vec3 eye;
  Features lit;      ///< Of the effects that shading has.
  Features targets;  ///< `gloss` and `deferred`, if opaque meshes draw to those.
  bool has_coatings = false;
};

}  // namespace orrery::detail
