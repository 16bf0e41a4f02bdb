#include <orrery/tools/workbench/view_camera.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::editor {
namespace {

constexpr float radians_a_pixel = 0.005F;
constexpr float nearest_target = 0.01F;
constexpr float furthest_target = 1e5F;

/// How high the view is, a metre away.
float view_spread() {
  return 2 * std::tan(ViewCamera::fov / 2);
}

}  // namespace

std::optional<Vec3> Ray::meet_plane(Vec3 point, Vec3 normal) const {
  const float slope = dot(direction, normal);
  const float along = dot(point - origin, normal) / slope;
  return std::abs(slope) > 1e-3F && along >= 0 ? std::optional(origin + direction * along)
                                               : std::nullopt;
}

Quat ViewCamera::rotation() const {
  return flat ? Quat() : Quat::from_euler(yaw, pitch, 0);
}

Vec3 ViewCamera::position() const {
  // With no perspective it stands well back, so that zooming in cuts nothing off.
  return target - forward() * (parallel() ? std::max(distance * 2, 200.0F) : distance);
}

Viewpoint ViewCamera::viewpoint() const {
  Viewpoint view{
      position(),
      rotation(),
      {fov, std::clamp(distance * 0.005F, 0.002F, 1.0F), std::max(distance * 20, 2000.0F)}};
  if (parallel()) {
    view.camera.make_orthographic(distance * view_spread());
  }
  return view;
}

rhi::Size ViewCamera::pixels() const {
  return {static_cast<std::uint32_t>(std::max(size.x, 1.0F)),
          static_cast<std::uint32_t>(std::max(size.y, 1.0F))};
}

Ray ViewCamera::ray(Vec2 pixel) const {
  const Vec2 aside = (pixel - size * 0.5F) * (view_spread() / size.y);
  if (parallel()) {
    return {position() + rotation() * Vec3{aside.x, -aside.y, 0} * distance, forward()};
  }
  return {position(), normalize(rotation() * Vec3{aside.x, -aside.y, -1})};
}

std::optional<Vec2> ViewCamera::project(Vec3 point) const {
  const Vec3 own = inverse(rotation()) * (point - position());
  if (!(own.z < -1e-3F)) {
    return {};
  }
  return size * 0.5F + Vec2{own.x, -own.y} * (1 / metres_a_pixel(point));
}

float ViewCamera::metres_a_pixel(Vec3 point) const {
  return (parallel() ? distance : dot(point - position(), forward())) * view_spread() / size.y;
}

void ViewCamera::orbit(Vec2 moved) {
  if (flat) {
    pan(moved);
    return;
  }
  yaw -= moved.x * radians_a_pixel;
  pitch = std::clamp(pitch - moved.y * radians_a_pixel, -math::pi_f / 2, math::pi_f / 2);
}

void ViewCamera::look(Vec2 moved) {
  const Vec3 eye = position();
  orbit(parallel() ? moved : moved * 0.6F);
  target = parallel() ? target : eye + forward() * distance;
}

void ViewCamera::pan(Vec2 moved) {
  target += rotation() * Vec3{-moved.x, moved.y, 0} * metres_a_pixel(target);
}

void ViewCamera::zoom(float notches, Vec2 pixel) {
  const Vec3 fixed = ray(pixel).meet_plane(target, forward()).value_or(target);
  const float wanted =
      std::clamp(distance * std::exp(-0.15F * notches), nearest_target, furthest_target);
  target = fixed + (target - fixed) * (wanted / std::exchange(distance, wanted));
}

void ViewCamera::frame(const Bounds& bounds) {
  if (bounds.empty() || !is_finite(bounds.half_extents())) {
    return;
  }
  const Vec3 half = bounds.half_extents();
  const float radius = flat ? std::max(half.y, half.x * size.y / size.x) : length(half);
  const float narrowing = flat ? 1 : std::min(size.x / size.y, 1.0F);
  target = bounds.center();
  distance = std::clamp((radius > 0 ? radius : 1.5F) * 2.4F / (view_spread() * narrowing),
                        nearest_target, furthest_target);
}

void ViewCamera::match(const Viewpoint& other, float reach) {
  const Vec3 way = other.rotation * Vec3{0, 0, -1};
  yaw = std::atan2(-way.x, -way.z);
  pitch = std::asin(std::clamp(way.y, -1.0F, 1.0F));
  target = other.position + way * reach;
  distance = reach;
  if (flat) {
    const float height = other.camera.orthographic() ? other.camera.height
                                                     : 2 * reach * std::tan(other.camera.fov / 2);
    distance = std::max(height * 1.2F / view_spread(), nearest_target);
  }
}

}  // namespace orrery::editor
