#pragma once

#include <orrery/view/render/detail/shot_passes.hpp>

#include <deque>

namespace orrery::detail {

/// Both kinds of probe, and what they keep from frame to frame.
class Probes {
 public:
  /// Before the shots are added. It tells `set` where the probes are. `loads` is a count that grows
  /// when a mesh, a texture or a shader is new.
  Result<> update(Set& set, RayScene& rays, std::span<const Shot> shots, rhi::Size picture,
                  std::uint64_t loads, bool at_once);

 private:
  Irradiance irradiance_;
  Reflectors reflectors_;
  std::deque<ShotMemory> faces_;  ///< One for each that a frame draws.
};

}  // namespace orrery::detail
