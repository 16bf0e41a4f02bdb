#include <orrery/view/render/detail/views.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery::detail {

namespace {

/// cascade_overlap in sunlight.wgsl: each map also serves the end of the slice before its own.
constexpr float cascade_overlap = 0.15F;

/// Between equal steps, which waste the near maps, and equal ratios, which waste the far ones.
float cascade_end(float near, float far, std::size_t index) {
  const float part = static_cast<float>(index + 1) / cascade_count;
  return lerp(lerp(near, far, part), near * std::pow(far / near, part), 0.75F);
}

}  // namespace

GpuView camera_view(const Viewpoint& viewpoint, rhi::Size size, float fraction) {
  const auto [fov, near, far] = viewpoint.camera;
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  const float slope_y = std::tan(fov / 2);
  const float slope_x = slope_y * width / height;
  const Affine axes = Affine::from_parts({}, viewpoint.rotation, {1, 1, 1});
  // Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
  const float depth_scale = near / (far - near);
  return {.projection = {with_w(axes.x / slope_x, 0), with_w(axes.y / slope_y, 0),
                         with_w(axes.z * depth_scale, far * depth_scale), with_w(-axes.z, 0)},
          .eye = viewpoint.position,
          .fraction = fraction,
          .right = axes.x * slope_x,
          .width = width,
          .up = axes.y * slope_y,
          .height = height,
          .forward = -axes.z};
}

Cascades fit_cascades(const GpuView& camera, float near, float far, Vec3 to_sun) {
  Cascades cascades{
      .size =
          std::clamp(std::bit_ceil(static_cast<std::uint32_t>(camera.height * 1.5F)), 512U, 2048U),
      .axes = Affine::from_parts({}, Quat::look_along(-to_sun), {1, 1, 1})};
  const Affine& axes = cascades.axes;
  const auto size = static_cast<float>(cascades.size);
  // The frustum's half diagonal at a depth of 1, squared. Rounding hides what a turn adds to it.
  const float spread =
      std::ceil((dot(camera.right, camera.right) + dot(camera.up, camera.up)) * 1000 + 0.5F) / 1000;

  float start = near;
  for (std::size_t index = 0; index < cascade_count; ++index) {
    const float end = cascade_end(near, far, index);
    // The smallest sphere around the slice, with room for snapping and the filter.
    const float depth = std::min(end, (start + end) / 2 * (1 + spread));
    const float radius =
        std::sqrt((end - depth) * (end - depth) + end * end * spread) * (1 + 12 / size);
    const double texel = 2.0 * radius / size;
    const auto snapped = [&](Vec3 axis) {
      const double eye = double{axis.x} * camera.eye.x + double{axis.y} * camera.eye.y +
                         double{axis.z} * camera.eye.z;
      return static_cast<float>(
          std::round((eye + dot(axis, camera.forward) * depth) / texel) * texel - eye);
    };
    const Vec3 center{snapped(axes.x), snapped(axes.y), snapped(axes.z)};

    cascades.ends[index] = end;
    cascades.spheres[index] = with_w(center, radius);
    cascades.views[index] = camera;
    cascades.views[index].projection = {
        with_w(axes.x / radius, -center.x / radius), with_w(axes.y / radius, -center.y / radius),
        with_w(axes.z / (2 * radius), 0.5F - center.z / (2 * radius)), Vec4{0, 0, 0, 1}};
    start = end * (1 - cascade_overlap);
  }
  return cascades;
}

Frustum::Frustum(const GpuView& view, bool open_near) : eye_(view.eye) {
  const auto [x, y, z, w] = view.projection;
  const auto plane = [](Vec4 a, float sign, Vec4 b) {
    const Vec3 normal{a.x + sign * b.x, a.y + sign * b.y, a.z + sign * b.z};
    return Plane{normal, abs(normal), a.w + sign * b.w};
  };
  planes_ = {plane(w, 1, x),  plane(w, -1, x), plane(w, 1, y),
             plane(w, -1, y), plane({}, 1, z), open_near ? Plane{} : plane(w, -1, z)};
}

}  // namespace orrery::detail
