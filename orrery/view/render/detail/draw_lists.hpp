#pragma once

#include <orrery/view/render/detail/instances.hpp>
#include <orrery/view/render/renderer.hpp>

namespace orrery::detail {

/// A primitive, drawn for a run of DrawLists::order.
struct MeshDraw {
  const GpuMesh* mesh = nullptr;
  const GpuPrimitive* primitive = nullptr;
  PipelineKey pipeline;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// What is left to draw after culling. Nothing here touches the GPU.
struct DrawLists {
  std::vector<std::uint32_t> order;  ///< Places in the table of instances, for all the draws.
  std::array<std::vector<MeshDraw>, cascade_count> casters;
  std::vector<MeshDraw> opaque;
  std::vector<MeshDraw> blended;  ///< From back to front.
  RenderStats stats;              ///< All but the draw calls.
};

DrawLists list_draws(const Instances& instances, const GpuView& camera,
                     const std::optional<Cascades>& cascades, bool cull);

}  // namespace orrery::detail
