#pragma once

#include <orrery/view/render/detail/effects/probe_work.hpp>
#include <orrery/view/render/detail/effects/ray_scene.hpp>

namespace orrery::detail {

/// volume.wgsl
struct GpuVolume {
  GpuRegion region;
  std::array<std::uint32_t, 3> counts{};
  std::uint32_t first = 0;
  Vec3 cell;
  float intensity = 0;

  [[nodiscard]] std::uint32_t probes() const { return counts[0] * counts[1] * counts[2]; }
};

/// The probes of a scene's IrradianceVolumes. A volume that comes into view is worked out whole.
/// After that, a change to the scene has its probes take turns until their light has settled.
class Irradiance {
 public:
  /// `sky` are the inputs from SkyLight.
  Result<> update(const ProbeWork& work, RayScene& rays, const Instances& instances, Inputs sky,
                  bool has_panorama);
  /// Those of irradiance.wgsl.
  [[nodiscard]] Inputs inputs_for(Frame& frame, const GpuView& view) const;
  /// It changes with the light of any probe.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  struct Kept {
    Entity entity;
    GpuVolume volume;
    bool ready = false;
    std::uint64_t looks = 0;  ///< That it has last seen.
    std::uint32_t rounds_left = 0;
    std::uint32_t next_probe = 0;
  };

  struct Turn {
    Kept* kept = nullptr;
    IndexRun probes;
    float share = 1;
    bool afresh = false;
    IndexRun lights;
  };

  Result<> make_room(const ProbeWork& work);
  std::vector<Turn> plan_turns(const ProbeWork& work);
  void add_turn(Frame& frame, const Turn& turn, Inputs inputs);
  [[nodiscard]] Uniform volumes_for_bounces(Frame& frame, const Kept& own) const;

  std::vector<Kept> kept_;  ///< By their first probes.
  KeptTexture planes_;
  GpuTable light_{"probe light"};
  GpuTable lamps_{"probe lamps"};
  Resource planes_now_;
  Resource light_now_;  ///< It stands for `light_` in the graph.
  std::uint64_t version_ = 0;
};

}  // namespace orrery::detail
