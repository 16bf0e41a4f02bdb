#include <tests/world/ecs/fixture.hpp>

namespace orrery::test {
namespace {

using Entities = std::vector<Entity>;

static_assert(Unaliased<Position, const Velocity, Changed<Position>>);
static_assert(Unaliased<const Position, const Position>);
static_assert(!Unaliased<Position, const Position>);
static_assert(!Unaliased<const Position, Optional<Position>>);
static_assert(!std::is_constructible_v<Query<Position>, const Snapshot&>);

TEST(Query, FiltersByTagsAndSparseComponents) {
  const auto world = make_world();
  const Entity plain = world->spawn(Position{});
  const Entity frozen = world->spawn(Position{}, Frozen{});
  const Entity burning = world->spawn(Position{}, Burning{"oil"});
  world->spawn(Burning{"no position"});
  EXPECT_EQ((Query<const Position, With<Frozen>>(*world).entities()), Entities{frozen});
  EXPECT_EQ((Query<const Position, Without<Frozen>>(*world).entities()),
            (Entities{plain, burning}));
  EXPECT_EQ((Query<const Position, const Burning>(*world).entities()), Entities{burning});
  EXPECT_EQ((Query<const Position, Without<Burning>, Without<Frozen>>(*world).entities()),
            Entities{plain});
}

TEST(Query, PassesOptionalTermsAsPointers) {
  const auto world = make_world();
  const Entity still = world->spawn(Position{1});
  const Entity moving = world->spawn(Position{1}, Velocity{5}, Burning{"abc"});
  Query<Position, Optional<const Velocity>>(*world).each(
      [](Position& position, const Velocity* velocity) {
        position.value += velocity != nullptr ? velocity->value : 100;
      });
  Query<Position, Optional<const Burning>>(*world).each(
      [](Entity, Position& position, const Burning* fire) {
        position.value *= fire != nullptr ? -1 : 1;
      });
  EXPECT_EQ(world->get<Position>(still)->value, 101);
  EXPECT_EQ(world->get<Position>(moving)->value, -6);
}

TEST(Query, AKeptQueryFollowsNewArchetypesAndRestores) {
  const auto world = make_world();
  const Query<Position> query(*world);
  const Snapshot empty = world->snapshot();
  world->spawn(Position{}, Frozen{});
  EXPECT_EQ(query.count(), 1U);
  world->restore(empty);
  const Entity other = world->spawn(Velocity{}, Frozen{});
  EXPECT_EQ(query.count(), 0U);
  EXPECT_EQ(query.edit<Position>(other), nullptr);
}

TEST(Query, AliasedWritesAreRefusedAtRunTimeToo) {
  const auto world = make_world();
  const Type* type = &type_of<Position>();
  EXPECT_TRUE(fails(QueryBase::make(*world, {{.type = type, .writes = true}, {.type = type}}),
                    "aliased_access", {"Position"}));
}

TEST(Query, ParallelIterationDefersInTheOrderOfEntities) {
  std::vector<std::uint64_t> hashes;
  for (const auto& [threads, grain] : {std::pair(1U, 1'000'000U), {2U, 1U}, {4U, 2048U}}) {
    const auto world = make_world(test_schema(), threads);
    for (const Entity entity : spawn_numbered(*world, 9000)) {
      world->add(entity, Burning{});
    }
    const Snapshot shared = world->snapshot();
    Deferred deferred;
    const auto visit = [](Deferred& own, Entity entity, Position& position, auto&) {
      if (++position.value % 700 == 0) {
        own.despawn(entity);
        own.spawn(Velocity{position.value});
      }
    };
    Query<Position, const Velocity>(*world).parallel_each(grain, deferred, visit);
    Query<Position, Burning>(*world).parallel_each(grain, deferred, visit);
    deferred.apply(*world);
    EXPECT_EQ(world->get<Position>({8000, 1})->value, 8002);
    EXPECT_EQ(shared.get<Position>({8000, 1})->value, 8000);
    EXPECT_EQ(Query<Without<Position>>(*world).count(), 24U);
    hashes.push_back(world->hash());
  }
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

std::shared_ptr<Schema> schema_that_counts_changes() {
  auto schema = test_schema();
  schema->add_system("count", Stage::rules,
                     [](Query<Position, Changed<Position>>& changed, Write<Score> score) {
                       score->value = 0;
                       changed.each([&](Position&) { ++score->value; });
                     });
  return schema;
}

int changes_in_next_tick(World& world) {
  must(world.step());
  return world.resource<Score>().value;
}

TEST(Query, ChangedSeesEachWriteOnceAndNotItsOwn) {
  const auto world = make_world(schema_that_counts_changes());
  const Entities entities = spawn_numbered(*world, 2100);
  EXPECT_EQ(changes_in_next_tick(*world), 2100);
  EXPECT_EQ(changes_in_next_tick(*world), 0);
  world->edit<Position>(entities.back());
  world->edit<Velocity>(entities.front());
  EXPECT_EQ(changes_in_next_tick(*world), 2100 - 2048);
  world->hash();
  const Snapshot quiet = world->snapshot();
  EXPECT_EQ(changes_in_next_tick(*world), 0);
}

TEST(Query, WhatChangedSeesIsRestoredWithTheWorld) {
  const auto world = make_world(schema_that_counts_changes());
  const Entities entities = spawn_numbered(*world, 2100);
  must(world->step());
  const Snapshot quiet = world->snapshot();
  world->edit<Position>(entities.front());
  const Snapshot edited = world->snapshot();
  EXPECT_EQ(changes_in_next_tick(*world), 1024);
  world->restore(quiet);
  EXPECT_EQ(changes_in_next_tick(*world), 0);
  World fork(edited);
  EXPECT_EQ(changes_in_next_tick(fork), 1024);
}

TEST(Query, AStampIsNeverReusedAfterARewind) {
  const auto world = make_world();
  const Entity entity = world->spawn(Position{});
  const auto stamp = [&] {
    std::uint64_t found = 0;
    Query<const Position>(*world).each_chunk(
        [&](const Chunk& chunk) { found = chunk.stamp<Position>(); });
    return found;
  };
  const Snapshot start = world->snapshot();
  const std::uint64_t at_start = stamp();
  world->edit<Position>(entity)->value = 1;
  const std::uint64_t first_future = stamp();
  world->restore(start);
  EXPECT_EQ(stamp(), at_start);
  world->edit<Position>(entity)->value = 2;
  EXPECT_NE(stamp(), first_future);
  EXPECT_NE(stamp(), at_start);
}

}  // namespace
}  // namespace orrery::test
