#pragma once

#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/space.hpp>

namespace orrery::physics {

/// What is in each trigger. Jolt's sensors lose sight of bodies that fall asleep, so the shapes are
/// tested here instead, after the step and only where one of the two has moved.
class Triggers {
 public:
  void restore(const SavedState& state);
  void save(SavedState& state) const;

  /// `moved` has each body that has been made, edited or simulated since the last call.
  void send_events(World& world, const Space& space, const BodyTable& table, const SlotSet& moved);
  /// In place of that, for a step that was skipped.
  void repeat_events(World& world) const;

 private:
  std::vector<EntityPair> overlaps_;    ///< Sorted. The trigger is first.
  std::vector<TriggerStayed> staying_;  ///< Those of them that have stay_events, likewise.
};

}  // namespace orrery::physics
