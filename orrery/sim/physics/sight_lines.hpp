#pragma once

#include <orrery/sim/physics/components.hpp>

namespace orrery {

class World;

namespace physics {
class Probe;
}

/// Says whether a solid collider stands between two points, for much less than a ray's query costs.
/// Characters and triggers hide nothing. Any number of threads may ask at once, until a body is
/// next changed.
class SightLines {
 public:
  /// Only a command, or a system that takes the World, may call it.
  static Result<SightLines> of(World& world);

  struct Line {
    Vec3 from;
    Vec3 to;
    /// Neither of these is in the way, and nor are their children.
    Entity viewer;
    Entity viewed;
    bool flat = false;  ///< Looks at the 2D bodies in place of the 3D ones.
  };

  [[nodiscard]] bool is_clear(const Line& line, const LayerMask& mask) const;

 private:
  SightLines(const World& world, const physics::Probe& probe) : world_(&world), probe_(&probe) {}

  const World* world_;
  const physics::Probe* probe_;
};

}  // namespace orrery
