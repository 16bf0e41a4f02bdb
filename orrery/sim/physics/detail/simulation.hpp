#pragma once

#include <orrery/sim/physics/detail/edits.hpp>
#include <orrery/sim/physics/detail/joints.hpp>
#include <orrery/sim/physics/detail/pair_budget.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/sim/physics/detail/triggers.hpp>
#include <orrery/sim/physics/detail/vehicles.hpp>
#include <orrery/sim/physics/detail/walker.hpp>

// What keeps a simulation that was made from a SavedState equal to the one that saved it:
//
// - A Jolt body's id and settings follow from its record. To change a setting, the body is made
//   again under the next sequence number, since Jolt saves neither settings nor the flag that would
//   make it distrust its cached contacts.
// - Edits are found by comparing components with records, so it does not matter when they were
//   made.
// - Jolt lists awake bodies, contacts and the hits of a query in an order that depends on threads
//   and on history. Each such list is sorted, or used in a way in which order cannot matter.
// - Jolt never runs out of room, so its capacity is not state.

namespace orrery::physics {

struct Workshop;

/// The physics of one world.
class Simulation {
 public:
  /// With no bodies. The workshop must outlast it.
  explicit Simulation(Workshop& workshop);

  [[nodiscard]] SavedState save() const;
  [[nodiscard]] SavedTerrains save_terrains() const;
  /// Keeps the Jolt bodies that the state has too. If the state is damaged or of another format,
  /// this is left with no bodies, and its next step makes them from the components.
  void restore(const SavedState& state, const SavedTerrains& terrains, const Services& services);

  [[nodiscard]] const BodyTable& table() const { return table_; }
  [[nodiscard]] const Space& space() const { return *space_; }
  [[nodiscard]] const Joints& joints() const { return joints_; }
  [[nodiscard]] const Vehicles& vehicles() const { return vehicles_; }

  /// Returns false if all was at rest, so that its state is as before. After an error it is of no
  /// further use.
  Result<bool> step(World& world, const Edits& edits);
  /// After a step that returned true.
  void place_wheels(World& world) const { vehicles_.place_wheels(world, awake_); }

 private:
  /// A kinematic body on its way to where its Transform was set.
  struct Drive {
    Slot slot;
    Pose target;
  };

  // simulation.cpp
  Result<> make_room_for_bodies(const World& world, const Edits& edits);
  Result<> walk_characters(World& world, float seconds);
  Result<> make_room_for_contacts(const World& world);
  Result<> advance(const World& world, float seconds);

  // simulation_edits.cpp
  Result<> apply(World& world, const Edits& edits, float seconds);
  void edit_in_place(Slot slot, const BodyRecord& wanted, float seconds);
  void replace_bodies(std::span<const Slot> leaving, std::vector<NewBody> arriving);
  void change_postures(World& world);
  void put_to_sleep(World& world, Slot slot);
  void disturb(Slot slot);
  void wake_disturbed();
  void teleport(Slot slot, const Pose& pose);
  void drive(Slot slot, Pose target, float seconds);
  void finish_drives();
  void note_force(Slot slot);

  // simulation_results.cpp
  Result<> write_results(World& world);
  void write_plain_bodies(const Chunk& chunk, std::span<std::uint8_t> written);
  Result<> write_result(World& world, Slot slot, std::vector<Slot>& followers);
  [[nodiscard]] Pose simulated_pose(Slot slot) const;
  void park(World& world, Slot slot, const Pose& pose);
  void write_pose(World& world, Slot slot, const Affine& frame);
  void write_followers(World& world, std::vector<Slot> followers);

  // simulation_state.cpp
  [[nodiscard]] std::vector<std::byte> save_jolt() const;
  [[nodiscard]] bool match_bodies(std::span<const BodyRecord> records,
                                  const SavedTerrains& terrains, const Services& services);
  [[nodiscard]] bool restore_jolt(std::span<const std::byte> jolt,
                                  std::span<const JointRecord> joints,
                                  std::span<const VehicleRecord> vehicles);
  void start_afresh(Capacity capacity);
  void grow(Capacity capacity);

  Workshop& workshop_;
  BodyTable table_;
  Touches touches_;
  Triggers triggers_;
  std::unique_ptr<Space> space_;
  std::map<Slot, Walker> walkers_;
  Joints joints_;
  Vehicles vehicles_;
  std::set<Slot> forced_;  ///< Those with a constant force or torque.
  PairBudget budget_;
  bool at_rest_ = false;

  // Of the step in progress.
  SlotSet awake_;  ///< Simulated bodies, and characters.
  SlotSet moved_;  ///< For triggers: those, and the ones that were made or edited.
  std::vector<JPH::AABox> disturbed_;
  std::vector<Drive> drives_;
};

/// Whether the Jolt body that was made for one of these will do for the other.
bool same_settings(const BodyRecord& a, const BodyRecord& b);

}  // namespace orrery::physics
