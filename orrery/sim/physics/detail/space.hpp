#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/physics/detail/body_table.hpp>
#include <orrery/sim/physics/detail/layers.hpp>

#include <Jolt/Physics/PhysicsSystem.h>

namespace orrery::physics {

/// What Jolt allocates for up front. It never affects a result.
struct Capacity {
  std::uint32_t bodies = 32;
  std::uint32_t contacts = 128;

  /// About how much working memory a step takes.
  [[nodiscard]] std::size_t scratch_size() const;
};

/// Jolt's PhysicsSystem, with a body for each record.
class Space {
 public:
  Space(Capacity capacity, JPH::ContactListener& listener);

  [[nodiscard]] Capacity capacity() const { return capacity_; }
  [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
  [[nodiscard]] const JPH::PhysicsSystem& system() const { return system_; }
  [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
  [[nodiscard]] JPH::Body& body(Slot slot) { return *by_slot_[slot]; }
  [[nodiscard]] const JPH::Body& body(Slot slot) const { return *by_slot_[slot]; }

  /// The bodies start awake.
  void add(const BodyTable& table, std::span<const Slot> slots);
  void remove(std::span<const Slot> slots);

  /// Inserts the bodies that are awake, in no fixed order.
  void collect_awake(SlotSet& awake) const;

  /// Visits each body of one layer whose bounds overlap `box`, in no fixed order.
  void each_within(const JPH::AABox& box, JPH::ObjectLayer in_layer,
                   FunctionRef<void(const JPH::Body&)> visit) const;
  /// Wakes the dynamic bodies that may touch something with these bounds.
  void wake_around(JPH::AABox box);

 private:
  JPH::Body* create(Slot slot, const BodyRecord& record, const JPH::Shape& shape);

  Capacity capacity_;
  Layers layers_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> by_slot_;
  std::size_t added_since_tidying_ = 0;
};

/// Registers Jolt's allocator and types with the process. It must come before any other use of
/// Jolt.
void start_jolt();

/// Gives a body the velocities in its record.
void set_velocities(JPH::Body& body, const BodyRecord& record);

}  // namespace orrery::physics
