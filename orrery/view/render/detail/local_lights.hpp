#pragma once

#include <orrery/view/quality/quality.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

inline constexpr std::uint32_t tile_pixels = 32;  // These three are as in lights.wgsl.
inline constexpr std::uint32_t slice_count = 64;
inline constexpr std::uint32_t cluster_words = 33;

/// The point and spot lights of one camera.
struct LocalLights {
  std::vector<GpuLight> lights;
  std::vector<GpuView> shadow_views;  ///< For each shadow map in use.
};

/// Keeps those that reach into the picture and, of too many, those that look largest. The same
/// order decides which get shadow maps. It fills in the part of `uniform` that is about them.
LocalLights choose_lights(std::span<const PlacedLight> lights, const GpuView& view,
                          const QualitySettings& settings, GpuLighting& uniform);

}  // namespace orrery::detail
