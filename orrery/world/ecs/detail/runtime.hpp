#pragma once

#include <orrery/world/ecs/deferred.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {

class Scheduler;

/// What a world keeps beside its state. A fork makes its own, when it first needs one.
struct World::Runtime {
  struct BoundSystem {
    Deferred deferred;
    std::unique_ptr<SystemInstance> instance;
    std::unique_ptr<Error> failure;
    std::string_view name;
  };

  struct BoundSubsystem {
    const void* key;
    std::unique_ptr<Subsystem> subsystem;
    bool current = false;  ///< False from a restore until its next use.
  };

  /// A hook that is running, so that it is not run again from within itself.
  struct Removal {
    Entity entity;
    const Type* type;

    bool operator==(const Removal&) const = default;
  };

  /// Makes the systems that this world has use for. Archetypes only come in a tick, and never go.
  void wake_systems(World& world);
  Result<> run_wave(const Wave& wave, Scheduler* scheduler);
  /// Of the first system of the wave that has failed. The others' are dropped.
  Failure take_failure(const Wave& wave);

  /// As in Schema::systems, with null for one that has had no subject.
  std::vector<std::unique_ptr<BoundSystem>> systems;
  std::uint64_t woken_for = 0;  ///< Storage::order_stamp.
  /// For each stage, a bit for each of its first 64 waves: whether none of its systems is awake.
  std::array<std::uint64_t, stage_count> idle_waves{};
  std::vector<BoundSubsystem> subsystems;
  std::vector<Removal> removals;
  std::optional<Error> reported;
};

}  // namespace orrery
