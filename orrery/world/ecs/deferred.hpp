#pragma once

#include <orrery/world/ecs/world.hpp>

#include <functional>

namespace orrery {

/// Changes to a world's structure that wait for the end of the stage. They are applied in the
/// schedule's order, and then in the order they were asked for. A change to an entity that is gone
/// by then is skipped.
class Deferred {
 public:
  using Change = std::move_only_function<void(World&)>;

  template <class... Components>
  void spawn(Components... components) {
    run([... kept = std::move(components)](World& world) mutable {
      world.spawn(std::move(kept)...);
    });
  }

  void despawn(Entity entity) {
    run([entity](World& world) { world.despawn(entity); });
  }

  template <class T>
  void add(Entity entity, T component = {}) {
    run([entity, kept = std::move(component)](World& world) mutable {
      if (world.alive(entity)) {
        world.add(entity, std::move(kept));
      }
    });
  }

  template <class T>
  void remove(Entity entity) {
    run([entity](World& world) { world.remove<T>(entity); });
  }

  void run(Change change) { changes_.push_back(std::move(change)); }

  /// Moves the other's changes behind these.
  void take(Deferred& other);
  void apply(World& world);

 private:
  std::vector<Change> changes_;
};

}  // namespace orrery
