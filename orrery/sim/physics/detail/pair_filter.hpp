#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Physics/Collision/CollisionGroup.h>

#include <set>

namespace orrery::physics {

/// The little of a record that a step asks about for each pair.
struct Traits {
  SharedString layer;
  LayerMask mask;
  bool flat = false;
  bool character = false;
  bool trigger = false;
  bool one_way = false;
  bool stay_events = false;
  /// Whether Jolt's cache is no guide to what it touches, so that each contact must be reported.
  bool followed = false;
  bool compound = false;     ///< It can touch another body in many places at once.
  std::uint32_t joints = 0;  ///< How many keep it from colliding with their other body.

  static Traits of(const BodyRecord& record);
};

/// Whether their layers let two bodies touch, or one notice the other.
bool can_meet(const Traits& a, const Traits& b);

/// Which bodies collide. Each body's group id is its slot.
class PairFilter final : public JPH::GroupFilter {
 public:
  explicit PairFilter(std::size_t capacity) : traits_(capacity) { SetEmbedded(); }

  [[nodiscard]] const Traits& traits(Slot slot) const { return traits_[slot]; }
  void set_traits(Slot slot, Traits traits);

  /// They collide again once each call has been undone.
  void keep_apart(Slot a, Slot b);
  void undo_keep_apart(Slot a, Slot b);

  [[nodiscard]] bool can_collide(Slot a, Slot b) const;
  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a,
                                const JPH::CollisionGroup& b) const override;

 private:
  std::vector<Traits> traits_;
  std::multiset<std::pair<Slot, Slot>> apart_;
};

}  // namespace orrery::physics
