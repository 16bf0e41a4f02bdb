#pragma once

#include <orrery/sim/physics/detail/space.hpp>

namespace orrery {
class Scheduler;
}

namespace orrery::physics {

/// An upper bound on the contacts that the next step can find.
///
/// When Jolt runs out of room it drops contacts, and says so only once the step is spoilt. So room
/// is made beforehand. Each body keeps the number of its neighbours, and counts them again when it
/// has strayed a little from where it last did. Of two bodies that are near each other, the one
/// that counted last has counted the other, so the sum is never too low.
class PairBudget {
 public:
  /// The body may have moved.
  void note_moved(Slot slot) { moved_.insert(slot); }
  /// The slot has another body now, or none.
  void forget(Slot slot);

  std::uint64_t update(const Space& space, const BodyTable& table, Scheduler* scheduler);
  /// The body with the most neighbours.
  [[nodiscard]] Slot most_crowded() const;

 private:
  struct Entry {
    JPH::AABox leash;  ///< The count holds while the body's bounds stay inside this.
    std::uint32_t neighbours = 0;
  };

  std::vector<Entry> entries_;
  SlotSet moved_;
  std::uint64_t total_ = 0;
};

}  // namespace orrery::physics
