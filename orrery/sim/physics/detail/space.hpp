#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/physics/detail/body_table.hpp>
#include <orrery/sim/physics/detail/layers.hpp>
#include <orrery/sim/physics/detail/pair_filter.hpp>
#include <orrery/sim/physics/detail/shapes.hpp>

#include <Jolt/Physics/PhysicsSystem.h>

namespace orrery::physics {

/// What Jolt allocates for up front. It never affects a result.
struct Capacity {
  std::uint32_t bodies = 32;
  std::uint32_t contacts = 128;

  /// About how much working memory a step takes.
  [[nodiscard]] std::size_t scratch_size() const;
};

struct NewBody {
  Slot slot = 0;
  ShapeRef shape;
};

/// Jolt's PhysicsSystem, with a body for each record.
class Space {
 public:
  explicit Space(Capacity capacity);

  [[nodiscard]] Capacity capacity() const { return capacity_; }
  [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
  [[nodiscard]] const JPH::PhysicsSystem& system() const { return system_; }
  [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  [[nodiscard]] bool has_body(Slot slot) const { return by_slot_[slot] != nullptr; }
  /// Without a look at the body, which may be far from the cache.
  [[nodiscard]] JPH::BodyID id(Slot slot) const { return ids_[slot]; }
  [[nodiscard]] JPH::Body& body(Slot slot) { return *by_slot_[slot]; }
  [[nodiscard]] const JPH::Body& body(Slot slot) const { return *by_slot_[slot]; }
  [[nodiscard]] PairFilter& filter() { return filter_; }
  [[nodiscard]] const PairFilter& filter() const { return filter_; }
  [[nodiscard]] const Traits& traits(const JPH::Body& of) const {
    return filter_.traits(of.GetID().GetIndex());
  }
  [[nodiscard]] bool has_triggers() const { return triggers_ > 0; }

  /// The bodies start awake. They must be in the order of their slots.
  void add(const BodyTable& table, std::span<const NewBody> arrivals);
  void remove(std::span<const Slot> slots);

  /// Does nothing to a body that is not dynamic.
  void wake(Slot slot);
  /// Wakes the dynamic bodies that may touch something with these bounds.
  void wake_around(JPH::AABox box);
  /// Inserts the bodies that are awake, in no fixed order.
  void collect_awake(SlotSet& awake) const;

  /// Visits each body of one layer whose bounds overlap `box`, in no fixed order.
  void each_within(const JPH::AABox& box, JPH::ObjectLayer in_layer,
                   FunctionRef<void(const JPH::Body&)> visit) const;
  /// Likewise for those that are solid.
  void each_solid_within(const JPH::AABox& box, FunctionRef<void(const JPH::Body&)> visit) const;
  /// Visits at least each solid body or trigger that `box` meets as it moves by `way`, in no fixed
  /// order. `visit` returns the part of the way that still matters.
  void each_along(JPH::AABox box, Vec3 way, FunctionRef<float(const JPH::Body&)> visit) const;

 private:
  JPH::Body* create(Slot slot, const BodyRecord& record, const JPH::Shape& shape);

  Capacity capacity_;
  Layers layers_;
  PairFilter filter_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> by_slot_;
  std::vector<JPH::BodyID> ids_;
  std::size_t added_since_tidying_ = 0;
  std::size_t triggers_ = 0;
};

/// Registers Jolt's allocator and types with the process. It must come before any other use of
/// Jolt.
void start_jolt();

/// Gives a body the velocities in its record.
void set_velocities(JPH::Body& body, const BodyRecord& record);

inline Entity entity_of(const JPH::Body& body) {
  return Entity::from_bits(body.GetUserData());
}

inline Pose pose_of(const JPH::Body& body) {
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

}  // namespace orrery::physics
