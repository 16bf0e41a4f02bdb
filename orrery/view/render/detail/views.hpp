#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/pass.hpp>

// The camera's view and the sun's.

namespace orrery::detail {

/// `place` has axes of unit length, and looks along its -Z.
GpuView make_view(const Affine& place, const Camera& camera, rhi::Size size);
GpuView camera_view(const Viewpoint& viewpoint, rhi::Size size);
/// Looks along `forward`, with the axes that axes_around in noise.wgsl has.
Affine facing(Vec3 eye, Vec3 forward);
/// The view's projection, for points that are measured from `origin`.
ClipRows projection_from(const GpuView& view, Vec3 origin);
/// At least those that show a box, and never none.
rhi::Rect pixels_of(const GpuView& view, const Bounds& bounds);
/// With its picture shifted by a part of a pixel.
GpuView jittered(GpuView view, Vec2 pixels);

inline rhi::Size size_of(const GpuView& view) {
  return {static_cast<std::uint32_t>(view.width), static_cast<std::uint32_t>(view.height)};
}

/// A box, in the form that is quickest to cull.
struct Box {
  Vec3 center;
  Vec3 half_extents;
};

class Frustum {
 public:
  /// One that holds everything.
  Frustum() = default;
  /// With `open_near`, it reaches back without end, as a shadow's casters do.
  Frustum(const GpuView& view, bool open_near);

  /// It may be true of a box just outside a corner. It is never false of a box inside.
  [[nodiscard]] bool touches(const Box& box) const {
    const Vec3 center = box.center - eye_;
    const Vec3 half = box.half_extents;
    int outside = 0;
    for (std::size_t plane = 0; plane < lanes; ++plane) {
      const float depth = x_[plane] * center.x + y_[plane] * center.y + z_[plane] * center.z;
      const float reach = math::abs(x_[plane]) * half.x + math::abs(y_[plane]) * half.y +
                          math::abs(z_[plane]) * half.z;
      outside |= depth + reach + offset_[plane] < 0 ? -1 : 0;
    }
    return outside == 0;
  }

  /// For points that are measured from `origin`.
  [[nodiscard]] std::array<Vec4, 6> planes_from(Vec3 origin) const;

 private:
  /// Planes that face inwards, laid out so that all are tested at once. Unused ones are zero.
  static constexpr std::size_t lanes = 8;
  std::array<float, lanes> x_{};
  std::array<float, lanes> y_{};
  std::array<float, lanes> z_{};
  std::array<float, lanes> offset_{};
  Vec3 eye_;
};

/// Shadow maps for successive slices of the camera's frustum.
struct Cascades {
  std::uint32_t size = 0;  ///< Of each map, in texels.
  Affine axes;             ///< The sun's, with z towards it.
  std::array<float, cascade_count> ends{};
  /// The sphere that each map covers: its centre from the camera along `axes`, and its radius.
  std::array<Vec4, cascade_count> spheres;
  std::array<GpuView, cascade_count> views;
  /// What can shade each slice: less than its map covers, but reaching to the sun.
  std::array<Frustum, cascade_count> casters;
  std::array<rhi::Rect, cascade_count> used;  ///< The texels of each map that its slice can read.
};

/// What a sun with a size needs of its maps.
struct Softness {
  float spread = 0;  ///< A penumbra's radius, for each metre from its caster.
  float reach = 0;   ///< Up to this far, a caster keeps its distance.
};

/// Covers depths from `near` to `far`. The maps keep their size as the camera turns, and move in
/// whole texels as it moves, so the edges of shadows do not crawl.
Cascades fit_cascades(const GpuView& camera, float near, float far, Vec3 to_sun,
                      std::uint32_t map_size, Softness softness = {});

}  // namespace orrery::detail
