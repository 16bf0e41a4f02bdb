#pragma once

#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

/// The light of one frame.
struct Lighting {
  GpuLighting uniform;
  std::optional<Cascades> cascades;  ///< If the sun casts shadows.

  [[nodiscard]] bool shows_sky() const { return uniform.flat_color.a == 0; }
};

/// A scene with no light of its own gets a neutral one.
Lighting light_scene(const Scene& scene, const GpuView& view, const Camera& camera,
                     std::optional<Color> background, std::uint32_t shadow_size);

}  // namespace orrery::detail
