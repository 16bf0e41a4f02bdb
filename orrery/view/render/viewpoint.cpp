#include <orrery/base/core/function_ref.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

#include <algorithm>

namespace orrery {

namespace {

/// The part of the picture that what is framed may fill.
constexpr float fill = 0.88F;

/// The most that `need` is for any corner. It is given how high a view must reach from its middle
/// to show the corner, and how far in front of `target` the corner is.
float most_for_corners(const Bounds& bounds, Vec3 target, Quat rotation, float aspect,
                       FunctionRef<float(float spread, float nearness)> need) {
  float most = 0;
  for (const float x : {bounds.low.x, bounds.high.x}) {
    for (const float y : {bounds.low.y, bounds.high.y}) {
      for (const float z : {bounds.low.z, bounds.high.z}) {
        const Vec3 corner = inverse(rotation) * (Vec3{x, y, z} - target);
        const float spread = std::max(math::abs(corner.x) / aspect, math::abs(corner.y));
        most = std::max(most, need(spread, corner.z));
      }
    }
  }
  return most;
}

}  // namespace

Entity scene_camera(const WorldView& world) {
  using OnScreen = Query<With<Camera>, Without<Viewport>, Without<RenderTexture>>;
  std::vector<Entity> cameras =
      Query<With<Camera>, With<ActiveCamera>, Without<Viewport>, Without<RenderTexture>>(world)
          .entities();
  if (cameras.empty()) {
    cameras = OnScreen(world).entities();
  }
  if (cameras.empty()) {
    cameras = Query<With<Camera>, With<Viewport>>(world).entities();
  }
  return cameras.empty() ? Entity() : std::ranges::min(cameras);
}

Viewpoint camera_viewpoint(const WorldView& world, Entity camera) {
  const Affine& map = world.get<WorldTransform>(camera)->matrix;
  return {map.origin, map.rotation(), *world.get<Camera>(camera)};
}

Viewpoint frame_bounds(const Bounds& bounds, const Framing& framing) {
  const Vec3 center = bounds.empty() ? Vec3{} : bounds.center();
  const bool has_size = !bounds.empty() && length(bounds.half_extents()) > 0;
  const Bounds box = has_size ? bounds : Bounds{center - Vec3{1, 1, 1}, center + Vec3{1, 1, 1}};
  const Vec3 target = framing.look_at.value_or(center);
  const Vec3 back =
      normalize(framing.position ? *framing.position - target : framing.from, {0, 0, 1});

  Viewpoint view{.rotation = Quat::look_along(-back)};
  const float slope = math::tan(framing.fov / 2) * fill;
  const float fitting =
      most_for_corners(box, target, view.rotation, framing.aspect,
                       [&](float spread, float nearness) { return nearness + spread / slope; });
  view.position = framing.position.value_or(target + back * fitting);
  const float radius = length(box.half_extents());
  const float distance = length(view.position - center);
  // The near plane comes as far out as it safely can, which gives the shadow maps less to cover.
  const float clear = dot(view.position - center, back) - radius;
  view.camera = {.fov = framing.fov,
                 .near = std::max(clear * 0.9F, radius * 0.005F),
                 .far = (distance + radius) * 1.3F};
  if (framing.orthographic) {
    view.camera.make_orthographic(
        most_for_corners(box, target, view.rotation, framing.aspect,
                         [](float spread, float) { return 2 * spread / fill; }));
  }
  return view;
}

}  // namespace orrery
