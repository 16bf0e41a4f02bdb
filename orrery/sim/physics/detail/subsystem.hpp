#pragma once

#include <orrery/sim/physics/detail/edit_finder.hpp>
#include <orrery/sim/physics/detail/saved_state.hpp>

namespace orrery::physics {

class ScratchPool;
class Simulation;

/// Ties a Simulation to a world's snapshots, and has one only while the world has bodies.
class PhysicsSubsystem final : public Subsystem {
 public:
  PhysicsSubsystem();
  ~PhysicsSubsystem() override;

  Result<> step(World& world, ScratchPool& scratch);
  void save(World& world) override;
  void restore(World& world) override;

 private:
  std::optional<EditFinder> finder_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<SavedState> saved_;  ///< Kept for as long as the simulation is at rest.
};

}  // namespace orrery::physics
