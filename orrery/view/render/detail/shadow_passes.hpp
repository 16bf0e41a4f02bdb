#pragma once

#include <orrery/view/render/detail/terrain/land_draws.hpp>

namespace orrery::detail {

struct ShadowMap {
  std::uint32_t number = 0;  ///< Its place in the atlas, which fills in rows.
  Uniform view;
  rhi::Rect used;  ///< Of its own texels. Nothing reads the others, so they are left as they are.
  DrawList casters;
  LandDraws land;
};

struct ShadowAtlas {
  std::string name;
  MeshStage stage = MeshStage::sun_shadow;
  std::uint32_t map_size = 0;
  std::vector<ShadowMap> maps;  ///< By rising number; at least one.
};

inline PipelineKey shadow_clearing(rhi::Format format) {
  return {{"clear.wgsl"}, {.depth = rhi::DepthState{format, rhi::Compare::always}}};
}

/// `shown` are the render textures that masked materials may read.
Resource add_shadows(const MeshDrawer& drawer, const ShadowAtlas& atlas, const Inputs& shown);

}  // namespace orrery::detail
