#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

inline constexpr std::uint32_t tile_pixels = 32;  // These three are as in lights.wgsl.
inline constexpr std::uint32_t slice_count = 64;
inline constexpr std::uint32_t cluster_words = 33;

/// The point and spot lights of one camera.
struct LocalLights {
  std::vector<GpuLight> lights;
  std::vector<const PlacedLight*> sources;  ///< Of those.
  std::vector<GpuView> shadow_views;        ///< For each shadow map in use.
};

/// With no shadow.
GpuLight to_gpu(const PlacedLight& light, Vec3 eye);

/// Keeps those that reach into the picture and, of too many, those that look largest. The same
/// order decides which get shadow maps. It fills in the part of `uniform` that is about them, with
/// clusters up to a depth of at least `reach`.
LocalLights choose_lights(std::span<const PlacedLight> lights, const GpuView& view,
                          const QualitySettings& settings, float reach, GpuLighting& uniform);

/// `inputs` are those of lights.wgsl.
Resource add_clusters(Frame& frame, const std::string& name, rhi::Size picture, Inputs inputs);

}  // namespace orrery::detail
