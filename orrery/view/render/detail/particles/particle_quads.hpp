#pragma once

#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/particles/clouds.hpp>

// From births to quads. particle_quads.cpp and particle_quads.wgsl are twins: the same steps under
// the same names, one for the processor and one for the GPU. A test compares their pictures.

namespace orrery {
class Scheduler;
}

namespace orrery::detail {

/// particle_quads.wgsl: a cloud, as one view has it. Its fields are mostly those of the file.
struct alignas(16) GpuCloud {
  struct CurveKey {
    Vec2 size;  ///< Where it is, and its value.
    Vec2 alpha;
    Color color;
    Vec4 color_at;
  };

  Vec3 origin;  ///< From the eye.
  float scale = 1;
  Vec3 half_extents;
  float radius = 0;
  Vec3 direction;
  float spread = 0;
  Vec3 gravity;
  float drag = 0;
  Vec3 wind;
  float turbulence = 0;
  Vec2 life;
  Vec2 speed;
  Vec2 size;
  Vec2 angle;
  Vec2 spin;
  float outward = 0;
  float inherit = 0;
  float turbulence_rate = 0;
  float orbit = 0;
  float stretch = 0;
  float trail = 0;
  Color color;
  Color other_color;
  float hollow = 0;
  float frame_rate = 0;
  float density = 1;
  float opacity = 1;
  std::uint32_t shape = 0;
  std::uint32_t wraps = 0;
  std::uint32_t planar = 0;
  std::uint32_t facing = 0;
  std::uint32_t blend = 0;
  std::uint32_t frames = 0;
  std::uint32_t frame_count = 1;
  std::uint32_t points = 1;
  std::uint32_t curve_keys = 1;
  std::uint32_t path_keys = 1;
  Vec2 unused;
  std::array<CurveKey, max_curve_keys> curves;
  std::array<PathKey, max_emitter_places + 2> path;
};

/// particle.wgsl: a particle's quad, or a joint of its trail. All zeros is nothing.
struct GpuParticle {
  Vec3 center;  ///< From the eye.
  std::uint32_t frame_hides =
      0;  ///< 16 bits each: its frame, and how much it hides of what it covers.
  Vec3 right;
  std::uint32_t red_green = 0;  ///< The square roots of its colour, with 16 as the most.
  Vec3 up;
  std::uint32_t blue_amount = 0;
};

static_assert(sizeof(GpuCloud) == 240 + 8 * 48 + 48 * 32 && sizeof(GpuParticle) == 48);

GpuCloud cloud_for_view(const Cloud& cloud, const GpuView& view);

/// GpuCloud::points for each particle, in the order that they are drawn.
std::vector<GpuParticle> make_particle_quads(const Cloud& cloud, const GpuView& view,
                                             Scheduler* scheduler);

}  // namespace orrery::detail
