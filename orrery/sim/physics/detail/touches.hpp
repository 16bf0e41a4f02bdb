#pragma once

#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/space.hpp>

#include <mutex>

namespace orrery::physics {

/// Turns contacts into collision events. Jolt forgets a contact when its bodies fall asleep or are
/// made again, and reports it as new later, so the pairs that touch are remembered here.
class Touches final : public JPH::ContactListener {
 public:
  void restore(const SavedState& state);
  void save(SavedState& state) const;

  /// Before each step. The space must last until send_events.
  void begin_step(const Space& space, float seconds);
  /// Any thread may call this, in any order, and more than once for a pair.
  void report(Collision contact);
  /// After a step in which the bodies in `awake` were simulated.
  void send_events(World& world, const BodyTable& table, const SlotSet& awake);
  /// In place of that, for a step that was skipped.
  void repeat_events(World& world) const;

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                          const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override;

 private:
  [[nodiscard]] bool were_touching(Entity a, Entity b) const;
  [[nodiscard]] bool blocks(const JPH::Body& platform, const JPH::Body& other, JPH::Vec3 normal,
                            const JPH::ContactManifold& manifold) const;
  [[nodiscard]] const Collision* find_report(const EntityPair& pair) const;
  [[nodiscard]] bool has_ended(const EntityPair& pair, const BodyTable& table,
                               const SlotSet& awake) const;
  void renew_staying(const BodyTable& table, std::span<const EntityPair> ended);

  std::vector<EntityPair> touching_;      ///< Sorted.
  std::vector<CollisionStayed> staying_;  ///< Those of them that have stay_events, likewise.

  // Of the step in progress.
  const Space* space_ = nullptr;
  float seconds_ = 0;
  std::mutex mutex_;
  std::vector<Collision> reported_;
};

}  // namespace orrery::physics
