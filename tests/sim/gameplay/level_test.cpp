#include <orrery/sim/gameplay/cameras.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/region.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <tests/sim/gameplay/arena.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

using Levels = Arena;

TEST_F(Levels, ARegionSetsOffARuleAndForgetsTheDead) {
  folder.write("trap.rules", R"({"kind": "rules", "version": 1, "rules": [{"name": "bite",
    "when": "RegionEntered", "of": "region",
    "do": {"health.damage": {"entity": "=event.entity", "amount": 60}}}]})");
  const Entity trap = spawn(R"({"components": {"Transform": {"scale": [3, 1, 1]},
    "Region": {"team": "blue"}, "Rules": {"source": "trap.rules"}}})");
  const Entity orc = unit("Orc", "red", 0);
  const Entity knight = unit("Knight", "blue", 2.9F, R"({"Health": {"on_death": "stay"}})");
  step(3);
  EXPECT_EQ(points(knight) + points(orc), 140);
  set_world_position(world, knight, {3.1F, 0, 0});
  EXPECT_EQ(hear<RegionExited>(2).size(), 1U);
  set_world_position(world, knight, {});
  EXPECT_EQ(hear<RegionExited>(3).size(), 1U);
  EXPECT_TRUE(world.get<Region>(trap)->occupants.empty());
}

TEST_F(Levels, ASpawnerKeepsToItsLimitAndSupply) {
  const Entity den =
      spawn(R"({"components": {"Transform": {"position": [9, 0, 0]}, "Team": {"name": "red"},
    "Spawner": {"prefab": "prefabs/rat.prefab", "every": 0.1, "count": 2, "limit": 3, "supply": 4, "radius": 1}}})");
  const auto made = hear<Spawned>(30);
  ASSERT_EQ(made.size(), 3U);
  EXPECT_EQ(team_of(world, made[0].entity), "red");
  EXPECT_LE(length(origin(made[0].entity) - origin(den)), 1);
  EXPECT_EQ(world.get<Transform>(made[0].entity)->scale.x, 2);
  for (const Spawned& one : made) {
    must(deal_damage(world, {one.entity, {}, 99}));
  }
  EXPECT_EQ(hear<Spawned>(30).size(), 1U);
}

TEST_F(Levels, AMatchRunsThroughItsPhasesToItsLeader) {
  EXPECT_TRUE(fails(add_score(world, "red", 1), "unknown_component", {"MatchState"}));
  const Entity match = spawn(R"({"components": {"MatchState": {}}})");
  EXPECT_EQ(hear<PhaseChanged>(31).size(), 2U);
  EXPECT_EQ(eval("phase() == 'play' and score('red') == 1"), true);
  const Snapshot then = world.snapshot();
  EXPECT_EQ(hear<MatchEnded>(60).size(), 1U);
  must(add_score(world, "blue", 5));
  EXPECT_EQ(world.get<MatchState>(match)->winner, "red");
  EXPECT_EQ(number("score('blue')"), 0);

  world.restore(then);
  must(add_score(world, "blue", 1));
  step(60);
  EXPECT_TRUE(world.get<MatchState>(match)->over);
  EXPECT_EQ(world.get<MatchState>(match)->winner, "");

  world.restore(then);
  must(set(match, R"({"MatchState": {"score_to_win": 3}})"));
  EXPECT_EQ(must(call("score.add", R"({"team": "blue", "amount": 3})"))["winner"], "blue");
}

using Steering = Arena;

TEST_F(Steering, ACharacterMovesAwayFromTheCameraUnlessItIsHeld) {
  spawn(
      R"({"components": {"Transform": {"position": [0, -0.5, 0]}, "Collider": {"half_extents": [20, 0.5, 20]}}})");
  const Entity camera =
      spawn(R"({"name": "Eye", "components": {"TopDownCamera": {"yaw": 1.5707963, "lag": 0}}})");
  const Entity hero = unit("Hero", "blue", 0, R"({"Character": {},
    "PlayerControl": {"move": "move", "camera": "Eye", "speed": 4}})");
  must(set(camera, R"({"TopDownCamera": {"target": "Hero"}})"));
  step();
  press("move", "[0, 3]");
  step(30);
  EXPECT_NEAR(origin(hero).x, -2, 0.1);
  EXPECT_NEAR(number("self.forward.x", hero), -1, 0.01);
  EXPECT_NEAR(number("dot(self.forward, direction(self, entity('Hero')))", camera), 1, 1e-4);
  must(add_effect(world, {hero, "stun"}));
  step(20);
  EXPECT_NEAR(origin(hero).x, -2, 0.1);
}

TEST_F(Steering, AClickWalksOrAttacksAndAKeyCasts) {
  const Entity hero = unit("Hero", "blue", 0, R"({"NavAgent": {}, "Weapon": {},
    "Purse": {"amounts": {"mana": 50}}, "Abilities": {"slots": [{"ability": "zap"}]},
    "PlayerControl": {"aim": "aim", "go": "go", "attack": "hit", "abilities": ["first"]}})");
  const Entity orc = unit("Orc", "red", 4);
  press("aim", "[4.5, 0.5]");
  press("first");
  press("go");
  step();
  EXPECT_EQ(points(orc), 80);
  EXPECT_EQ(world.get<Weapon>(hero)->target, orc);
  press("go", "0");
  press("aim", "[-3, 2]");
  press("go");
  press("hit");
  EXPECT_EQ(hear<Attacked>(2).size(), 1U);
  EXPECT_EQ(world.get<NavAgent>(hero)->destination, (Vec3{-3, 0, 2}));
  EXPECT_EQ(world.get<Weapon>(hero)->target, Entity());
}

TEST_F(Steering, AChaseCameraTurnsAndStaysInFrontOfAWall) {
  unit("Hero", "blue", 0, R"({"Character": {"gravity_scale": 0}})");
  spawn(R"({"components": {"Transform": {"position": [-3, 1.5, 0]}, "Collider": {}}})");
  const Entity camera =
      spawn(R"({"components": {"ChaseCamera": {"target": "Hero", "pitch": 0, "look": "aim"}}})");
  step();
  EXPECT_NEAR(length(origin(camera) - Vec3{0, 1.5F, 6}), 0, 0.01);
  press("aim", "[1.5707963, 0]");
  step();
  EXPECT_NEAR(length(origin(camera) - Vec3{-2.25F, 1.5F, 0}), 0, 0.01);
}

TEST_F(Steering, ATopDownCameraPansAndZoomsWithinItsLimits) {
  const Entity camera = spawn(R"({"components": {"TopDownCamera":
    {"pan": "move", "pointer": "aim", "zoom": "zoom", "limits": [3, 4]}}})");
  press("move", "[1, 0]");
  press("aim", "[0.5, 0]");
  press("zoom");
  step(20);
  EXPECT_EQ(world.get<TopDownCamera>(camera)->focus, (Vec3{3, 0, -4}));
  EXPECT_EQ(world.get<TopDownCamera>(camera)->distance, 8);
}

class Catalogues : public Arena {
 public:
  Result<> check(std::string_view lists) {
    return check_data_file(*registry, services->get<Assets>(), *registry->file_kind("a.gameplay"),
                           format_text("{{\"kind\": \"gameplay\", \"version\": 1,\n{}}}", lists));
  }
};

TEST_F(Catalogues, AFaultIsNamedWithItsPlace) {
  must(check(
      R"("effects": [{"name": "new", "on_end": {"effect.add": {"entity": "=self", "effect": "new"}}}])"));
  EXPECT_TRUE(fails(
      check(
          R"("effects": [{"name": "a", "on_end": {"effect.add": {"entity": "=self", "effect": "slow"}}}])"),
      "unknown_name", {"effect 'a'", "'slow'"}));
  const Result<> cost = check(
      R"("currencies": [{"name": "mana"}], "abilities": [{"name": "a", "costs": {"manna": 1}}])");
  EXPECT_TRUE(fails(cost, "unknown_name", {"ability 'a'", "'mana'"}));
  EXPECT_EQ(cost.error().line, 2);
  EXPECT_TRUE(fails(check(R"("abilities": [{"name": "a", "costs": 5}])"), "wrong_type"));
  EXPECT_TRUE(fails(check(R"("teams": [{"name": "a"}, {"name": "a"}])"), "duplicate_name"));
  EXPECT_TRUE(
      fails(check(R"("items": [{"name": "a", "recipe": ["b"]}, {"name": "b", "recipe": ["a"]}])"),
            "too_deep", {"item 'a'"}));
  EXPECT_TRUE(fails(check(R"("attributes": [{"name": "a", "drives": "Health.mxa"}])"),
                    "unknown_field", {"'max'"}));
  EXPECT_TRUE(fails(check(R"("levels": [100, 100])"), "out_of_range"));
}

TEST_F(Catalogues, ASceneCannotNameWhatIsNotInIt) {
  const Entity orc = unit("Orc", "red", 0);
  EXPECT_TRUE(fails(set(orc, R"({"Team": {"name": "rde"}})"), "unknown_name", {"'red'"}));
  EXPECT_TRUE(
      fails(set(orc, R"({"Purse": {"amounts": {"golds": 1}}})"), "unknown_name", {"'gold'"}));
  EXPECT_TRUE(fails(set(orc, R"({"Purse": {"amounts": {"gold": "1"}}})"), "wrong_type"));
  EXPECT_TRUE(fails(set(orc, R"({"Inventory": {"items": [{"item": "rign"}]}})"), "unknown_name",
                    {"'ring'"}));
  EXPECT_TRUE(
      fails(set(orc, R"({"PlayerControl": {"move": "mvoe"}})"), "unknown_name", {"'move'"}));
  EXPECT_EQ(team_of(world, orc), "red");
}

TEST_F(Catalogues, AGameNeedsNone) {
  std::filesystem::remove(folder.path() + "/config/game.gameplay");
  const Entity orc = unit("Orc", "", 0);
  must(deal_damage(world, {orc, {}, 100}));
  EXPECT_EQ(hear<Died>(2).size(), 1U);
  EXPECT_TRUE(fails(add_effect(world, {orc, "slow"}), "unknown_name", {"config/game.gameplay"}));
}

}  // namespace
}  // namespace orrery::test
