#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/scene.hpp>

namespace orrery::detail {

/// Fills in the part of `lighting` that is about volumetric fog.
void plan_mist(GpuLighting& lighting, const Scene& scene, const GpuView& view,
               const QualitySettings& settings);

/// Gives the input of mist.wgsl. `lit` are those of shading.wgsl.
Input add_mist(Frame& frame, const Scene& scene, const GpuView& view, const GpuLighting& lighting,
               Inputs lit);

}  // namespace orrery::detail
