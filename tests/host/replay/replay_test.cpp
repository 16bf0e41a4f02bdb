// What needs a system written in C++. tests/cli/test_timeline.py has the rest, from the command
// line.

#include <orrery/host/replay/recording.hpp>
#include <orrery/host/replay/sync_test.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

/// Moves everything by what `distance` says, beside an innocent system that runs at the same time.
Module mover(std::function<float(std::uint64_t tick)> distance) {
  return [distance = std::move(distance)](Registry& registry) {
    registry.add_system(
        "mover", Stage::rules, [distance](Query<Transform>& all, Read<Clock> clock) {
          all.each([&](Transform& transform) { transform.position.x += distance(clock->tick); });
        });
    registry.add_system("bystander", Stage::rules,
                        [](Write<RandomStreams> chance) { chance->stream("wind").next(); });
  };
}

class Replay : public ::testing::Test {
 public:
  std::unique_ptr<Session> open(Module module) {
    folder.write(
        "scenes/main.scene",
        R"({"kind": "scene", "version": 1, "entities": [{"name": "Cart", "components": {"Transform": {}}}]})");
    return must(Session::open(must(open_project(folder.path())), {.modules = {std::move(module)}}));
  }

  std::optional<Divergence> sync_test(Module module) {
    const auto session = open(std::move(module));
    SyncTest test(*session);
    for (int tick = 0; tick < 30; ++tick) {
      if (auto divergence = must(test.step())) {
        return divergence;
      }
    }
    return test.check();
  }

  Divergence replay_with_a_slip(std::size_t detail_bytes) {
    const auto session = open(mover([](std::uint64_t) { return 1.0F; }));
    Recorder recorder = must(Recorder::start(*session, detail_bytes));
    for (int tick = 0; tick < 30; ++tick) {
      must(session->main().step());
      must(recorder.record_tick());
    }
    const SessionOptions options{
        .modules = {mover([](std::uint64_t tick) { return tick == 20 ? 0.0F : 1.0F; })}};
    return must(replay(session->project(), options, must(recorder.finish()), "run.replay"))
        .divergence.value();
  }

  TemporaryFolder folder;
};

TEST_F(Replay, TheSyncTestPassesAnHonestSystem) {
  EXPECT_FALSE(sync_test(mover([](std::uint64_t tick) { return static_cast<float>(tick); })));
}

TEST_F(Replay, TheSyncTestNamesASystemThatCheats) {
  float calls = 0;
  const auto divergence =
      sync_test(mover([&](std::uint64_t tick) { return tick < 12 ? 0 : ++calls; }));
  ASSERT_TRUE(divergence);
  EXPECT_EQ(divergence->to_error().message,
            "tick 13 went differently when played again: entity 'Cart' (0v1), Transform.position "
            "was [1.0,0.0,0.0], and is now "
            "[4.0,0.0,0.0]; it began in system 'mover'");
}

/// It keeps a count for each world, and does not save it.
struct Forgetful final : Subsystem {
  void save(World& /*world*/) override {}
  void restore(World& /*world*/) override {}

  float count = 0;
};

TEST_F(Replay, TheSyncTestFindsASubsystemThatDoesNotSave) {
  const auto divergence = sync_test([](Registry& registry) {
    registry.add_system("forgetful", Stage::rules, [](World& world) {
      world.edit<Transform>({0, 1})->scale.y = ++world.subsystem<Forgetful>().count;
    });
  });
  ASSERT_TRUE(divergence);
  EXPECT_EQ(divergence->tick, 2U);
  EXPECT_EQ(divergence->causes, std::vector<std::string>{"it began in system 'forgetful'"});
}

TEST_F(Replay, ADivergenceHasBothValuesAlsoWhereOneSideDidNotChange) {
  const Divergence divergence = replay_with_a_slip(1 << 20);
  EXPECT_EQ(divergence.tick, 21U);
  ASSERT_TRUE(divergence.difference);
  EXPECT_EQ(divergence.difference->a, json("[21.0, 0.0, 0.0]"));
  EXPECT_EQ(divergence.difference->b, json("[20.0, 0.0, 0.0]"));
}

TEST_F(Replay, PastItsBudgetForDetailARecordingStillHasTheTick) {
  const Divergence divergence = replay_with_a_slip(200);
  EXPECT_EQ(divergence.tick, 21U);
  EXPECT_FALSE(divergence.difference);
}

}  // namespace
}  // namespace orrery::test
