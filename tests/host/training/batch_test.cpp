#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/training/batch.hpp>
#include <orrery/host/training/module.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace orrery::test {
namespace {

constexpr std::string_view ball_scene = R"({"kind": "scene", "version": 1, "entities": [
  {"name": "Floor", "components": {"Transform": {"position": [0, -0.5, 0]}, "Collider": {"half_extents": [9, 0.5, 9]}}},
  {"name": "Ball", "components": {"Transform": {"position": [0, 1, 0]}, "Collider": {"shape": "sphere"}, "RigidBody": {},
   "Script": {"source": "ball.lua"}}}]})";

constexpr std::string_view ball_script = R"(local Ball = { state = { breaks = -1 } }
function Ball:fixed_update()
  physics.impulse(self.entity, vec3(input.value("push") + random.number() / 10, 0, 0))
  if world.tick() == self.state.breaks then error("broken on purpose") end
end
return Ball)";

constexpr std::string_view ball_environment = R"-({"kind": "environment", "version": 1,
  "agents": [{"name": "ball", "entity": "entity('Ball')"}],
  "options": [{"name": "breaks", "default": -1}],
  "reset": [{"set": "self.Transform.position", "to": "=around([0, 1, 0], 2)"}, {"set": "self.Script.state.breaks", "to": "=breaks"}],
  "observations": [{"name": "place", "values": ["self.position"]},
                   {"name": "feel", "rays": {"count": 3, "axis": [1, 0, 0], "tags": ["it.name == 'Floor'"]}},
                   {"name": "map", "grid": {"width": 2, "height": 2, "channels": [{"solid": true}, {"of": "all('RigidBody')"}]}}],
  "actions": [{"input": "push"}], "repeat": 2,
  "rewards": [{"change": "self.position.x"}], "terminated": "self.position.x > 3", "time_limit": 12})-";

class Batches : public testing::Test {
 protected:
  Batches() {
    folder_.write("scenes/main.scene", ball_scene);
    folder_.write("ball.lua", ball_script);
    folder_.write("environments/ball.environment", ball_environment);
    folder_.write(
        "config/input.json",
        R"({"kind": "input", "version": 1, "actions": [{"name": "push", "type": "axis"}]})");
    session_ = must(Session::open(
        must(open_project(folder_.path())),
        {.scheduler = std::make_shared<Scheduler>(3), .modules = {training_commands(screen_)}}));
  }

  /// With seeds from `first` up.
  std::unique_ptr<EnvironmentBatch> start(std::size_t worlds, std::uint64_t first = 0) {
    auto batch = must(EnvironmentBatch::open(*session_, *screen_, {.worlds = worlds}));
    std::vector<EnvironmentBatch::Reset> resets(worlds);
    for (std::size_t world = 0; world < worlds; ++world) {
      resets[world] = {world, first + world};
    }
    must(batch->reset(resets));
    EXPECT_TRUE(batch->failures().empty());
    return batch;
  }

  static void push(EnvironmentBatch& batch, int steps) {
    for (; steps > 0; --steps) {
      must(batch.step(std::vector<float>(batch.size(), 0.8F), true));
    }
  }

  static std::uint64_t hash_of(EnvironmentBatch& batch, std::size_t world) {
    return must(batch.world(world))->hash();
  }

  Session& session() { return *session_; }

 private:
  TemporaryFolder folder_;
  std::shared_ptr<Screen> screen_ = std::make_shared<Screen>(Log());
  std::unique_ptr<Session> session_;
};

TEST_F(Batches, AWorldPlaysAsItWouldAloneThroughSeveralEpisodes) {
  const auto many = start(9);
  const auto alone = start(1, 5);
  push(*many, 30);
  push(*alone, 30);
  EXPECT_EQ(hash_of(*many, 5), hash_of(*alone, 0));
  EXPECT_NE(hash_of(*many, 4), hash_of(*alone, 0));
  EXPECT_EQ(many->readings().rewards[5], alone->readings().rewards[0]);
  EXPECT_NE(must(alone->world(0))->resource<RandomStreams>().seed, 5U);
}

TEST_F(Batches, OneThatFailsIsTruncatedAndTheOthersGoOn) {
  const auto batch = start(4);
  const auto sound = start(4);
  must(batch->reset(std::array{EnvironmentBatch::Reset{2, 2, json(R"({"breaks": 3})")}}));
  push(*batch, 2);
  push(*sound, 2);
  ASSERT_EQ(batch->failures().size(), 1U);
  EXPECT_EQ(batch->failures()[0].first, 2U);
  EXPECT_TRUE(batch->failures()[0].second.message.contains("broken on purpose"));
  EXPECT_EQ(batch->readings().truncated, (std::vector<std::uint8_t>{0, 0, 1, 0}));
  EXPECT_EQ(hash_of(*batch, 3), hash_of(*sound, 3));
  push(*batch, 4);
  EXPECT_TRUE(batch->failures().empty());
}

TEST_F(Batches, ABadCallChangesNoWorld) {
  const auto batch = start(3);
  const std::uint64_t before = hash_of(*batch, 0);
  EXPECT_EQ(batch->step(std::array{1.0F, 1.0F, NAN}, true).error().message,
            "world 2: the action 'push' is NaN");
  EXPECT_EQ(batch->step(std::array{1.0F}, true).error().code, "invalid_action");
  using Reset = EnvironmentBatch::Reset;
  EXPECT_EQ(batch->reset(std::array{Reset{0, 9}, Reset{0, 9}}).error().code, "duplicate_name");
  EXPECT_EQ(batch->reset(std::array{Reset{0, 9}, Reset{3, 9}}).error().code, "unknown_world");
  EXPECT_EQ(
      batch->reset(std::array{Reset{0, 9}, Reset{1, 9, json(R"({"brakes": 1})")}}).error().code,
      "unknown_field");
  EXPECT_EQ(hash_of(*batch, 0), before);
}

TEST_F(Batches, CopiesGoOnAlike) {
  const auto batch = start(5);
  push(*batch, 15);
  const auto forked = batch->fork();
  const auto restored = start(5, 100);
  must(restored->restore(must(batch->save())));
  for (EnvironmentBatch* each : {batch.get(), forked.get(), restored.get()}) {
    push(*each, 15);
  }
  EXPECT_EQ(hash_of(*forked, 4), hash_of(*batch, 4));
  EXPECT_EQ(hash_of(*restored, 4), hash_of(*batch, 4));
  EXPECT_EQ(restored->readings().observations, batch->readings().observations);
  EXPECT_EQ(
      restored->restore(json(R"([{}, {}, {}, {}, {"episode": {"options": {}, "actions": "AA"}}])"))
          .error()
          .code,
      "replay_diverged");
}

TEST_F(Batches, AnEpisodeIsTheSameByCommandsAndOnATimeline) {
  const auto batch = start(2, 6);
  push(*batch, 3);
  must(batch->play_episode(1, false, main_world));
  EXPECT_EQ(session().main().world().hash(), hash_of(*batch, 1));
  must(session().call("env.reset", json(R"({"seed": 7})")));
  for (int step = 0; step < 3; ++step) {
    must(session().call("env.step", json(R"({"actions": {"ball": {"push": 0.8}}})")));
  }
  EXPECT_EQ(session().main().world().hash(), hash_of(*batch, 1));
  must(session().call("sim.rewind", json(R"({"tick": 3})")));
  must(session().call("sim.step", json(R"({"ticks": 4})")));
  EXPECT_EQ(session().main().world().hash(), hash_of(*batch, 1));
}

}  // namespace
}  // namespace orrery::test
