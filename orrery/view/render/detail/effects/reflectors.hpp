#pragma once

#include <orrery/view/render/detail/effects/probe_work.hpp>

namespace orrery::detail {

/// The maps of the ReflectionProbes near the cameras. One that comes into view is drawn whole.
/// After that, those that are out of date take turns, with one face in each frame.
class Reflectors {
 public:
  /// Draws the scene to a square picture with that side, and gives its light.
  using Capture = FunctionRef<Result<Resource>(const Viewpoint& viewpoint, std::uint32_t side)>;

  Result<> update(const ProbeWork& work, Capture capture);
  /// Those of reflectors.wgsl.
  [[nodiscard]] Inputs inputs_for(Frame& frame, const GpuView& view) const;

 private:
  struct Slot {
    Entity entity;
    GpuRegion region;
    bool ready = false;
    bool wanted = false;
    bool stale = true;
    std::uint64_t looks = 0;     ///< When it was last begun.
    std::uint64_t drawn_in = 0;  ///< A frame.
  };

  void assign_slots(const ProbeWork& work);
  /// Draws the next face of the slot, and after the last, makes its map.
  Result<> draw_face(const ProbeWork& work, std::size_t slot, Capture capture);

  std::vector<Slot> slots_;
  std::uint32_t side_ = 0;  ///< Of a face. A map's is twice that.
  KeptTexture faces_;
  KeptTexture maps_;
  Resource faces_now_;
  Resource maps_now_;
  std::size_t drawing_ = 0;  ///< The slot that `faces_` is of,
  std::uint32_t face_ = 0;   ///< and how many it has.
  std::uint64_t frames_ = 0;
};

}  // namespace orrery::detail
