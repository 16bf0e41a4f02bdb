#pragma once

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/world/ecs/system.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

struct Position {
  std::int32_t value = 0;
};

struct Velocity {
  std::int32_t value = 1;
};

/// Owns memory, and needs a Position.
struct Label {
  SharedString text;
};

struct Frozen {};

struct Burning {
  static constexpr bool sparse = true;
  SharedString cause;
};

struct Selected {
  static constexpr bool sparse = true;
};

struct Score {
  std::int32_t value = 0;
};

struct Ping {
  std::int32_t value = 0;
};

void describe(Describer<Position>& type);
void describe(Describer<Velocity>& type);
void describe(Describer<Label>& type);
void describe(Describer<Frozen>& type);
void describe(Describer<Burning>& type);
void describe(Describer<Selected>& type);
void describe(Describer<Score>& type);
void describe(Describer<Ping>& type);

/// The types above, not yet finished, so that a test can add systems.
std::shared_ptr<Schema> test_schema();

std::unique_ptr<World> make_world(const std::shared_ptr<Schema>& schema = test_schema(),
                                  unsigned threads = 1);

std::vector<Entity> spawn_numbered(World& world, int count);

}  // namespace orrery::test
