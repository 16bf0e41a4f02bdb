#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/world/visual/components.hpp>

#include <optional>

namespace orrery {

/// A camera that is no entity. It looks along its own -Z.
struct Viewpoint {
  Vec3 position;
  Quat rotation;
  Camera camera;
};

/// What is already decided about a view of something. frame_bounds chooses the rest.
struct Framing {
  float aspect = 16.0F / 9;  ///< The picture's width over its height.
  float fov = 0.7F;
  std::optional<Vec3> position;  ///< Else in front, a little above and to the right.
  std::optional<Vec3> look_at;   ///< Else the centre.
};

/// A view that shows the whole of `bounds`, with near and far planes that suit its size.
Viewpoint frame_bounds(const Bounds& bounds, const Framing& framing = {});

}  // namespace orrery
