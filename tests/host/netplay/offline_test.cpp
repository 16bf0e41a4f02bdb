// What the simulation knows of its players, with no network at all.

#include <orrery/host/timeline/save_game.hpp>
#include <orrery/sim/net/networked.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/visual/cameras.hpp>
#include <tests/host/netplay/lan.hpp>

namespace orrery::test {
namespace {

class Offline : public Lan {
 public:
  const Machine& alone() {
    Machine& machine = machines.emplace_back();
    machine.session =
        must(Session::open(must(open_project(folder.path())), {.scheduler = scheduler}));
    return machine;
  }
  static void seat(const Machine& machine, std::string_view method, int player) {
    must(machine.call(method, format_text(R"({{"player": {}}})", player)));
    must(machine.call("sim.step"));
  }
};

TEST_F(Offline, TheFirstPlayerJoinsByItself) {
  const Machine& game = alone();
  must(game.call("sim.step"));
  ASSERT_EQ(game.world().events<PlayerJoined>().size(), 1U);
  EXPECT_EQ(game.world().events<PlayerJoined>()[0].entity,
            must(find_entity(game.world(), "Player 1")));
  EXPECT_EQ(game.component("Player 1", "Owner")["agent"], Value("player1"));
  EXPECT_EQ(game.component("Player 1", "Team")["name"], Value("red"));
  EXPECT_FALSE(game.has("Player 2"));
}

TEST_F(Offline, AStartGivesItsOwnEntityOrAPrefabAndKeepsOrEndsIt) {
  lay_out(
      R"({"name": "Hero", "components": {"PlayerStart": {"player": 2, "stays": false}, "PlayerControl": {}}},
    {"components": {"PlayerStart": {"player": 2, "stays": false, "prefab": "pawn.prefab"}}})");
  const Machine& game = alone();
  seat(game, "net.join", 2);
  seat(game, "net.join", 3);
  EXPECT_EQ(game.component("Hero", "PlayerControl")["player"], Value(2));
  EXPECT_EQ(must(game.call("net.owner", R"({"entity": "Player 2"})"))["player"], Value(2));
  seat(game, "net.leave", 2);
  seat(game, "net.leave", 3);
  EXPECT_FALSE(game.has("Player 2"));
  EXPECT_TRUE(game.component("Hero", "Owner").is_null());
  const Entity waiting = must(find_entity(game.world(), "Player 3"));
  seat(game, "net.join", 3);
  EXPECT_EQ(game.world().events<PlayerJoined>()[0].entity, waiting);
  EXPECT_TRUE(game.world().events<PlayerJoined>()[0].again);
  EXPECT_TRUE(fails(game.call("net.join", R"({"player": 5})"), "unknown_player"));
}

TEST_F(Offline, EachPlayerIsShownOnlyWhatIsForIt) {
  lay_out(
      R"({"name": "Eye 1", "components": {"PlayerStart": {"player": 1}, "Networked": {"to": "owner"}}},
    {"name": "Eye 2", "components": {"PlayerStart": {"player": 2}, "Networked": {"to": "owner"}}},
    {"name": "Lid", "parent": "Eye 2"})");
  const Machine& game = alone();
  seat(game, "net.join", 1);
  seat(game, "net.join", 2);
  net::PlayerView view;
  const auto names = [](const World& shown) {
    std::string all;
    for (const char* name : {"Eye 1", "Eye 2", "Lid", "Ground"}) {
      all += find_entity(shown, name) ? format_text("{};", name) : "";
    }
    return all;
  };
  EXPECT_EQ(names(view.alone(game.world())), "Eye 1;Ground;");
  EXPECT_EQ(names(view.of(game.world(), 2)), "Eye 2;Lid;Ground;");
  EXPECT_EQ(names(view.of(game.world(), 0)), "Ground;");
}

TEST_F(Offline, APlayerLooksThroughItsOwnCameraUnlessTheGameHasChosen) {
  lay_out(R"({"name": "Overview", "components": {"Camera": {}}},
    {"name": "Eye", "components": {"PlayerStart": {"player": 1}, "Camera": {}}})");
  const Machine& game = alone();
  must(game.call("sim.step"));
  const Entity eye = must(find_entity(game.world(), "Eye"));
  net::PlayerView view;
  EXPECT_TRUE(view.alone(game.world()).has<ActiveCamera>(eye));
  EXPECT_FALSE(view.of(game.world(), 2).has<ActiveCamera>(eye));
  must(game.call("entity.set", R"({"entity": "Overview", "components": {"ActiveCamera": {}}})"));
  EXPECT_FALSE(view.of(game.world(), 1).has<ActiveCamera>(eye));
}

TEST_F(Offline, SeatsCallsAndRewoundShotsSurviveAForkASaveAndARewind) {
  lay_out(R"({"name": "Hare", "components": {"Transform": {"position": [0, 5, 9]}, "Collider": {},
    "RigidBody": {"motion": "kinematic", "velocity": [12, 0, 0]}, "Networked": {"rewound": true}}})");
  const Machine& game = alone();
  seat(game, "net.join", 2);
  must(game.call("net.lag", R"({"player": 2, "ticks": 20})"));
  must(game.call("sim.step", R"({"ticks": 39})"));
  must(game.call(
      "net.call",
      R"({"name": "shoot", "entity": "Player 2", "player": 2, "arguments": {"from": [4, 9, 9]}})"));
  must(game.call("world.fork", R"({"name": "fork"})"));
  World loaded(game.session->document().world);
  must(decode_save_game(must(encode_save_game(game.world().snapshot())), loaded));
  const Value end = must(game.call("sim.step"))["hash"];
  EXPECT_EQ(game.component("Player 2", "Script")["state"]["hit"], Value("Hare"));
  EXPECT_GT(place_of(game.world(), "Hare").x, 8);
  EXPECT_EQ(must(game.call("sim.step", R"({"world": "fork"})"))["hash"], end);
  must(loaded.step());
  EXPECT_EQ(loaded.hash(), game.world().hash());
  must(game.call("sim.rewind", R"({"tick": 0})"));
  EXPECT_EQ(must(game.call("sim.step", R"({"ticks": 41})"))["hash"], end);
}

}  // namespace
}  // namespace orrery::test
