#include <orrery/base/core/function_ref.hpp>
#include <orrery/view/render/detail/sprite_sight.hpp>
#include <orrery/view/render/detail/terrain/terrain_sight.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/terrain/terrain.hpp>
#include <orrery/world/visual/cameras_2d.hpp>

#include <algorithm>
#include <cmath>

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

/// How many of the picture's pixels one of the art's takes, or 0 if that is not to be whole.
float pixel_scale(const PixelPerfect* art, const Camera& camera, rhi::Size size) {
  if (art == nullptr || !camera.orthographic()) {
    return 0;
  }
  return std::floor(static_cast<float>(size.height) / (camera.height * art->pixels_per_meter) +
                    1e-3F);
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

float pixel_step(const WorldView& world, Entity camera, const Viewpoint& viewpoint,
                 rhi::Size size) {
  const auto* art = world.get<PixelPerfect>(camera);
  const float scale = pixel_scale(art, viewpoint.camera, size);
  return scale > 0 ? 1 / (art->pixels_per_meter * (art->whole_pixels ? 1 : scale)) : 0;
}

Viewpoint fit_viewpoint(const WorldView& world, Entity camera, Viewpoint viewpoint,
                        rhi::Size size) {
  const auto* art = world.get<PixelPerfect>(camera);
  const auto* limits = world.get<CameraLimits>(camera);
  const float step = pixel_step(world, camera, viewpoint, size);
  const auto height = static_cast<float>(size.height);
  if (step > 0) {
    viewpoint.camera.height =
        height / (pixel_scale(art, viewpoint.camera, size) * art->pixels_per_meter);
  }
  const auto fit = [&](float& middle, float half, float Vec2::* axis) {
    if (limits != nullptr && viewpoint.camera.orthographic()) {
      const float low = limits->low.*axis + half;
      const float high = limits->high.*axis - half;
      middle = low <= high ? std::clamp(middle, low, high) : (low + high) / 2;
    }
    // It is the picture's edge that must be on a whole pixel.
    if (step > 0) {
      middle = std::floor((middle - half) / step + 0.51F) * step + half;
    }
  };
  const float half = viewpoint.camera.height / 2;
  fit(viewpoint.position.x, half * static_cast<float>(size.width) / height, &Vec2::x);
  fit(viewpoint.position.y, half, &Vec2::y);
  return viewpoint;
}

std::optional<Vec2> ground_under(const Viewpoint& viewpoint, rhi::Size size, Vec2 point,
                                 bool flat) {
  const Camera& camera = viewpoint.camera;
  const float aspect =
      static_cast<float>(size.width) / static_cast<float>(std::max(size.height, 1U));
  const float half = camera.orthographic() ? camera.height / 2 : math::tan(camera.fov / 2);
  const Vec3 aside =
      viewpoint.rotation * Vec3{(2 * point.x - 1) * aspect * half, (1 - 2 * point.y) * half, 0};
  const Vec3 from = viewpoint.position + (camera.orthographic() ? aside : Vec3());
  const Vec3 way = viewpoint.rotation * Vec3{0, 0, -1} + (camera.orthographic() ? Vec3() : aside);
  const float along = flat ? -from.z / way.z : -from.y / way.y;
  const Vec3 hit = from + way * along;
  return along >= 0 && along <= camera.far ? std::optional(Vec2{hit.x, flat ? hit.y : hit.z})
                                           : std::nullopt;
}

bool is_flat(const WorldView& world) {
  return Query<With<PixelPerfect>>(world).count() > 0 ||
         (Query<With<MeshRenderer>>(world).count() + Query<With<Terrain>>(world).count() == 0 &&
          Query<With<Sprite>>(world).count() + Query<With<TileMap>>(world).count() > 0);
}

Viewpoint frame_scene(const WorldView& world, Bounds meshes, float aspect) {
  for (const Bounds& box : detail::sprite_boxes(world, detail::flat_entities(world))) {
    meshes.include(box);
  }
  meshes.include(detail::terrain_box(world));
  Framing framing{.aspect = aspect};
  if (is_flat(world)) {
    framing.from = {0, 0, 1};
    framing.orthographic = true;
  }
  return frame_bounds(meshes, framing);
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
