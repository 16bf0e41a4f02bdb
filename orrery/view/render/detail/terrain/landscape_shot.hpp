#pragma once

#include <orrery/view/render/detail/terrain/land_draws.hpp>
#include <orrery/view/render/detail/terrain/landscape.hpp>

namespace orrery::detail {

struct LandCounts {
  std::uint32_t patches = 0;
  std::uint32_t plants = 0;
  std::uint64_t triangles = 0;
};

/// The name of the pass that scatters plants on the GPU. It copies out their counts.
inline constexpr std::string_view scatter_pass = "scatter foliage";
void add_scattered(LandCounts& counts, std::span<const std::uint8_t> copy);

/// Where plants are wanted: in the picture, or in one of the sun's shadow maps.
struct PlantList {
  Frustum frustum;
  float reach = Bounds::far;  ///< From the camera. No plant beyond it matters.
  LandDraws* draws = nullptr;
  /// For the picture, if it has a pass for the depth of leaves. Those are then shaded only where
  /// they came out in front, which in a crown is a small part of them.
  LandDraws* depth_draws = nullptr;
  float nearest = 0;  ///< No shadow closer to the camera is taken from this map.
};

/// Makes the draws of a landscape for one camera. The ground's levels of detail are the camera's in
/// all of them, so that it agrees with its shadow.
struct LandscapeShot {
  [[nodiscard]] LandDraws ground(MeshStage stage, const Frustum& frustum) const;
  /// The first list is the picture's, and there are up to cascade_count more.
  void add_plants(std::span<const PlantList> lists, const Pyramid& pyramid) const;

  Frame& frame;
  const Fixtures& fixtures;
  const Landscape& landscape;
  const GpuView& view;
  Uniform view_uniform;
  std::uint32_t samples = 1;
  LandCounts& counts;  ///< Of what is visible, apart from what the GPU scatters.
};

}  // namespace orrery::detail
