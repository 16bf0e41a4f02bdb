#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>

namespace orrery::detail {

/// The sky as it lights surfaces of each roughness. It is filtered again only when the sky changes.
class SkyLight {
 public:
  /// `sky` is from sky_of. It gives the inputs of environment.wgsl, but for `lighting`, and if
  /// there are meshes to light, `radiance`.
  Result<Inputs> add(Frame& frame, const Fixtures& fixtures, const GpuLighting& sky,
                     rhi::Texture panorama, bool has_meshes);
  /// For a frame that failed, and so may not have filtered it.
  void doubt() { made_from_.reset(); }

 private:
  KeptTexture radiance_;
  std::optional<std::tuple<Vec3, Vec3, Vec3, float, rhi::Texture>> made_from_;
};

}  // namespace orrery::detail
