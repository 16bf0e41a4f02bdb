#pragma once

#include <orrery/world/ecs/deferred.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {

/// What a world keeps beside its state. A fork makes its own, when it first needs one.
struct World::Runtime {
  struct BoundSystem {
    Deferred deferred;
    std::unique_ptr<SystemInstance> instance;
    Result<> outcome;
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

  std::vector<BoundSystem> systems;  ///< As in Schema::systems.
  std::vector<BoundSubsystem> subsystems;
  std::vector<Removal> removals;
  std::optional<Error> reported;
};

}  // namespace orrery
