#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/projectile.hpp>
#include <orrery/sim/gameplay/targeting.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <tests/sim/gameplay/arena.hpp>

namespace orrery::test {
namespace {

using Combat = Arena;

TEST_F(Combat, AlliesCountBothWaysAndTheTeamlessAreEnemies) {
  const Entity green = unit("Green", "green", 0);
  unit("Blue", "blue", 1);
  unit("Red", "red", 2);
  world.add(unit("Hidden", "red", 2), Concealment{});
  unit("Stray", "", 3);
  EXPECT_TRUE(are_allied(world, "green", "blue") && are_allied(world, "blue", "green"));
  EXPECT_FALSE(are_allied(world, "", ""));
  EXPECT_EQ(eval("is_ally(entity('Blue')) and is_enemy(entity('Stray'))", green), true);
  EXPECT_EQ(number("count(enemies(self, 2))", green), 1);
  EXPECT_EQ(number("count(enemies(self, 9, true))", green), 3);
  EXPECT_EQ(number("count(allies(self, 9))", green), 1);
  EXPECT_TRUE(fails(call("formula.eval", R"({"formula": "team(self) == 'bleu'"})"), "unknown_name",
                    {"'blue'"}));
}

TEST_F(Combat, TheGridFindsWhatLookingAtEverybodyDoes) {
  Random random(7);
  std::vector<Entity> all(300);
  const auto anywhere = [&] {
    return Vec3{random.range(-40, 40), random.range(0, 3), random.range(-40, 40)};
  };
  for (Entity& one : all) {
    const Transform place{anywhere()};
    one = world.spawn(place, Health{.radius = random.range(0, 3)});
  }
  const UnitGrid grid(world);
  std::size_t total = 0;
  for (int i = 0; i < 50; ++i) {
    const Vec3 center = anywhere();
    const float radius = i == 0 ? 1e20F : random.range(0, 25);
    const auto found = grid.within(center, radius);
    EXPECT_EQ(std::ssize(found), std::ranges::count_if(all, [&](Entity one) {
                return gap_to(world, center, one) <= radius;
              }));
    EXPECT_TRUE(std::ranges::is_sorted(found, {}, &UnitGrid::Found::gap));
    total += found.size();
  }
  EXPECT_GT(total, 1000U);
}

TEST_F(Combat, TargetingKeepsTheNearestThatItSees) {
  const Entity tower = unit("Tower", "blue", 0, R"({"Targeting": {"range": 6}})");
  unit("Ally", "green", 1);
  unit("Ghost", "red", 1, R"({"Health": {"invulnerable": true}})");
  const Entity first = unit("First", "red", 4);
  const Entity second = unit("Second", "red", 5);
  step(6);
  EXPECT_EQ(world.get<Targeting>(tower)->target, first);
  set_world_position(world, second, {2, 0, 0});
  step(6);
  EXPECT_EQ(world.get<Targeting>(tower)->target, first);
  world.add(first, Concealment{{"red"}});
  step();
  EXPECT_EQ(world.get<Targeting>(tower)->target, second);
  must(set(tower, R"({"Targeting": {"priority": "weakest"}})"));
  step(6);
  EXPECT_EQ(world.get<Targeting>(tower)->target, Entity());
  unit("Hurt", "red", 3, R"({"Health": {"points": 50}})");
  const Entity dying = unit("Dying", "red", 6, R"({"Health": {"points": 5}})");
  step(6);
  EXPECT_EQ(world.get<Targeting>(tower)->target, dying);
}

TEST_F(Combat, AWeaponWindsUpAndThenKeepsItsPace) {
  const Entity knight =
      unit("Knight", "blue", 0, R"({"Weapon": {"cooldown": 0.5, "windup": 0.1}})");
  const Entity orc = unit("Orc", "red", 1.9F);
  EXPECT_TRUE(fails(order_attack(world, knight, {knight}), "refused"));
  must(order_attack(world, knight, {orc}));
  step(5);
  EXPECT_EQ(points(orc), 100);
  EXPECT_EQ(hear<Attacked>(61).size(), 3U);
  EXPECT_EQ(points(orc), 70);
  EXPECT_NEAR(number("self.forward.x", knight), 1, 1e-5);
  must(add_effect(world, {knight, "stun"}));
  EXPECT_TRUE(hear<Attacked>(29).empty());
  set_world_position(world, orc, {2.1F, 0, 0});
  EXPECT_TRUE(hear<Attacked>(40).empty());
}

TEST_F(Combat, ABlowWithNoTargetSweepsItsArc) {
  const Entity knight = unit("Knight", "blue", 0, R"({"Weapon": {"range": 2}})");
  const std::array others{unit("A", "red", 1), unit("B", "red", 2), unit("Behind", "red", -1),
                          unit("Ally", "blue", 1)};
  must(order_attack(world, knight, {.point = Vec3{9, 0, 0}}));
  step();
  EXPECT_EQ(
      (std::array{points(others[0]), points(others[1]), points(others[2]), points(others[3])}),
      (std::array<float, 4>{90, 90, 100, 100}));
  EXPECT_TRUE(fails(order_attack(world, knight, {}), "refused"));
}

TEST_F(Combat, AHomingShotPassesOthersAndOutlivesItsSource) {
  const Entity archer = unit("Archer", "blue", 0, R"({"Weapon": {"range": 20, "cooldown": 9,
    "projectile": "prefabs/arrow.prefab", "impact": "ignite"}})");
  const Entity between = unit("Between", "red", 4);
  const Entity orc = unit("Orc", "red", 8);
  must(order_attack(world, archer, {orc}));
  step(2);
  world.despawn(archer);
  set_world_position(world, orc, {8, 0, 5});
  EXPECT_EQ(hear<ProjectileHit>(22).size(), 1U);
  EXPECT_EQ(points(between), 100);
  EXPECT_EQ(points(orc), 90);
  EXPECT_EQ(stacks_of(world, orc, "burning"), 1U);
}

TEST_F(Combat, AStraightShotPiercesUntilAWall) {
  const Entity archer = unit("Archer", "blue", 0);
  const std::array others{unit("Ally", "green", 1), unit("A", "red", 3, R"({"Collider": {}})"),
                          unit("B", "red", 5), unit("Sheltered", "red", 9)};
  const Entity wall =
      spawn(R"({"components": {"Transform": {"position": [7, 0.5, 0]}, "Collider": {}}})");
  const Entity shot =
      must(fire_projectile(world, {.source = archer, .point = Vec3{9, 0.75F, 0}, .damage = 5}));
  must(set(shot, R"({"Projectile": {"pierce": 9, "speed": 200}})"));
  const auto hits = hear<ProjectileHit>(5);
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_EQ(hits[2].entity, wall);
  EXPECT_EQ(
      (std::array{points(others[0]), points(others[1]), points(others[2]), points(others[3])}),
      (std::array<float, 4>{100, 95, 95, 100}));
  EXPECT_FALSE(world.alive(shot));
  const Entity stray = must(fire_projectile(world, {"prefabs/arrow.prefab", archer}));
  step(26);
  EXPECT_FALSE(world.alive(stray));
}

TEST_F(Combat, ABattleGoesOnAlikeInAForkASavedGameAndAfterARewind) {
  for (const int side : {-1, 1}) {
    unit(side < 0 ? "West" : "East", side < 0 ? "blue" : "red", static_cast<float>(side) * 3,
         R"({"Health": {"invulnerable": true}, "Spawner":
             {"prefab": "prefabs/rat.prefab", "every": 0.2, "limit": 4, "radius": 2}})");
  }
  step(40);
  const Snapshot then = world.snapshot();
  ByteWriter writer;
  write_world(writer, then);
  EXPECT_GE(hear<Died>(60).size(), 2U);
  const std::uint64_t end = world.hash();

  World fork(then);
  World loaded(registry, services);
  ByteReader reader(writer.bytes());
  must(read_world(reader, loaded));
  world.restore(then);
  for (World* other : {&fork, &loaded, &world}) {
    for (int i = 0; i < 60; ++i) {
      must(other->step());
    }
    EXPECT_EQ(other->hash(), end);
  }
}

}  // namespace
}  // namespace orrery::test
