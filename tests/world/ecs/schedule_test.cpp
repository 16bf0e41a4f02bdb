#include <tests/world/ecs/fixture.hpp>

#include <latch>

namespace orrery::test {
namespace {

void move(Query<Position, const Velocity>& movers) {
  movers.each(
      [](Position& position, const Velocity& velocity) { position.value += velocity.value; });
}

void look(Query<const Position>& /*all*/) {}

TEST(Schedule, RunsStagesAndOrdersAsDeclared) {
  const auto schema = test_schema();
  std::string order;
  const auto note = [&](char letter) { return [&order, letter](World&) { order += letter; }; };
  schema->add_system("a", Stage::rules, note('a')).after("c");
  schema->add_system("b", Stage::rules, note('b')).before("c");
  schema->add_system("c", Stage::rules, note('c'));
  schema->add_system("input", Stage::input, note('i'));
  schema->add_system("start", Stage::startup, note('<'));
  schema->add_system("end", Stage::shutdown, note('>'));
  const auto world = make_world(schema);
  must(world->step());
  must(world->step());
  must(world->shut_down());
  EXPECT_EQ(order, "<ibcaibca>");
  EXPECT_EQ(world->tick(), 2U);
}

TEST(Schedule, SystemsThatDoNotConflictRunAtOnce) {
  const auto schema = test_schema();
  std::latch together(2);
  const auto bump = [&](const auto& query) {
    together.arrive_and_wait();
    query.each([](Position& position) { ++position.value; });
  };
  schema->add_system("frozen", Stage::rules,
                     [&](Query<Position, With<Frozen>>& query) { bump(query); });
  schema->add_system("thawed", Stage::rules,
                     [&](Query<Position, Without<Frozen>>& query) { bump(query); });
  const auto world = make_world(schema, 2);
  const Entity frozen = world->spawn(Position{}, Frozen{});
  const Entity thawed = world->spawn(Position{});
  must(world->step());
  EXPECT_EQ(world->get<Position>(frozen)->value + world->get<Position>(thawed)->value, 2);
}

TEST(Schedule, AnAmbiguousOrderNamesBothSystems) {
  const auto schema = test_schema();
  schema->add_system("move", Stage::rules, move);
  schema->add_system("look", Stage::rules, look);
  EXPECT_TRUE(
      fails(schema->finish(), "ambiguous_order", {"'look'", "'move'", "Position", ".after("}));
}

TEST(Schedule, ACycleNamesItsSystems) {
  const auto schema = test_schema();
  schema->add_system("a", Stage::rules, look).after("b");
  schema->add_system("b", Stage::rules, look).after("c");
  schema->add_system("c", Stage::rules, look).after("a");
  EXPECT_TRUE(fails(schema->finish(), "system_cycle", {"'a' after 'b' after 'c' after 'a'"}));
}

TEST(Schedule, OtherMistakesAreNamedToo) {
  const auto finish_with = [](auto add) {
    const auto schema = test_schema();
    schema->add_system("move", Stage::rules, move);
    add(*schema);
    return schema->finish();
  };
  EXPECT_TRUE(
      fails(finish_with([](Schema& s) { s.add_system("x", Stage::input, look).after("move"); }),
            "system_cycle", {"stage"}));
  EXPECT_TRUE(
      fails(finish_with([](Schema& s) { s.add_system("x", Stage::rules, look).after("mvoe"); }),
            "unknown_system", {"'move'"}));
  EXPECT_TRUE(fails(finish_with([](Schema& s) { s.add_system("move", Stage::input, look); }),
                    "duplicate_name", {"move"}));
  EXPECT_TRUE(fails(finish_with([](Schema& s) {
                      s.add_system("x", Stage::input,
                                   [](Query<Position>&, Query<const Position>&) {});
                    }),
                    "aliased_access", {"'x'", "Position"}));
  const auto bare = std::make_shared<Schema>();
  bare->add_system("look", Stage::rules, look);
  EXPECT_TRUE(fails(bare->finish(), "unregistered_type", {"'look'", "Position"}));
}

TEST(Schedule, DeferredChangesLandAtTheEndOfTheStage) {
  const auto schema = test_schema();
  std::vector<std::size_t> counts;
  const auto count = [&](Query<const Position>& all) { counts.push_back(all.count()); };
  schema->add_system("spawn", Stage::rules, [](Deferred& deferred) { deferred.spawn(Position{}); });
  schema->add_system("same stage", Stage::rules, count).after("spawn");
  schema->add_system("next stage", Stage::animation, count);
  must(make_world(schema)->step());
  EXPECT_EQ(counts, (std::vector<std::size_t>{0, 1}));
}

TEST(Schedule, ASystemWaitsForWhatItIsOnlyFor) {
  const auto schema = test_schema();
  int runs = 0;
  schema->add_system("count", Stage::rules, [&](World&) { ++runs; }).only_for<Velocity, Frozen>();
  const auto world = make_world(schema);
  const Entity entity = world->spawn(Position{});
  must(world->step());
  EXPECT_EQ(runs, 0);
  world->add(entity, Frozen{});
  must(world->step());
  EXPECT_EQ(runs, 1);

  const auto other = make_world(schema);
  must(other->step());
  other->restore(world->snapshot());
  must(other->step());
  EXPECT_EQ(runs, 2);
}

TEST(Schedule, EventsThatASnapshotHoldsReachAWorldThatHasHadNone) {
  const auto schema = test_schema();
  std::string seen;
  schema->add_system("read", Stage::events, [&](EventReader<Ping> pings) {
    for (const Ping& ping : pings) {
      seen += format_text("{} ", ping.value);
    }
  });
  const auto sender = make_world(schema);
  sender->send(Ping{5});
  const auto quiet = make_world(schema);
  must(quiet->step());
  EXPECT_FALSE(quiet->may_have_events());
  quiet->restore(sender->snapshot());
  for (int i = 0; i < 3; ++i) {
    must(quiet->step());
  }
  EXPECT_EQ(seen, "5 ");
  EXPECT_FALSE(quiet->may_have_events());
}

TEST(Schedule, EachReaderSeesEachEventOnce) {
  const auto schema = test_schema();
  std::string early;
  std::string late;
  const auto record = [](std::string& log) {
    return [&log](EventReader<Ping> pings, Read<Clock> clock) {
      for (const Ping& ping : pings) {
        log += format_text("{}@{} ", ping.value, clock->tick);
      }
    };
  };
  schema->add_system("send", Stage::physics, [](EventWriter<Ping> pings, Read<Clock> clock) {
    if (clock->tick < 2) {
      pings.send({static_cast<std::int32_t>(clock->tick) + 7});
    }
  });
  schema->add_system("early", Stage::scripts, record(early));
  schema->add_system("late", Stage::events, record(late));
  const auto world = make_world(schema);
  for (int i = 0; i < 5; ++i) {
    must(world->step());
  }
  EXPECT_EQ(late, "7@0 8@1 ");
  EXPECT_EQ(early, "7@1 8@2 ");
}

TEST(Schedule, AFailingSystemStopsTheTickAndARestoreDropsWhatItDeferred) {
  const auto schema = test_schema();
  schema->add_system("risky", Stage::rules, [](Deferred& deferred, Read<Score> score) -> Result<> {
    deferred.spawn(Position{});
    return score->value == 0 ? Result<>() : fail("broken", "no").hint("Mend it.");
  });
  const auto world = make_world(schema);
  const Snapshot start = world->snapshot();
  world->edit_resource<Score>().value = 1;
  EXPECT_TRUE(fails(world->step(), "broken"));
  world->restore(start);
  must(world->step());
  EXPECT_EQ(world->entity_count(), 1U);
}

}  // namespace
}  // namespace orrery::test
