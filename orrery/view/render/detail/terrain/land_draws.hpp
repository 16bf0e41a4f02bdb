#pragma once

#include <orrery/view/render/detail/mesh_draws.hpp>

namespace orrery::detail {

/// A draw of terrain or foliage, as far as it is known before the frame has its memory.
struct LandDraw {
  PipelineKey key;
  Inputs inputs;  ///< Beside those of its pass.
  rhi::Bindings material;
  rhi::Buffer vertices;
  rhi::Buffer indices;
  IndexRun run;        ///< Of the indices, or of `arguments` if it has those.
  IndexRun instances;  ///< Of Frame::order.
  Resource arguments;
};

using LandDraws = std::vector<LandDraw>;

/// All but its program and its vertices.
PipelineKey land_pipeline(const Frame& frame, MeshStage stage, std::uint32_t samples);

/// Adds what a pass with these draws reads.
Inputs with_reads_of(const LandDraws& draws, Inputs inputs);
/// It compiles the pipelines even of those with no instances, so that none is compiled when they
/// come into view.
Result<> record_land(Frame& frame, rhi::Pass& pass, const LandDraws& draws, const Inputs& inputs);

}  // namespace orrery::detail
