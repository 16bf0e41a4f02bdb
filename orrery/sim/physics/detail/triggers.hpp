#pragma once

#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/space.hpp>

namespace orrery::physics {

/// What is in each trigger. Jolt's sensors lose sight of bodies that fall asleep, so the shapes are
/// tested here instead, after the step and only where one of the two has moved.
class Triggers {
 public:
  explicit Triggers(std::span<const EntityPair> overlaps);

  /// Sorted. The trigger is first.
  [[nodiscard]] const std::vector<EntityPair>& pairs() const { return overlaps_; }

  /// `moved` has each body that has been made, edited or simulated since the last call.
  void send_events(World& world, const Space& space, const BodyTable& table, const SlotSet& moved);

 private:
  std::vector<EntityPair> overlaps_;
};

}  // namespace orrery::physics
