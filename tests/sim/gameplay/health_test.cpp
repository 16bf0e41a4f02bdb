#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <tests/sim/gameplay/arena.hpp>

namespace orrery::test {
namespace {

using Harm = Arena;

TEST_F(Harm, IsLessenedByArmourAndThenResistance) {
  const Entity orc = unit("Orc", "red", 0, R"({"Attributes": {"base": {"armour": 4}},
    "Health": {"resistances": {"steel": 0.5, "fire": -1}}})");
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 24, "steel"})), 10);
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 3, "steel"})), 0);
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 10, "fire"})), 20);
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 10})), 10);
  EXPECT_EQ(heal(world, {orc, {}, 500}), 40);
  must(set(orc, R"({"Health": {"invulnerable": true}})"));
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 10})), 0);
  EXPECT_TRUE(fails(deal_damage(world, {orc, {}, 1, "fier"}), "unknown_name", {"'fire'"}));
}

TEST_F(Harm, KillsOnceAndLeavesTheBodyForThoseWhoHearOfIt) {
  const Entity knight = unit("Knight", "blue", 0);
  const Entity orc = unit("Orc", "red", 1);
  EXPECT_EQ(must(deal_damage(world, {orc, knight, 500})), 100);
  EXPECT_EQ(must(deal_damage(world, {orc, knight, 500})), 0);
  EXPECT_EQ(heal(world, {orc, {}, 5}), 0);
  const auto deaths = hear<Died>(1);
  ASSERT_EQ(deaths.size(), 1U);
  EXPECT_EQ(deaths[0].killer, knight);
  EXPECT_TRUE(world.alive(orc));
  step();
  EXPECT_FALSE(world.alive(orc));
}

TEST_F(Harm, SettingThePointsKillsAndRevives) {
  const Entity orc = unit("Orc", "red", 1, R"({"Health": {"points": 0, "on_death": "stay"}})");
  EXPECT_EQ(hear<Died>(9).size(), 1U);
  must(set(orc, R"({"Health": {"points": 3}})"));
  EXPECT_EQ(hear<Respawned>(9).size(), 1U);
  EXPECT_TRUE(fails(call("health.revive", R"({"entity": "Orc"})"), "refused", {"not dead"}));
}

TEST_F(Harm, TheDeadRespawnWhileTheyHaveLives) {
  unit("Home", "blue", 9);
  const Entity knight =
      unit("Knight", "blue", 0,
           R"({"NavAgent": {}, "Respawn": {"seconds": 0.5, "at": "Home", "lives": 1}})");
  must(deal_damage(world, {knight, {}, 100}));
  step(29);
  EXPECT_EQ(points(knight), 0);
  EXPECT_TRUE(world.get<NavAgent>(knight)->halted);
  step();
  EXPECT_EQ(points(knight), 100);
  EXPECT_EQ(origin(knight).x, 9);
  EXPECT_FALSE(world.get<NavAgent>(knight)->halted);
  must(deal_damage(world, {knight, {}, 100}));
  step(2);
  EXPECT_FALSE(world.alive(knight));
}

TEST_F(Harm, RegenerationWaitsAfterAHitAndThroughAPause) {
  const Entity orc =
      unit("Orc", "red", 0, R"({"Health": {"regeneration": 60, "regeneration_delay": 0.5}})");
  must(deal_damage(world, {orc, {}, 50}));
  step(28);
  must(call("time.set", R"({"paused": true})"));
  step(60);
  EXPECT_EQ(points(orc), 50);
  must(call("time.set", R"({"paused": false})"));
  step(12);
  EXPECT_NEAR(points(orc), 60, 1.1);
}

TEST_F(Harm, ABountyPaysTheKillerAndSharesTheExperience) {
  constexpr std::string_view learner = R"({"Purse": {}, "Experience": {}})";
  const Entity killer = unit("Killer", "blue", 20, learner);
  const Entity near = unit("Near", "green", 2, learner);
  const Entity far = unit("Far", "blue", 9, learner);
  const Entity mate = unit("Mate", "red", 1, learner);
  const Entity orc = unit("Orc", "red", 0, R"({"Bounty":
    {"currencies": {"gold": 7}, "experience": 700, "share_radius": 5, "score": 2}})");
  spawn(R"({"components": {"MatchState": {}}})");
  must(deal_damage(world, {orc, killer, 100}));
  EXPECT_EQ(currency_of(world, killer, "gold"), 7);
  EXPECT_EQ(currency_of(world, near, "gold"), 0);
  EXPECT_EQ(world.get<Experience>(near)->points, 350);
  EXPECT_EQ(level_of(world, far) + level_of(world, mate), 2U);
  EXPECT_EQ(hear<LevelReached>(1).size(), 4U);
  EXPECT_EQ(number("score('blue')"), 2);
}

TEST_F(Harm, BarsShowTheLivingInTheirTeamsColour) {
  unit("Knight", "blue", 0, R"({"Health": {"points": 25}, "Purse": {"amounts": {"mana": 10}},
    "HealthBar": {"currency": "mana"}})");
  unit("Whole", "red", 0, R"({"HealthBar": {"hide_full": true}})");
  unit("Dead", "red", 0, R"({"HealthBar": {}, "Health": {"points": 0}})");
  Overlay overlay;
  must(registry->paint(world, overlay));
  ASSERT_EQ(overlay.bars.size(), 2U);
  EXPECT_EQ(overlay.bars[0].fraction, 0.25F);
  EXPECT_EQ(overlay.bars[0].color, (Color{0, 0, 1, 1}));
  EXPECT_EQ(overlay.bars[1].fraction, 0.2F);
}

using StatusEffects = Arena;

TEST_F(StatusEffects, StackAndActEachPeriod) {
  const Entity orc = unit("Orc", "red", 0);
  for (int i = 0; i < 5; ++i) {
    must(add_effect(world, {orc, "burning"}));
  }
  EXPECT_EQ(stacks_of(world, orc, "burning"), 3U);
  EXPECT_EQ(hear<EffectEnded>(60).size(), 1U);
  EXPECT_EQ(points(orc), 100 - 4 * 6);
}

TEST_F(StatusEffects, EachKindOfStackingHasItsOwnEnd) {
  const Entity orc = unit("Orc", "red", 0);
  const std::array<const char*, 4> names{"once", "slow", "each", "longer"};
  for (int round = 0; round < 2; ++round) {
    for (const char* name : names) {
      must(add_effect(world, {orc, name}));
    }
    step(round == 0 ? 30 : 29);
  }
  const auto stacks = [&] {
    std::array<std::uint32_t, 4> found{};
    std::ranges::transform(names, found.begin(),
                           [&](auto name) { return stacks_of(world, orc, name); });
    return found;
  };
  EXPECT_EQ(stacks(), (std::array{1U, 1U, 2U, 1U}));
  EXPECT_EQ(attribute_of(world, orc, "armour"), 6);
  step();
  EXPECT_EQ(stacks(), (std::array{0U, 1U, 1U, 1U}));
  step(30);
  EXPECT_EQ(stacks(), (std::array{0U, 0U, 0U, 1U}));
  step(30);
  EXPECT_EQ(stacks(), (std::array{0U, 0U, 0U, 0U}));
}

TEST_F(StatusEffects, ModifyAFieldAndGiveItBack) {
  const Entity orc = unit("Orc", "red", 0, R"({"NavAgent": {"speed": 6}})");
  must(add_effect(world, {orc, "slow"}, 0.5F));
  must(add_effect(world, {orc, "stun"}));
  EXPECT_EQ(world.get<NavAgent>(orc)->speed, 3);
  EXPECT_TRUE(world.get<NavAgent>(orc)->halted);
  reload();
  step(30);
  EXPECT_EQ(world.get<NavAgent>(find("Orc"))->speed, 6);
  EXPECT_FALSE(world.get<NavAgent>(find("Orc"))->halted);
}

TEST_F(StatusEffects, RunActionsAtTheirStartAndEnd) {
  const Entity orc = unit("Orc", "red", 0, R"({"Health": {"points": 50}})");
  must(add_effect(world, {orc, "bomb"}));
  step(8);
  EXPECT_EQ(points(orc), 55);
  step(8);
  EXPECT_EQ(points(orc), 25);
  EXPECT_TRUE(fails(add_effect(world, {orc, "echo"}), "rule_loop", {"game.gameplay"}));
}

TEST_F(StatusEffects, EndAtDeathUnlessTheyOutlastIt) {
  const Entity orc = unit("Orc", "red", 0, R"({"Health": {"on_death": "stay"}})");
  must(add_effect(world, {orc, "shield"}));
  must(add_effect(world, {orc, "slow"}));
  EXPECT_EQ(must(deal_damage(world, {orc, {}, 5})), 0);
  must(set(orc, R"({"Health": {"points": 0}})"));
  step();
  EXPECT_EQ(eval("has_effect(self, 'shield') and not has_effect(self, 'slow')", orc), true);
  must(remove_effect(world, orc, "shield"));
  EXPECT_TRUE(world.get<Effects>(orc)->active.empty());
}

TEST_F(StatusEffects, AttributesFollowOthersAndKeepTheFractionOfHealth) {
  const Entity orc = unit("Orc", "red", 0, R"({"Health": {"points": 50}, "Experience": {},
    "Attributes": {"base": {"strength": 10, "armour": 20}}})");
  EXPECT_EQ(attribute_of(world, orc, "vigour"), 200);
  EXPECT_EQ(attribute_of(world, orc, "armour"), 8);
  step();
  EXPECT_EQ(points(orc), 100);
  must(add_experience(world, orc, 100));
  EXPECT_EQ(world.get<Health>(orc)->max, 250);
}

}  // namespace
}  // namespace orrery::test
