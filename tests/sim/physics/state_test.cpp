#include <orrery/base/core/hash.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/detail/saved_state.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/module.hpp>
#include <tests/sim/physics/busy_scene.hpp>

#include <map>
#include <ranges>
#include <set>
#include <thread>

namespace orrery::test {
namespace {

using physics::SavedState;

/// One uninterrupted run of the busy scene.
struct Reference {
  std::vector<std::uint64_t> hashes;  ///< By tick.
  std::map<std::uint64_t, Snapshot> snapshots;
};

Reference play_reference(std::uint64_t ticks, const std::function<bool(std::uint64_t)>& keep) {
  World world(physics_registry());
  build_busy_scene(world);
  Reference run;
  for (; world.tick() <= ticks; play_tick(world)) {
    run.hashes.push_back(world.hash());
    if (keep(world.tick())) {
      run.snapshots.emplace(world.tick(), world.snapshot());
    }
  }
  return run;
}

::testing::AssertionResult tracks(World& world, const Reference& run, int ticks,
                                  int hash_every = 1) {
  const std::uint64_t start = world.tick();
  for (int tick = 1; tick <= ticks; ++tick) {
    play_tick(world);
    if ((tick % hash_every == 0 || tick == ticks) && world.hash() != run.hashes.at(world.tick())) {
      return ::testing::AssertionFailure()
             << "from tick " << start << ", differs at " << world.tick();
    }
  }
  return ::testing::AssertionSuccess();
}

std::string bytes_of(World& world) {
  ByteWriter writer;
  write_world(writer, world.snapshot());
  return std::move(writer).take();
}

TEST(PhysicsState, TheBusySceneHasOneHashOnAnyNumberOfThreads) {
  std::set<std::uint64_t> hashes;
  for (const unsigned threads : {0, 1, 2, 5}) {
    World world(physics_registry(), services_with(threads));
    build_busy_scene(world);
    std::size_t collisions = 0;
    std::size_t exits = 0;
    while (world.tick() < 600) {
      play_tick(world);
      collisions += world.events<Collision>().size();
      exits += world.events<TriggerExited>().size();
    }
    EXPECT_GT(collisions, 500U);
    EXPECT_GT(exits, 20U);
    hashes.insert(world.hash());
    // The world's own hash would also change with the types of other modules.
    EXPECT_EQ(hash_objects(type_of<SavedState>(), &world.resource<SavedState>()),
              7321856704348924503U)
        << threads << " threads";
  }
  EXPECT_EQ(hashes.size(), 1U);
}

TEST(PhysicsState, AFullSchedulerChangesNothing) {
  const Reference run = play_reference(60, [](std::uint64_t tick) { return tick == 0; });
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>(2, 1));
  World world(run.snapshots.at(0));
  world.set_services(services);
  EXPECT_TRUE(tracks(world, run, 60));
}

TEST(PhysicsState, AForkTracksItsParentForAThousandTicks) {
  // The ball strikes the towers at tick 20. By tick 45 the row of crates is asleep.
  const Reference run = play_reference(
      1300, [](std::uint64_t tick) { return tick == 21 || tick == 45 || tick == 300; });
  for (const auto& [tick, snapshot] : run.snapshots) {
    World fork(snapshot);
    EXPECT_TRUE(tracks(fork, run, 1000));
  }
  World unhashed(run.snapshots.at(45));
  unhashed.set_services(services_with(2));
  EXPECT_TRUE(tracks(unhashed, run, 1000, 1000));
}

TEST(PhysicsState, ARestoreAtAnyTickGoesOnTheSame) {
  // Each tick begins with meddle(), so components are edited between the restore and the step.
  const Reference run = play_reference(503, [](std::uint64_t tick) { return tick <= 500; });
  World world(physics_registry());
  for (const auto& [tick, snapshot] : run.snapshots | std::views::reverse) {
    world.restore(snapshot);
    ASSERT_EQ(world.hash(), run.hashes[tick]);
    ASSERT_TRUE(tracks(world, run, 3));
  }
}

TEST(PhysicsState, ASnapshotBetweenAnEditAndItsStepKeepsTheEdit) {
  const Reference run = play_reference(200, [](std::uint64_t tick) { return tick == 0; });
  World world(run.snapshots.at(0));
  while (world.tick() < 200) {
    meddle(world);
    world.restore(world.snapshot());
    must(world.step());
    ASSERT_EQ(world.hash(), run.hashes[world.tick()]) << world.tick();
  }
}

TEST(PhysicsState, NothingShowsHowOftenAWorldWasHashed) {
  World watched(physics_registry());
  World unwatched(physics_registry());
  for (World* world : {&watched, &unwatched}) {
    add_ground(*world);
    add_body(*world, {{0, 1, 0}});
  }
  for (int tick = 0; tick < 120; ++tick) {
    watched.hash();
    must(watched.step());
    must(unwatched.step());
    ASSERT_EQ(watched.hash_pages(), unwatched.hash_pages());
  }
  EXPECT_EQ(bytes_of(watched), bytes_of(unwatched));
}

TEST(PhysicsState, AForkAroundFallingAsleepTracksItsParentThroughAWakening) {
  const auto play = [](World& world) {
    if (world.tick() == 70) {
      add_body(world, {{0.3F, 4, 0}});
    }
    must(world.step());
    return world.hash();
  };
  World parent(physics_registry());
  add_ground(parent);
  add_body(parent, {{0, 0.5F, 0}});
  add_body(parent, {{0, 1.5F, 0}});
  std::vector<std::unique_ptr<World>> forks;
  while (parent.tick() < 200) {
    if (parent.tick() <= 70) {
      forks.push_back(std::make_unique<World>(parent.snapshot()));
    }
    const std::uint64_t hash = play(parent);
    for (const auto& fork : forks) {
      ASSERT_EQ(play(*fork), hash) << parent.tick();
    }
  }
}

TEST(PhysicsState, ForksStepAtOnceOnDifferentThreads) {
  const Reference run = play_reference(200, [](std::uint64_t tick) { return tick == 25; });
  const auto services = services_with(2);
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&] {
      World fork(run.snapshots.at(25));
      fork.set_services(services);
      EXPECT_TRUE(tracks(fork, run, 175));
    });
  }
}

TEST(PhysicsState, AWorldReadFromBytesGoesOnTheSame) {
  const Reference run = play_reference(400, [](std::uint64_t tick) { return tick == 100; });
  World saved(run.snapshots.at(100));
  const std::string bytes = bytes_of(saved);
  World loaded(physics_registry());
  ByteReader reader(bytes);
  must(read_world(reader, loaded));
  EXPECT_TRUE(tracks(loaded, run, 300));
}

TEST(PhysicsState, AWorldThatUsesNoPhysicsHasTheHashThatItWouldWithoutTheModule) {
  const auto bare = std::make_shared<Registry>();
  register_scene(*bare);
  must(bare->finish());
  World without(bare);
  World with(physics_registry());
  for (World* world : {&without, &with}) {
    world->spawn(Transform{{1, 2, 3}});
    must(world->step());
  }
  EXPECT_EQ(with.hash(), without.hash());
}

using SavedPhysics = Physics;

TEST_F(SavedPhysics, AStateThatCannotBeUsedIsRebuiltFromTheComponents) {
  add_ground(world);
  add_fixed(world, {}, {.trigger = true});
  const Entity sleeper = add_body(world, {{0, 0.5F, 0}});
  const Entity faller = add_body(world, {{5, 50, 0}});
  const Entity hero = add_character(world, {0, 0, 5}, {.move = {1, 0, 0}});
  run(60);
  const Snapshot good = world.snapshot();
  const auto reseal = [](SavedState& state) { state.checksum = hash_bytes(state.jolt.view()); };
  const std::vector<std::function<void(SavedState&)>> damages = {
      [](SavedState& state) { state.format = "0, Jolt 4.0.0"; },
      [](SavedState& state) { std::ranges::fill(state.jolt.edit(), std::byte{0xff}); },
      [](SavedState& state) { state.bodies.edit()[2].collider.half_extents = {}; },
      [](SavedState& state) { state.bodies.edit()[2].entity = state.bodies[3].entity; },
      [](SavedState& state) { state.bodies.edit()[2].sequence += 1; },
      [&](SavedState& state) {
        state.jolt.edit().resize(state.jolt.size() - 9);
        reseal(state);
      }};
  for (const auto& damage : damages) {
    world.restore(good);
    damage(world.edit_resource<SavedState>());
    entered.clear();
    collisions.clear();
    run(60);
    EXPECT_NEAR(position(sleeper).y, 0.5, 0.01);
    EXPECT_NEAR(world.get<RigidBody>(faller)->velocity.y, -2 * gravity, 1e-3);
    EXPECT_NEAR(position(hero).x, 2, 0.01);
    EXPECT_TRUE(entered.empty() && exited.empty() && collisions.empty());
  }
}

TEST_F(SavedPhysics, AWorldWithNoBodiesHasNoState) {
  const auto has_state = [&] {
    const Snapshot snapshot = world.snapshot();
    const auto& state = snapshot.resource<SavedState>();
    return !state.format.empty() || !state.bodies.empty() || !state.jolt.empty();
  };
  world.spawn(Transform());
  run(2);
  EXPECT_FALSE(has_state());
  const Entity crate = add_body(world, {});
  run(1);
  EXPECT_TRUE(has_state());
  world.despawn(crate);
  run(1);
  EXPECT_FALSE(has_state());
}

}  // namespace
}  // namespace orrery::test
