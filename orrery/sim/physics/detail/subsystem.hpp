#pragma once

#include <orrery/sim/physics/detail/body_watch.hpp>
#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery::physics {

class Probe;
class Simulation;
struct Workshop;

/// Ties a Simulation to a world's snapshots, and has one only while the world has bodies.
class PhysicsSubsystem final : public Subsystem {
 public:
  PhysicsSubsystem();
  ~PhysicsSubsystem() override;

  static PhysicsSubsystem& of(World& world);

  Result<> step(World& world);
  /// The bodies as their components are now. It changes no state, and is good until the world is
  /// next written.
  Result<const Probe*> probe(World& world);
  /// Good only for Probe::record_of and Probe::shape_for, and cheaper.
  [[nodiscard]] Probe unrefreshed_probe(const World& world) const;
  [[nodiscard]] ShapeLibrary& shapes() const;
  /// Null while the last step had no bodies.
  [[nodiscard]] const Simulation* simulation() const { return simulation_.get(); }

  void save(World& world) override;
  void restore(World& world) override;

 private:
  void catch_up(const World& world);
  Result<> simulate(World& world);

  std::shared_ptr<Workshop> workshop_;
  std::optional<PlacedEntities> placed_;
  BodyWatch watch_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Probe> probe_;
  std::optional<SavedState> saved_;  ///< Kept for as long as the simulation is at rest.
  SavedTerrains saved_terrains_;     ///< Likewise.
  bool behind_ = true;               ///< The simulation has yet to follow a restore.
};

/// Gives the registry the Workshop that its worlds share.
void add_workshop(Registry& registry);

}  // namespace orrery::physics
