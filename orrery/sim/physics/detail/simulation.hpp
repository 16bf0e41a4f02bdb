#pragma once

#include <orrery/sim/physics/detail/edit_finder.hpp>
#include <orrery/sim/physics/detail/pair_budget.hpp>
#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/sim/physics/detail/triggers.hpp>
#include <orrery/sim/physics/detail/walker.hpp>

#include <map>

// What keeps a simulation that was made from a SavedState equal to the one that saved it:
//
// - A Jolt body's id and settings follow from its record. To change a setting, the body is made
//   again under the next sequence number, since Jolt saves neither settings nor the flag that would
//   make it distrust its cached contacts.
// - Edits are found by comparing components with records, so it does not matter when they were
// made.
// - Jolt lists awake bodies, contacts and the hits of a query in an order that depends on threads
//   and on history. Each such list is sorted, or used in a way in which order cannot matter.
// - Jolt never runs out of room, so its capacity is not state.

namespace orrery::physics {

class ScratchPool;

/// The physics of one world.
class Simulation {
 public:
  /// If the state is damaged or of another format, it starts with no bodies, and its first step
  /// makes them from the components.
  explicit Simulation(const SavedState& state);
  [[nodiscard]] SavedState save() const;

  [[nodiscard]] const BodyTable& table() const { return table_; }
  /// Whether a step with no edits would change nothing.
  [[nodiscard]] bool at_rest() const { return at_rest_; }

  /// Each changed record must have passed check_record.
  Result<> step(World& world, const Edits& edits, ScratchPool& scratch);

 private:
  /// A kinematic body on its way to where its Transform was set.
  struct Drive {
    Slot slot;
    Pose target;
  };

  // simulation.cpp
  Result<> walk_characters(World& world, float seconds, ScratchPool& scratch);
  Result<> make_room_for_contacts(const World& world);
  Result<> advance(const World& world, float seconds, ScratchPool& scratch);

  // simulation_edits.cpp
  void apply(const Edits& edits, float seconds);
  void edit_in_place(Slot slot, const BodyRecord& wanted, float seconds);
  void disturb(Slot slot);
  void teleport(Slot slot, const Pose& pose);
  void drive(Slot slot, Pose target, float seconds);
  void finish_drives();
  void add_bodies(std::span<const Slot> slots);

  // simulation_results.cpp
  Result<> write_results(World& world);
  [[nodiscard]] Pose simulated_pose(Slot slot) const;
  void park(World& world, Slot slot, const Pose& pose);
  void write_pose(World& world, Slot slot, const Affine& frame);
  void write_followers(World& world, std::vector<Slot> followers);

  // simulation_state.cpp
  [[nodiscard]] std::vector<std::byte> save_jolt() const;
  [[nodiscard]] bool rebuild(Capacity capacity, std::span<const std::byte> jolt);
  void grow(Capacity capacity);

  BodyTable table_;
  Touches touches_;
  Triggers triggers_;
  std::unique_ptr<Space> space_;
  std::map<Slot, Walker> walkers_;
  PairBudget budget_;
  bool at_rest_ = false;

  // Of the step in progress.
  SlotSet awake_;  ///< Simulated bodies, and characters.
  SlotSet moved_;  ///< Those, and the ones that were made or edited.
  std::vector<JPH::AABox> disturbed_;
  std::vector<Drive> drives_;
};

/// Stores a component, unless that would dirty a page for nothing.
template <class T>
void write_back(World& world, Entity entity, T& recorded, const T& value) {
  if (value != recorded) {
    *world.edit<T>(entity) = recorded = value;
  }
}

}  // namespace orrery::physics
