#include <orrery/view/render/detail/views.hpp>

#include <algorithm>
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

/// Looks at a box along `axes` from its +z side.
Projection orthographic(const Affine& axes, Vec3 center, Vec3 half) {
  return {with_w(axes.x / half.x, -center.x / half.x), with_w(axes.y / half.y, -center.y / half.y),
          with_w(axes.z / (2 * half.z), 0.5F - center.z / (2 * half.z)), Vec4{0, 0, 0, 1}};
}

/// `margin` is for the filter, and for the lift off a surface.
Frustum casters_of(const GpuView& camera, float start, float end, const Affine& axes,
                   float margin) {
  Bounds slice;
  for (const float depth : {start, end}) {
    for (const Vec3 corner : {camera.right + camera.up, camera.right - camera.up}) {
      const Vec3 aside = camera.orthographic != 0 ? corner : corner * depth;
      for (const Vec3 point : {camera.forward * depth + aside, camera.forward * depth - aside}) {
        slice.include(Vec3{dot(axes.x, point), dot(axes.y, point), dot(axes.z, point)});
      }
    }
  }
  const Vec3 half = slice.half_extents() + Vec3{margin, margin, margin};
  return {{.projection = orthographic(axes, slice.center(), half), .eye = camera.eye}, true};
}

}  // namespace

GpuView camera_view(const Viewpoint& viewpoint, rhi::Size size, float fraction) {
  const auto [fov, near, far] = viewpoint.camera;
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  const std::optional<float> flat_height = viewpoint.orthographic_height;
  const float slope_y = flat_height ? *flat_height / 2 : std::tan(fov / 2);
  const float slope_x = slope_y * width / height;
  const Affine axes = Affine::from_parts({}, viewpoint.rotation, {1, 1, 1});
  // Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
  const float depth_scale = (flat_height ? 1 : near) / (far - near);
  return {.projection = {with_w(axes.x / slope_x, 0), with_w(axes.y / slope_y, 0),
                         with_w(axes.z * depth_scale, far * depth_scale),
                         flat_height ? Vec4{0, 0, 0, 1} : with_w(-axes.z, 0)},
          .eye = viewpoint.position,
          .fraction = fraction,
          .right = axes.x * slope_x,
          .width = width,
          .up = axes.y * slope_y,
          .height = height,
          .forward = -axes.z,
          .orthographic = flat_height.has_value()};
}

Cascades fit_cascades(const GpuView& camera, float near, float far, Vec3 to_sun,
                      std::uint32_t map_size) {
  Cascades cascades{map_size, Affine::from_parts({}, Quat::look_along(-to_sun), {1, 1, 1})};
  const Affine& axes = cascades.axes;
  const auto size = static_cast<float>(cascades.size);
  // The frustum's half diagonal at a depth of 1, squared. Rounding hides what a turn adds to it.
  const float spread =
      std::ceil((dot(camera.right, camera.right) + dot(camera.up, camera.up)) * 1000 + 0.5F) / 1000;

  float start = near;
  for (std::size_t index = 0; index < cascade_count; ++index) {
    const float end = cascade_end(near, far, index);
    // The smallest sphere around the slice, with room for snapping and the filter.
    const bool widens = camera.orthographic == 0;
    const float depth = std::min(end, (start + end) / 2 * (widens ? 1 + spread : 1));
    const float corner = widens ? end * end * spread : spread;
    const float radius = std::sqrt((end - depth) * (end - depth) + corner) * (1 + 12 / size);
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
    cascades.views[index].projection = orthographic(axes, center, {radius, radius, radius});
    cascades.casters[index] = casters_of(camera, start, end, axes, static_cast<float>(5 * texel));
    start = end * (1 - cascade_overlap);
  }
  return cascades;
}

Frustum::Frustum(const GpuView& view, bool open_near) : eye_(view.eye) {
  const auto [x, y, z, w] = view.projection;
  std::size_t count = 0;
  const auto add = [&](Vec4 a, float sign, Vec4 b) {
    x_[count] = a.x + sign * b.x;
    y_[count] = a.y + sign * b.y;
    z_[count] = a.z + sign * b.z;
    offset_[count++] = a.w + sign * b.w;
  };
  add(w, 1, x);
  add(w, -1, x);
  add(w, 1, y);
  add(w, -1, y);
  add({}, 1, z);
  if (!open_near) {
    add(w, -1, z);
  }
}

}  // namespace orrery::detail
