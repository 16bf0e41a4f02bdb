#pragma once

#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

/// The sky and the sun, for one camera.
struct Lighting {
  GpuLighting uniform;
  std::optional<Cascades> cascades;  ///< If the sun casts shadows.
};

/// Just what the sky's light is made from, with any panorama not turned.
GpuLighting sky_of(const Scene& scene, bool has_panorama);

/// A scene with no light of its own gets a neutral one.
Lighting light_scene(const Scene& scene, bool has_panorama, const GpuView& view,
                     std::optional<Color> background, std::uint32_t shadow_size, bool soft);

}  // namespace orrery::detail
