#pragma once

#include <bench/bench.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::bench {

struct Position {
  Vec3 value;
};

struct Velocity {
  Vec3 value{1, 2, 3};
};

/// The component that comes and goes, in both kinds of storage.
struct Boost {
  Vec3 value;
};

struct SparseBoost {
  static constexpr bool sparse = true;
  Vec3 value;
};

static_assert(sizeof(Position) == 12 && sizeof(Velocity) == 12);

void describe(Describer<Position>& type);
void describe(Describer<Velocity>& type);
void describe(Describer<Boost>& type);
void describe(Describer<SparseBoost>& type);

/// A world of entities that each have a Position and a Velocity.
struct Crowd {
  explicit Crowd(std::size_t count, unsigned threads = 1);

  World world;
  std::vector<Entity> entities;
};

/// The numbers below `count`, in an order that is random and always the same.
std::vector<std::uint32_t> shuffled(std::size_t count);

/// Seconds for all `count` entities, or bytes for memory.
using Measure = Pair (*)(std::size_t count);

// ecs_peer.cpp, against EnTT.
Pair spawn_singly(std::size_t count);
Pair spawn_in_bulk(std::size_t count);
Pair random_get(std::size_t count);
Pair add_and_remove_sparse(std::size_t count);
Pair add_and_remove_archetype(std::size_t count);
Pair destroy(std::size_t count);

inline constexpr int rounds = 15;

}  // namespace orrery::bench
