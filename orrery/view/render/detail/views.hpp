#pragma once

#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/native_window.hpp>

// The camera's view and the sun's.

namespace orrery::detail {

GpuView camera_view(const Viewpoint& viewpoint, rhi::Size size, float fraction);

/// Shadow maps for successive slices of the camera's frustum.
struct Cascades {
  std::uint32_t size = 0;  ///< Of each map, in texels.
  Affine axes;             ///< The sun's, with z towards it.
  std::array<float, cascade_count> ends{};
  /// The sphere that each map covers: its centre from the camera along `axes`, and its radius.
  std::array<Vec4, cascade_count> spheres;
  std::array<GpuView, cascade_count> views;
};

/// Covers depths from `near` to `far`. The maps keep their size as the camera turns, and move in
/// whole texels as it moves, so the edges of shadows do not crawl.
Cascades fit_cascades(const GpuView& camera, float near, float far, Vec3 to_sun);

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
    for (const Plane& plane : planes_) {
      if (dot(plane.normal, center) + dot(plane.reach, box.half_extents) + plane.offset < 0) {
        return false;
      }
    }
    return true;
  }

 private:
  struct Plane {
    Vec3 normal;  ///< Inwards.
    Vec3 reach;   ///< abs(normal)
    float offset = 0;
  };

  Vec3 eye_;
  std::array<Plane, 6> planes_;
};

}  // namespace orrery::detail
