#pragma once

#include <orrery/sim/physics/components_2d.hpp>

// Questions about the bodies as their components are now, also before the first step and after an
// edit. They change no state. Only a command, or a system that takes the World, may ask.

namespace orrery {

class World;

struct PhysicsHit {
  Entity entity;
  Vec3 point;
  Vec3 normal;         ///< Out of what was hit.
  float distance = 0;  ///< How far a cast got. For an overlap, minus its depth.
};

struct QueryFilter {
  LayerMask mask;
  SharedArray<Entity> ignore;
  bool triggers = false;
  bool flat = false;        ///< Looks at the 2D bodies in place of the 3D ones, and ignores Z.
  std::uint32_t limit = 1;  ///< The most hits to return.
};

/// With no shape it is a ray, which does not hit what it starts inside. With a shape and a distance
/// of 0 it is an overlap.
struct PhysicsQuery {
  Vec3 position;
  Vec3 direction;
  float distance = 0;
  std::optional<Collider> shape;
  std::optional<Collider2D> shape_2d;
  Quat rotation;
  QueryFilter filter;
};

/// Each body at most once, by distance and then by entity.
Result<std::vector<PhysicsHit>> query_physics(World& world, const PhysicsQuery& query);
/// The same for each, on the scheduler's threads.
Result<std::vector<std::vector<PhysicsHit>>> query_physics(World& world,
                                                           std::span<const PhysicsQuery> queries);

}  // namespace orrery
