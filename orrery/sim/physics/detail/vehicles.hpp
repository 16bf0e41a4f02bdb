#pragma once

#include <orrery/sim/physics/detail/drivetrain.hpp>

#include <map>

namespace orrery::physics {

/// The vehicles whose bodies are dynamic. One whose body is not has no wheels meanwhile.
class Vehicles {
 public:
  /// Brings them into line with the components, once the bodies are. Returns whether any changed,
  /// or is being driven.
  Result<bool> update(const World& world, Space& space, const BodyTable& table);
  void write_results(World& world, const SlotSet& awake);
  /// Moves the entities that show the wheels. To physics, that is an edit like any other.
  void place_wheels(World& world, const SlotSet& awake) const;
  /// Visits each wheel with its pose in the world.
  void each_wheel(FunctionRef<void(const Wheel&, const Pose&)> visit) const;

  [[nodiscard]] std::vector<VehicleRecord> records() const;
  void save(JPH::StateRecorder& stream) const;
  /// Takes them all out of the space, whose bodies may be gone.
  void clear(Space& space);
  /// After clear. Returns false if the records are damaged.
  [[nodiscard]] bool restore(std::span<const VehicleRecord> records, Space& space,
                             const BodyTable& table, JPH::StateRecorder& stream);

 private:
  struct Car {
    VehicleRecord record;
    VehicleRef constraint;
    JPH::BodyID body;
  };
  using Cars = std::map<Entity, Car>;

  Result<bool> update_one(Space& space, const BodyTable& table, const VehicleRecord& wanted);
  Car& attach(const VehicleRecord& record, Space& space, const BodyTable& table,
              const JPH::VehicleConstraint* old);
  Cars::iterator detach(Cars::iterator car, Space& space);

  Cars cars_;
};

}  // namespace orrery::physics
