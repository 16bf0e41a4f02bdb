#pragma once

#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/space.hpp>
#include <orrery/sim/physics/events.hpp>

#include <mutex>

namespace orrery::physics {

/// Turns contacts into Collision events. Jolt forgets a contact when its bodies fall asleep or are
/// made again, and reports it as new later, so the pairs that touch are remembered here.
class Touches final : public JPH::ContactListener {
 public:
  explicit Touches(std::span<const EntityPair> touching);

  /// Sorted.
  [[nodiscard]] const std::vector<EntityPair>& pairs() const { return touching_; }

  /// Any thread may call this, in any order, and more than once for a pair.
  void report(Collision contact);
  /// After a step in which the bodies in `awake` were simulated.
  void send_events(World& world, const Space& space, const BodyTable& table, const SlotSet& awake);

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;

 private:
  std::vector<EntityPair> touching_;
  std::mutex mutex_;
  std::vector<Collision> reported_;
};

}  // namespace orrery::physics
