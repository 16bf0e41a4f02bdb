// The rows that are measured against EnTT. Both sides do the same work through their usual API, on
// a world that is made for each round, outside the timing.

#include <bench/ecs_fixture.hpp>

#include <entt/entity/registry.hpp>

namespace orrery::bench {
namespace {

/// EnTT's default handle has 20 bits of index, which is enough for a million.
struct PeerCrowd {
  explicit PeerCrowd(std::size_t count) : entities(count) { fill(); }

  void fill() {
    registry.create(entities.begin(), entities.end());
    registry.insert(entities.begin(), entities.end(), Position());
    registry.insert(entities.begin(), entities.end(), Velocity());
  }

  entt::registry registry;
  std::vector<entt::entity> entities;
};

template <class Ours, class Theirs>
Pair race(std::size_t starting_count, Ours ours, Theirs theirs) {
  return medians(
      rounds,
      [&] {
        Crowd crowd(starting_count);
        return time_seconds([&] { ours(crowd); });
      },
      [&] {
        PeerCrowd crowd(starting_count);
        return time_seconds([&] { theirs(crowd); });
      });
}

template <class Component>
Pair add_and_remove(std::size_t count) {
  return race(
      count,
      [](Crowd& crowd) {
        for (const Entity entity : crowd.entities) {
          crowd.world.add(entity, Component());
        }
        for (const Entity entity : crowd.entities) {
          crowd.world.remove<Component>(entity);
        }
      },
      [](PeerCrowd& crowd) {
        for (const entt::entity entity : crowd.entities) {
          crowd.registry.emplace<Component>(entity);
        }
        for (const entt::entity entity : crowd.entities) {
          crowd.registry.remove<Component>(entity);
        }
      });
}

}  // namespace

Pair spawn_singly(std::size_t count) {
  return race(
      0,
      [&](Crowd& crowd) {
        for (std::size_t i = 0; i < count; ++i) {
          crowd.world.spawn(Position(), Velocity());
        }
      },
      [&](PeerCrowd& crowd) {
        for (std::size_t i = 0; i < count; ++i) {
          const entt::entity entity = crowd.registry.create();
          crowd.registry.emplace<Position>(entity);
          crowd.registry.emplace<Velocity>(entity);
        }
      });
}

Pair spawn_in_bulk(std::size_t count) {
  std::vector<Entity> ours(count);
  std::vector<entt::entity> theirs(count);
  return race(
      0, [&](Crowd& crowd) { crowd.world.spawn_many(ours, Position(), Velocity()); },
      [&](PeerCrowd& crowd) {
        crowd.entities.swap(theirs);
        crowd.fill();
        crowd.entities.swap(theirs);
      });
}

Pair random_get(std::size_t count) {
  const std::vector<std::uint32_t> order = shuffled(count);
  const auto sum_over = [&](auto& entities, auto get) {
    std::remove_reference_t<decltype(entities)> mixed(count);
    std::ranges::transform(order, mixed.begin(),
                           [&](std::uint32_t index) { return entities[index]; });
    return time_seconds([&] {
      float sum = 0;
      for (const auto entity : mixed) {
        sum += get(entity).value.x;
      }
      keep(sum);
    });
  };
  return medians(
      rounds,
      [&] {
        Crowd crowd(count);
        return sum_over(crowd.entities,
                        [&](Entity entity) { return *crowd.world.get<Velocity>(entity); });
      },
      [&] {
        PeerCrowd crowd(count);
        return sum_over(crowd.entities,
                        [&](entt::entity entity) { return crowd.registry.get<Velocity>(entity); });
      });
}

Pair add_and_remove_sparse(std::size_t count) {
  return add_and_remove<SparseBoost>(count);
}

Pair add_and_remove_archetype(std::size_t count) {
  return add_and_remove<Boost>(count);
}

Pair destroy(std::size_t count) {
  return race(
      count,
      [](Crowd& crowd) {
        for (const Entity entity : crowd.entities) {
          crowd.world.despawn(entity);
        }
      },
      [](PeerCrowd& crowd) {
        for (const entt::entity entity : crowd.entities) {
          crowd.registry.destroy(entity);
        }
      });
}

}  // namespace orrery::bench
