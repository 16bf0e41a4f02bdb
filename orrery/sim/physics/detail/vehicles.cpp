#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/vehicles.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

bool can_roll(const World& world, const BodyTable& table, Entity entity) {
  const auto* vehicle = world.get<Vehicle>(entity);
  const std::optional<Slot> slot = table.find(entity);
  return vehicle != nullptr && !vehicle->wheels.empty() && slot && !table[*slot].flat &&
         !table[*slot].parked && table[*slot].motion() == Motion::dynamic &&
         table[*slot].body.lock_position != Axes::xyz;
}

}  // namespace

Result<bool> Vehicles::update(const World& world, Space& space, const BodyTable& table) {
  bool changed = false;
  for (auto car = cars_.begin(); car != cars_.end();) {
    if (can_roll(world, table, car->first)) {
      ++car;
      continue;
    }
    if (const std::optional<Slot> slot = table.find(car->first); slot && !table[*slot].parked) {
      space.wake(*slot);
    }
    car = detach(car, space);
    changed = true;
  }
  for (const Entity entity : Query<const Vehicle>(world).entities()) {
    const Result<bool> updated =
        can_roll(world, table, entity)
            ? update_one(space, table, {entity, *world.get<Vehicle>(entity)})
            : false;
    if (!updated) {
      return fail(updated.error()).within(entity_label(world, entity));
    }
    changed |= *updated;
  }
  return changed;
}

Result<bool> Vehicles::update_one(Space& space, const BodyTable& table,
                                  const VehicleRecord& wanted) {
  const Slot slot = *table.find(wanted.entity);
  const auto found = cars_.find(wanted.entity);
  Car* car = found != cars_.end() ? &found->second : nullptr;
  const bool same_body = car != nullptr && car->body == space.body(slot).GetID();
  const bool edited = !same_body || car->record.vehicle != wanted.vehicle;
  if (edited) {
    ORRERY_TRY(check_fields(wanted.vehicle));
    if (!table[slot].has_collider) {
      return fail("invalid_vehicle", "its Vehicle has no Collider")
          .hint("Give it one for its chassis, from which it takes its inertia.");
    }
    if (same_body && same_build(car->record.vehicle, wanted.vehicle)) {
      car->record = wanted;
    } else {
      const VehicleRef old = car != nullptr ? car->constraint : nullptr;
      if (car != nullptr) {
        detach(found, space);
      }
      car = &attach(wanted, space, table, old);
    }
    set_controls(*car->constraint, wanted.vehicle);
  }
  const bool busy = edited || wanted.vehicle.throttle != 0;
  if (busy) {
    space.wake(slot);
  }
  return busy;
}

Vehicles::Car& Vehicles::attach(const VehicleRecord& record, Space& space, const BodyTable& table,
                                const JPH::VehicleConstraint* old) {
  const Slot slot = *table.find(record.entity);
  Car car = {record, make_vehicle(record, table[slot].shape_scale, space, slot, old),
             space.body(slot).GetID()};
  space.system().AddConstraint(car.constraint);
  space.system().AddStepListener(car.constraint);
  return cars_.emplace(record.entity, std::move(car)).first->second;
}

Vehicles::Cars::iterator Vehicles::detach(Cars::iterator car, Space& space) {
  space.system().RemoveStepListener(car->second.constraint);
  space.system().RemoveConstraint(car->second.constraint);
  return cars_.erase(car);
}

void Vehicles::write_results(World& world, const SlotSet& awake) {
  for (auto& [entity, car] : cars_) {
    if (!awake.contains(car.body.GetIndex())) {
      continue;
    }
    if (Vehicle now = measure(car.record.vehicle, *car.constraint); now != car.record.vehicle) {
      *world.edit<Vehicle>(entity) = car.record.vehicle = std::move(now);
    }
  }
}

void Vehicles::place_wheels(World& world, const SlotSet& awake) const {
  for (const auto& [entity, car] : cars_) {
    const SharedArray<Wheel>& wheels = car.record.vehicle.wheels;
    for (std::size_t i = 0; awake.contains(car.body.GetIndex()) && i < wheels.size(); ++i) {
      const Entity visual = wheels[i].visual;
      if (visual == entity || !world.has<Transform>(visual)) {
        continue;
      }
      BodyRecord place = {.parent = parent_of(world, visual),
                          .local = *world.get<Transform>(visual)};
      place.frame = place.parent ? world_matrix(world, place.parent) : Affine();
      if (math::abs(place.frame.determinant()) > 1e-18F) {
        *world.edit<Transform>(visual) = place.local_for(wheel_pose(*car.constraint, i));
      }
    }
  }
}

void Vehicles::each_wheel(FunctionRef<void(const Wheel&, const Pose&)> visit) const {
  for (const auto& [entity, car] : cars_) {
    for (std::size_t i = 0; i < car.record.vehicle.wheels.size(); ++i) {
      visit(car.record.vehicle.wheels[i], wheel_pose(*car.constraint, i));
    }
  }
}

std::vector<VehicleRecord> Vehicles::records() const {
  std::vector<VehicleRecord> all;
  for (const auto& [entity, car] : cars_) {
    all.push_back(car.record);
  }
  return all;
}

void Vehicles::save(JPH::StateRecorder& stream) const {
  for (const auto& [entity, car] : cars_) {
    car.constraint->SaveState(stream);
  }
}

void Vehicles::clear(Space& space) {
  while (!cars_.empty()) {
    detach(cars_.begin(), space);
  }
}

bool Vehicles::restore(std::span<const VehicleRecord> records, Space& space, const BodyTable& table,
                       JPH::StateRecorder& stream) {
  for (const VehicleRecord& record : records) {
    // One that has just been parked is let go of by the next step.
    const std::optional<Slot> slot = table.find(record.entity);
    if (cars_.contains(record.entity) || !slot || table[*slot].motion() != Motion::dynamic ||
        record.vehicle.wheels.empty() || !check_fields(record.vehicle)) {
      return false;
    }
    attach(record, space, table, nullptr).constraint->RestoreState(stream);
  }
  return true;
}

}  // namespace orrery::physics
