#include <orrery/view/render/detail/views.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {

namespace {

/// cascade_overlap in shadows.wgsl: each map also serves the end of the slice before its own.
constexpr float cascade_overlap = 0.15F;

/// Between equal steps, which waste the near maps, and equal ratios, which waste the far ones.
float cascade_end(float near, float far, std::size_t index) {
  const float part = static_cast<float>(index + 1) / cascade_count;
  return lerp(lerp(near, far, part), near * std::pow(far / near, part), 0.75F);
}

/// Looks at a box along `axes` from its +z side.
ClipRows orthographic(const Affine& axes, Vec3 center, Vec3 half) {
  return {with_w(axes.x / half.x, -center.x / half.x), with_w(axes.y / half.y, -center.y / half.y),
          with_w(axes.z / (2 * half.z), 0.5F - center.z / (2 * half.z)), Vec4{0, 0, 0, 1}};
}

/// Along the sun's axes. `margin` is for the filter, the lift off a surface and the jitter.
Bounds slice_bounds(const GpuView& camera, float start, float end, const Affine& axes,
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
  const Vec3 more{margin, margin, margin};
  return {slice.low - more, slice.high + more};
}

rhi::Rect texels_of(const Bounds& slice, Vec3 center, float radius, std::uint32_t map_size) {
  const auto size = static_cast<float>(map_size);
  const auto texel = [&](float offset) {
    const float at = (offset / radius + 1) / 2 * size;
    return static_cast<std::uint32_t>(at > 0 ? std::min(at, size - 1) : 0);
  };
  const std::uint32_t left = texel(slice.low.x - center.x);
  const std::uint32_t top = texel(center.y - slice.high.y);
  return {left,
          top,
          {std::max(texel(slice.high.x - center.x), left) + 1 - left,
           std::max(texel(center.y - slice.low.y), top) + 1 - top}};
}

}  // namespace

GpuView make_view(const Affine& place, const Camera& camera, rhi::Size size) {
  const bool flat = camera.orthographic();
  const float near = camera.near;
  const float far = camera.far;
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  const float slope_y = flat ? camera.height / 2 : std::tan(camera.fov / 2);
  const float slope_x = slope_y * width / height;
  // Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
  const float depth_scale = (flat ? 1 : near) / (far - near);
  return {.projection = {with_w(place.x / slope_x, 0), with_w(place.y / slope_y, 0),
                         with_w(place.z * depth_scale, far * depth_scale),
                         flat ? Vec4{0, 0, 0, 1} : with_w(-place.z, 0)},
          .eye = place.origin,
          .right = place.x * slope_x,
          .width = width,
          .up = place.y * slope_y,
          .height = height,
          .forward = -place.z,
          .orthographic = flat,
          .near = near,
          .far = far};
}

GpuView camera_view(const Viewpoint& viewpoint, rhi::Size size) {
  return make_view(Affine::from_parts(viewpoint.position, viewpoint.rotation, {1, 1, 1}),
                   viewpoint.camera, size);
}

Affine facing(Vec3 eye, Vec3 forward) {
  const Vec3 right =
      normalize(cross(forward, math::abs(forward.y) > 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  return {right, cross(right, forward), -forward, eye};
}

ClipRows projection_from(const GpuView& view, Vec3 origin) {
  ClipRows rows = view.projection;
  for (Vec4& row : rows) {
    row.w += dot({row.x, row.y, row.z}, origin - view.eye);
  }
  return rows;
}

rhi::Rect pixels_of(const GpuView& view, const Bounds& bounds) {
  Bounds seen;
  for (int corner = 0; corner < 8; ++corner) {
    const auto pick = [&](int bit, float Vec3::* part) {
      return ((corner & bit) != 0 ? bounds.high : bounds.low).*part;
    };
    const Vec3 point = Vec3{pick(1, &Vec3::x), pick(2, &Vec3::y), pick(4, &Vec3::z)} - view.eye;
    const auto clip = [&](const Vec4& row) { return dot({row.x, row.y, row.z}, point) + row.w; };
    const float w = clip(view.projection[3]);
    if (!(w > 1e-4F)) {
      return {.size = size_of(view)};
    }
    seen.include(Vec3{clip(view.projection[0]) / w, -clip(view.projection[1]) / w, 0});
  }
  const auto pixel = [](float clip, float size, float margin) {
    return static_cast<std::uint32_t>(std::clamp((clip + 1) / 2 * size + margin, 0.0F, size - 1));
  };
  const std::uint32_t left = pixel(seen.low.x, view.width, -1);
  const std::uint32_t top = pixel(seen.low.y, view.height, -1);
  return {
      left,
      top,
      {pixel(seen.high.x, view.width, 1) + 1 - left, pixel(seen.high.y, view.height, 1) + 1 - top}};
}

GpuView jittered(GpuView view, Vec2 pixels) {
  view.jitter = {2 * pixels.x / view.width, 2 * pixels.y / view.height};
  const auto shift = [w = view.projection[3]](Vec4& row, float by) {
    row = {row.x + w.x * by, row.y + w.y * by, row.z + w.z * by, row.w + w.w * by};
  };
  shift(view.projection[0], view.jitter.x);
  shift(view.projection[1], view.jitter.y);
  return view;
}

Cascades fit_cascades(const GpuView& camera, float near, float far, Vec3 to_sun,
                      std::uint32_t map_size, Softness softness) {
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
    const float tight = std::sqrt((end - depth) * (end - depth) + corner) * (1 + 12 / size);
    const float penumbra = std::min(softness.spread * softness.reach, 0.15F * tight);
    const float radius = tight + penumbra;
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
    cascades.views[index].projection =
        orthographic(axes, center, {radius, radius, std::max(radius, softness.reach)});
    const Bounds slice =
        slice_bounds(camera, start, end, axes,
                     static_cast<float>(6 * texel) + penumbra + radius / camera.height);
    // It reaches past the texels that are used, so that no rounding lets culling change one.
    const Vec3 half = slice.half_extents() + Vec3{2, 2, 2} * static_cast<float>(texel);
    cascades.casters[index] = {
        {.projection = orthographic(axes, slice.center(), half), .eye = camera.eye}, true};
    cascades.used[index] = texels_of(slice, center, radius, map_size);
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

std::array<Vec4, 6> Frustum::planes_from(Vec3 origin) const {
  std::array<Vec4, 6> planes;
  for (std::size_t index = 0; index < planes.size(); ++index) {
    const Vec3 normal{x_[index], y_[index], z_[index]};
    planes[index] = with_w(normal, offset_[index] + dot(normal, origin - eye_));
  }
  return planes;
}

}  // namespace orrery::detail
