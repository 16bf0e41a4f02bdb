#include <orrery/base/files/files.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/sound/cues.hpp>
#include <tests/host/netplay/lan.hpp>

namespace orrery::test {
namespace {

using Rollback = Lan;
constexpr net::Mode peers = net::Mode::rollback;

double figure(const Machine& machine, std::string_view name) {
  return machine.status()["rollback"][name].as_number();
}

TEST_F(Rollback, PeersOnBadLinksEndOnOneHashAndEachHasAReplayOfIt) {
  last_tick = 600;
  records = true;
  const Machine& first = host(peers, 2);
  const Machine& second = join(bad_link);
  play_at_random(200);
  const Machine& late = join(bad_link);
  const Machine& watcher = start({.role = NetRole::guest, .spectate = true, .link = bad_link});
  play_at_random(600);
  for (const Machine* machine : {&first, &second, &late, &watcher}) {
    ASSERT_TRUE(machine->failure && machine->net->over()) << machine->logged;
    EXPECT_EQ(machine->world().tick(), 600U);
    EXPECT_EQ(machine->world().hash(), first.world().hash());
    EXPECT_GT(figure(*machine, "rollbacks"), 10);
    const ReplayOutcome again =
        must(replay(machine->session->project(), {}, must(machine->net->recording()), "a"));
    EXPECT_EQ(again.hash, first.world().hash());
  }
  EXPECT_EQ(late.net->player(), 3U);
  EXPECT_EQ(watcher.net->player(), 0U);
  EXPECT_GT(length(place_of(first.world(), "Player 3") - Vec3{8, 0.5F, 0}), 0.5F);
  EXPECT_GT(length(place_of(first.world(), "Crate") - Vec3{2, 0.5F, 0}), 0.5F);
}

TEST_F(Rollback, TheGameWaitsForItsPlayers) {
  const Machine& first = host(peers, 2);
  pass(30);
  EXPECT_EQ(first.world().tick(), 0U);
  EXPECT_EQ(first.net->caption(false), "Waiting for players: 1 of 2\n");
  join();
  pass(30);
  EXPECT_GT(first.world().tick(), 10U);
  EXPECT_EQ(must(first.call("net.players"))["players"], json("[1, 2]"));
}

TEST_F(Rollback, OwnInputShowsAfterTheInputDelayWhateverTheLink) {
  configure(R"("input_delay": 3,)");
  host(peers, 2);
  const Machine& guest = join({.delay = 200});
  pass(240);
  const std::uint64_t given = guest.shown().tick();
  guest.steer(0, 1);
  while (place_of(guest.shown(), "Player 2").z < 0.01F) {
    pass(1);
  }
  EXPECT_EQ(guest.shown().tick(), given + 4);
  EXPECT_LT(place_of(guest.world(), "Player 2").z, 0.01F) << "it is not yet confirmed";
  pass(60);
  EXPECT_EQ(figure(guest, "rollbacks"), 0) << "a peer is never wrong about itself";
}

TEST_F(Rollback, AClockThatDriftsIsKeptWithTheHosts) {
  const Machine& first = host(peers, 3);
  join({.delay = 100}).speed = 1.02;
  join({.delay = 100}).speed = 0.98;
  pass(900);
  for (const Machine& machine : machines) {
    EXPECT_NEAR(static_cast<double>(machine.shown().tick()),
                static_cast<double>(first.shown().tick()), 2.5);
  }
}

TEST_F(Rollback, APeerThatHangsSlowsNobodyAndCatchesUp) {
  last_tick = 500;
  const Machine& first = host(peers, 3);
  const Machine& steady = join({.delay = 100});
  Machine& hanging = join({.delay = 100});
  play_at_random(150);
  const std::uint64_t before = steady.shown().tick();
  hanging.speed = 0;
  hanging.steer(0, 1);
  pass(180);
  EXPECT_NEAR(static_cast<double>(steady.shown().tick() - before), 180, 2);
  EXPECT_EQ(figure(first, "stalls") + figure(steady, "stalls"), 0);
  hanging.speed = 1;
  pass(300);
  EXPECT_EQ(hanging.world().hash(), first.world().hash());
  EXPECT_GT(place_of(first.world(), "Player 3").z, 5) << "its late input still counted";
}

TEST_F(Rollback, APeerThatLosesItsLinkComesBackToItsSeat) {
  last_tick = 700;
  const Machine& first = host(peers, 3);
  const Machine& other = join();
  const Machine& cut = join();
  play_at_random(60);
  cut.steer(0, 1);
  pass(10);
  ether.lets_through = [](const Ether::Crossing& crossing) {
    return crossing.from != Ether::address(4) && crossing.to != Ether::address(4);
  };
  pass(340);
  EXPECT_EQ(must(other.call("net.players"))["players"], json("[1, 2]"));
  const Vec3 left_at = place_of(first.world(), "Player 3");
  pass(30);
  EXPECT_NEAR(place_of(first.world(), "Player 3").z, left_at.z, 0.5) << "its action was let go";
  ether.lets_through = {};
  pass(330);
  EXPECT_EQ(cut.net->player(), 3U);
  EXPECT_GT(place_of(first.world(), "Player 3").z, left_at.z + 5) << "and is held again";
  EXPECT_EQ(cut.status()["connections"], Value(2));
  EXPECT_EQ(cut.world().hash(), first.world().hash());
}

TEST_F(Rollback, ADesyncIsNamedByTickEntityAndFieldWithAReplayFromEachSide) {
  const auto with_nudge = [](float nudge) {
    return SessionOptions{.modules = {[nudge](Registry& registry) {
                            registry.add_system("game.nudge", Stage::rules, [nudge](World& world) {
                              if (world.tick() == 99) {
                                world.edit<Transform>(*find_entity(world, "Sign"))->scale.y = nudge;
                              }
                            });
                          }}};
  };
  lay_out(R"({"name": "Sign", "components": {"Transform": {}}})");
  const Machine& first = start({.role = NetRole::host, .players = 3}, with_nudge(2));
  const Machine& sound = start({.role = NetRole::guest}, with_nudge(2));
  pass(20);
  const Machine& astray = start({.role = NetRole::guest, .link = bad_link}, with_nudge(3));
  play_at_random(400);
  EXPECT_TRUE(
      fails(astray.failure, "desync", {"tick 100", "'Sign'", "Transform.scale", "player 3"}));
  EXPECT_TRUE(first.failure && sound.failure);
  for (const Machine* side : {&first, &astray}) {
    const Value report = side->status()["desyncs"].items()[0];
    EXPECT_EQ(report["tick"], Value(100));
    EXPECT_EQ(report["field"], Value("scale"));
    const auto again = [&](std::string_view whose) {
      const std::string bytes = must(read_file(std::string(report["replays"][whose].as_string())));
      return must(replay(first.session->project(), with_nudge(2), bytes, "a")).divergence;
    };
    EXPECT_FALSE(again("host"));
    EXPECT_EQ(again("guest").value_or(Divergence()).tick, 100U);
  }
}

TEST_F(Rollback, TheHostsEditsReachAllAndNobodyMayLeaveTheTimeline) {
  last_tick = 120;
  const Machine& first = host(peers, 2);
  const Machine& guest = join();
  pass(40);
  must(first.call("entity.spawn", R"({"name": "Gift", "components": {"Transform": {}}})"));
  EXPECT_TRUE(fails(first.call("entity.despawn", R"({"entity": "Gfit"})"), "unknown_entity"));
  EXPECT_TRUE(fails(guest.call("entity.despawn", R"({"entity": "Crate"})"), "forbidden"));
  EXPECT_TRUE(fails(guest.call("input.set", R"({"action": "fire", "value": 1, "player": 1})"),
                    "not_owner"));
  EXPECT_TRUE(fails(guest.call("input.set", R"({"action": "fir", "value": 1})"), "unknown_action"));
  for (const auto& [method, parameters] :
       {std::pair("sim.step", "{}"),
        {"sim.rewind", R"({"tick": 1})"},
        {"sim.stop", "{}"},
        {"transaction", R"({"commands": [{"method": "sim.hash"}]})"},
        {"scene.load", R"({"path": "scenes/main.scene"})"}}) {
    EXPECT_TRUE(fails(first.call(method, parameters), "networked", {method}));
  }
  must(guest.call("world.fork", R"({"name": "what_if"})"));
  must(guest.call("sim.step", R"({"world": "what_if", "ticks": 5})"));
  must(guest.call("audio.set_volume", R"({"bus": "music", "volume": 0.5})"));
  pass(120);
  EXPECT_TRUE(guest.has("Gift"));
  EXPECT_EQ(guest.world().hash(), first.world().hash());
}

TEST_F(Rollback, ASoundIsHeardOnceThoughItsTickIsPlayedSeveralTimes) {
  const Machine& first = host(peers, 2);
  const Machine& guest = join({.delay = 150});
  pass(120);
  must(guest.call("input.set", R"({"action": "fire", "value": 1})"));
  std::array<std::size_t, 2> heard{};
  pass(60, [&] {
    first.steer(random.range(-1, 1), 0);
    heard[0] += first.shown().events<SoundCue>().size();
    heard[1] += guest.shown().events<SoundCue>().size();
  });
  EXPECT_EQ(heard, (std::array<std::size_t, 2>{1, 1}));
  EXPECT_GT(figure(guest, "rollbacks"), 20);
}

}  // namespace
}  // namespace orrery::test
