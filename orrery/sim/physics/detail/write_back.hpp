#pragma once

#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery::physics {

/// Stores what a step made of a component, in the entity and in its record, unless that would dirty
/// a page for nothing. If `flat`, the entity has a `Flat` in place of a T.
template <class Flat, class T>
void write_back(World& world, Entity entity, bool flat, T& recorded, const T& value) {
  if (value == recorded) {
    return;
  }
  if (!flat) {
    *world.edit<T>(entity) = recorded = value;
    return;
  }
  Flat component = *world.get<Flat>(entity);
  copy_results(value, component);
  if (T kept = in_3d(component); kept != recorded) {
    recorded = std::move(kept);
    *world.edit<Flat>(entity) = std::move(component);
  }
}

}  // namespace orrery::physics
