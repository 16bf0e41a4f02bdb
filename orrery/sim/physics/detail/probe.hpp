#pragma once

#include <orrery/sim/physics/detail/body_watch.hpp>
#include <orrery/sim/physics/detail/narrow.hpp>
#include <orrery/sim/physics/detail/pair_filter.hpp>

namespace orrery::physics {

class Simulation;

/// A collider or a character, as a query meets it.
struct Target {
  Entity entity;
  JPH::TransformedShape shape;
  Traits traits;
};

/// The bodies as their components are now. Jolt has them as the last step left them, and a query
/// must not change that, so those that have been edited since are kept in a list beside it.
/// Any number of threads may use it at once.
class Probe {
 public:
  /// `watch` is the one whose findings the simulation, if any, has applied.
  Probe(const World& world, const Simulation* simulation, BodyWatch watch, ShapeLibrary& shapes);
  Result<> refresh(World& world, const PlacedEntities& placed);

  /// Visits at least each target that `box` meets as it moves by `way`, in no fixed order. `visit`
  /// returns the part of the way that still matters.
  void each_along(const JPH::AABox& box, Vec3 way, FunctionRef<float(const Target&)> visit) const;
  void each(FunctionRef<void(const Target&)> visit) const;

  /// The shape for a record that has passed check_record, which is its body's if that will do.
  [[nodiscard]] Result<ShapeRef> shape_for(const BodyRecord& record) const;
  /// The record of a body's components as they are now.
  [[nodiscard]] Result<BodyRecord> record_of(Entity entity) const;

 private:
  struct Stray {
    Target target;  ///< With no shape if it no longer has one.
    JPH::AABox bounds;
  };

  [[nodiscard]] const BodyRecord* recorded(Entity entity) const;
  [[nodiscard]] Result<Stray> make_stray(const BodyParts& parts) const;
  [[nodiscard]] std::optional<Target> target_in(Slot slot) const;

  const World* world_;
  const Simulation* simulation_;
  BodyWatch watch_;
  ShapeLibrary& shapes_;
  std::vector<std::vector<Stray>> strays_;  ///< By chunk.
  std::vector<Entity> strayed_;             ///< The entities of them all, sorted.
};

}  // namespace orrery::physics
