#include <orrery/view/render/viewpoint.hpp>

#include <algorithm>

namespace orrery {

namespace {

/// How far back from `target` a camera must stand to see every corner, with a margin.
float distance_to_fit(const Bounds& bounds, Vec3 target, Quat rotation, const Framing& framing) {
  const float slope = math::tan(framing.fov / 2) * 0.88F;
  float distance = 0;
  for (const float x : {bounds.low.x, bounds.high.x}) {
    for (const float y : {bounds.low.y, bounds.high.y}) {
      for (const float z : {bounds.low.z, bounds.high.z}) {
        const Vec3 corner = inverse(rotation) * (Vec3{x, y, z} - target);
        const float spread = std::max(math::abs(corner.x) / framing.aspect, math::abs(corner.y));
        distance = std::max(distance, corner.z + spread / slope);
      }
    }
  }
  return distance;
}

}  // namespace

Viewpoint frame_bounds(const Bounds& bounds, const Framing& framing) {
  const Vec3 center = bounds.empty() ? Vec3{} : bounds.center();
  const bool has_size = !bounds.empty() && length(bounds.half_extents()) > 0;
  const Bounds box = has_size ? bounds : Bounds{center - Vec3{1, 1, 1}, center + Vec3{1, 1, 1}};
  const Vec3 target = framing.look_at.value_or(center);
  const Vec3 back =
      normalize(framing.position ? *framing.position - target : Vec3{0.4F, 0.3F, 1}, {0, 0, 1});

  Viewpoint view{.rotation = Quat::look_along(-back)};
  view.position = framing.position.value_or(
      target + back * distance_to_fit(box, target, view.rotation, framing));
  const float radius = length(box.half_extents());
  const float distance = length(view.position - center);
  // The near plane comes as far out as it safely can, which gives the shadow maps less to cover.
  const float clear = dot(view.position - center, back) - radius;
  view.camera = {.fov = framing.fov,
                 .near = std::max(clear * 0.9F, radius * 0.005F),
                 .far = (distance + radius) * 1.3F};
  return view;
}

}  // namespace orrery
