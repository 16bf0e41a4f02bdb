#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/region.hpp>
#include <orrery/view/render/detail/scene.hpp>

#include <algorithm>

namespace orrery::detail {

/// What both kinds of probe are told of a frame. They work only where a camera looks, and only
/// while the scene changes.
struct ProbeWork {
  [[nodiscard]] bool sees(const Box& box) const {
    return std::ranges::any_of(
        views, [&](const GpuView& view) { return Frustum(view, false).touches(box); });
  }
  [[nodiscard]] float distance(const Box& box) const {
    float nearest = Bounds::far;
    for (const GpuView& view : views) {
      nearest = std::min(nearest, distance_to(box, view.eye));
    }
    return nearest;
  }

  Frame& frame;
  const Fixtures& fixtures;
  const Scene& scene;
  std::vector<GpuView> views;
  std::uint64_t looks = 0;  ///< It differs when anything that a probe could see does.
  /// No frame follows soon, so whatever is out of date starts afresh and is finished in this one.
  bool at_once = false;
};

}  // namespace orrery::detail
