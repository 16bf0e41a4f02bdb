#include <orrery/world/ecs/identity.hpp>
#include <tests/world/ecs/fixture.hpp>

namespace orrery::test {
namespace {

TEST(World, AStaleHandleStaysStale) {
  const auto world = make_world();
  const Entity first = world->spawn(Position{1}, Burning{"oil"});
  world->despawn(first);
  const Entity second = world->spawn(Position{2}, Selected{});
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(world->get<Position>(first), nullptr);
  EXPECT_FALSE(world->has<Burning>(second));
  world->despawn(first);
  world->remove<Selected>(first);
  EXPECT_TRUE(world->has<Selected>(second));
  EXPECT_FALSE(world->alive(Entity()));
}

TEST(World, ASlotRetiresRatherThanRepeatAHandle) {
  const auto world = make_world();
  for (int i = 0; i < UINT16_MAX; ++i) {
    world->despawn(world->spawn());
  }
  EXPECT_EQ(world->spawn(), (Entity{1, 1}));
}

TEST(World, AComponentBringsThoseItNeeds) {
  const auto world = make_world();
  EXPECT_EQ(world->get<Position>(world->spawn(Label{"a"}))->value, 0);
  EXPECT_EQ(world->get<Position>(world->spawn(Label{"b"}, Position{4}))->value, 4);
  const Entity bare = world->spawn();
  world->add(bare, Label{"c"});
  EXPECT_TRUE(world->has<Position>(bare));
}

TEST(World, SpawningInBulkIsTheSameAsOneByOne) {
  const auto singly = make_world();
  const auto bulk = make_world();
  for (World* world : {singly.get(), bulk.get()}) {
    const std::vector<Entity> earlier = spawn_numbered(*world, 3506);
    world->despawn_many(std::span(earlier).subspan(3, 3500));
  }
  std::vector<Entity> entities(5000);
  bulk->spawn_many(entities, Label{"many"}, Frozen{}, Burning{"oil"});
  for (const Entity entity : entities) {
    ASSERT_EQ(singly->spawn(Label{"many"}, Frozen{}, Burning{"oil"}), entity);
  }
  EXPECT_EQ(singly->hash(), bulk->hash());
  EXPECT_EQ(bulk->entity_count(), 5006U);
}

TEST(World, ASnapshotSharesEveryPageThatWasNotWritten) {
  const auto world = make_world();
  const std::vector<Entity> entities = spawn_numbered(*world, 3000);
  const Snapshot before = world->snapshot();
  world->edit<Position>(entities[0])->value = -1;
  EXPECT_EQ(before.get<Position>(entities[0])->value, 0);
  EXPECT_NE(before.get<Position>(entities[1]), world->get<Position>(entities[1]));
  EXPECT_EQ(before.get<Position>(entities[2000]), world->get<Position>(entities[2000]));
  EXPECT_EQ(before.get<Velocity>(entities[0]), world->get<Velocity>(entities[0]));
}

TEST(World, TheHashFollowsEveryKindOfState) {
  const auto world = make_world();
  const Entity entity = world->spawn(Position{});
  std::vector<std::uint64_t> hashes = {world->hash()};
  const auto expect_new_hash = [&] {
    EXPECT_FALSE(std::ranges::contains(hashes, world->hash())) << hashes.size();
    hashes.push_back(world->hash());
  };
  world->edit<Position>(entity)->value = 1;
  expect_new_hash();
  world->add<Frozen>(entity);
  expect_new_hash();
  world->add<Selected>(entity);
  expect_new_hash();
  world->edit_resource<Score>().value = 1;
  expect_new_hash();
  world->send(Ping{});
  expect_new_hash();
  world->edit_resource<RandomStreams>().stream("loot").next();
  expect_new_hash();
  world->despawn(world->spawn());
  expect_new_hash();
}

TEST(World, TheHashIgnoresHistoryAndUnusedTypes) {
  const auto direct = make_world();
  direct->spawn(Position{1}, Velocity{2});
  direct->spawn(Position{3});

  const auto fewer_types = std::make_shared<Schema>();
  fewer_types->add_component<Frozen>();
  fewer_types->add_component<Velocity>();
  fewer_types->add_component<Position>();
  const auto roundabout = make_world(fewer_types);
  const Entity first = roundabout->spawn(Frozen{}, Velocity{2});
  roundabout->spawn(Position{3});
  roundabout->add(first, Position{1});
  roundabout->remove<Frozen>(first);
  EXPECT_EQ(direct->hash(), roundabout->hash());
}

TEST(World, ARemoveHookSeesItsEntityWholeAndMayDespawnIt) {
  const auto schema = std::make_shared<Schema>();
  std::vector<int> seen;
  schema->add_component<Velocity>();
  schema->add_component<Position>().on_remove([&](World& world, Entity entity) {
    seen.push_back(world.get<Position>(entity)->value);
    world.despawn(entity);
  });
  const auto world = make_world(schema);
  const std::vector<Entity> entities = spawn_numbered(*world, 3);
  world->despawn(entities[2]);
  world->remove<Position>(entities[1]);
  world->remove<Velocity>(entities[0]);
  EXPECT_EQ(seen, (std::vector{2, 1}));
  EXPECT_EQ(world->entities(), std::vector{entities[0]});
}

class Counter final : public Subsystem {
 public:
  void save(World& world) override { world.edit_resource<Score>().value = count; }
  void restore(World& world) override { count = world.resource<Score>().value; }

  std::int32_t count = 0;
};

TEST(World, ASubsystemTakesPartInSnapshotsAndForks) {
  const auto world = make_world();
  world->subsystem<Counter>().count = 5;
  const Snapshot five = world->snapshot();
  world->subsystem<Counter>().count = 6;
  EXPECT_NE(world->hash(), five.hash());
  EXPECT_EQ(World(five).subsystem<Counter>().count, 5);
  world->restore(five);
  EXPECT_EQ(world->hash(), five.hash());
  EXPECT_EQ(world->subsystem<Counter>().count, 5);
}

TEST(World, FindsAnEntityByHandleIdOrUniqueName) {
  const auto world = make_world();
  const Entity crate = world->spawn(Identity{"c1", "Crate"});
  world->spawn(Identity{"t1", "Twin"});
  const Entity twin = world->spawn(Identity{"t2", "Twin"});
  for (const Value& reference : {Value(crate), Value("0v1"), Value("c1"), Value("Crate")}) {
    EXPECT_EQ(must(find_entity(*world, reference)), crate);
  }
  EXPECT_TRUE(fails(find_entity(*world, "Twin"), "ambiguous_name", {"1v1", "2v1"}));
  EXPECT_TRUE(fails(find_entity(*world, "Crat"), "unknown_entity", {"Did you mean 'Crate'?"}));
  world->despawn(twin);
  EXPECT_TRUE(fails(find_entity(*world, twin), "stale_entity", {"2v1"}));
}

}  // namespace
}  // namespace orrery::test
