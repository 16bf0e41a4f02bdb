#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/pickup.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/shop.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <tests/sim/gameplay/arena.hpp>

namespace orrery::test {
namespace {

class Spells : public Arena {
 public:
  Entity mage = unit("Mage", "blue", 0, R"({"Purse": {"amounts": {"mana": 12}}, "Experience": {},
    "Abilities": {"slots": [{"ability": "zap"}, {"ability": "blast"}, {"ability": "mend"},
                            {"ability": "brawn", "level": 0}]}})");
  Entity orc = unit("Orc", "red", 5);
};

TEST_F(Spells, CostAndCoolDown) {
  must(cast_ability(world, mage, "zap", {orc}));
  EXPECT_EQ(currency_of(world, mage, "mana"), 2);
  EXPECT_EQ(hear<AbilityCast>(59).size(), 1U);
  EXPECT_EQ(points(orc), 80);
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {orc}), "refused", {"ready in"}));
  step(2);
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {orc}), "refused", {"8 mana", "needs 10"}));
  step(20);
  EXPECT_EQ(eval("ready(self, 'zap')", mage), true);
  must(call("currency.add", R"({"entity": "Mage", "currency": "mana", "amount": 99})"));
  EXPECT_EQ(currency_of(world, mage, "mana"), 50);
}

TEST_F(Spells, ARefusalChangesNothing) {
  const Entity far = unit("Far", "red", 5.6F);
  const Entity ally = unit("Ally", "green", 1);
  world.add(orc, Concealment{{"red"}});
  const std::uint64_t before = world.hash();
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {far}), "refused", {"reaches 5 m"}));
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {ally}), "refused"));
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {orc}), "refused"));
  EXPECT_TRUE(fails(cast_ability(world, mage, "blast", {orc}), "refused"));
  EXPECT_TRUE(fails(cast_ability(world, mage, "zap", {}), "refused", {"needs a target"}));
  EXPECT_TRUE(fails(cast_ability(world, mage, "mend", {}), "refused", {"health(self) < 1"}));
  EXPECT_TRUE(fails(cast_ability(world, mage, "brawn", {}), "refused", {"passive"}));
  EXPECT_TRUE(fails(cast_ability(world, mage, "zapp", {}), "unknown_name", {"'zap'"}));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(Spells, TakeTheirTimeAndAStunBreaksThem) {
  must(cast_ability(world, mage, "blast", {.point = Vec3{4, 0, 0}}));
  step(29);
  EXPECT_EQ(points(orc), 100);
  step();
  EXPECT_EQ(points(orc), 85);
  must(cast_ability(world, mage, "blast", {orc}));
  must(add_effect(world, {mage, "stun"}));
  EXPECT_TRUE(fails(cast_ability(world, mage, "blast", {orc}), "refused", {"an effect"}));
  EXPECT_TRUE(hear<AbilityCast>(40).empty());
}

TEST_F(Spells, AreLearntWithThePointsOfLevels) {
  EXPECT_TRUE(fails(learn_ability(world, mage, "brawn"), "refused", {"no point"}));
  must(set(mage, R"({"Abilities": {"points": 1}})"));
  EXPECT_TRUE(fails(learn_ability(world, mage, "zap"), "refused", {"level 2"}));
  must(add_experience(world, mage, 300));
  must(learn_ability(world, mage, "zap"));
  must(learn_ability(world, mage, "brawn"));
  EXPECT_TRUE(fails(learn_ability(world, mage, "zap"), "refused", {"highest"}));
  const Value seen = must(call("unit.inspect", R"({"entity": "Mage"})"));
  EXPECT_EQ(seen["attributes"]["strength"], 4);
  EXPECT_EQ(seen["ability_points"], 1);
  EXPECT_EQ(seen["abilities"].items()[0]["costs"], json(R"({"mana": 20})"));
  EXPECT_EQ(seen["abilities"].items()[0]["ready"], false);
}

class Goods : public Arena {
 public:
  Result<Value> order(std::string_view verb, std::string_view item, int count = 0) {
    Value parameters = Value::object({{"entity", knight}, {"item", item}});
    if (count > 0) {
      parameters.set("count", count);
    }
    return call(format_text("inventory.{}", verb), parameters);
  }

  Entity knight = unit("Knight", "blue", 0,
                       R"({"Inventory": {"capacity": 2}, "Purse": {"amounts": {"gold": 55}}})");
};

TEST_F(Goods, StackUntilThereIsNoRoom) {
  must(order("add", "potion", 4));
  EXPECT_TRUE(fails(order("add", "potion", 3), "refused", {"no room"}));
  EXPECT_TRUE(fails(order("remove", "potion", 5), "refused", {"too few"}));
  EXPECT_EQ(number("items(self, 'potion')", knight), 4);
  must(order("remove", "potion"));
  must(order("add", "ring"));
  EXPECT_EQ(hear<ItemAdded>(1).size(), 2U);
  EXPECT_EQ(world.get<Health>(knight)->max, 110);
}

TEST_F(Goods, OneIsWornInEachSlot) {
  must(order("add", "mail"));
  must(order("add", "plate"));
  EXPECT_EQ(attribute_of(world, knight, "armour"), 0);
  must(order("equip", "plate"));
  EXPECT_EQ(attribute_of(world, knight, "armour"), 7);
  must(order("equip", "mail"));
  EXPECT_EQ(attribute_of(world, knight, "armour"), 4);
}

TEST_F(Goods, UsingOneCastsItsAbilityAndUsesItUp) {
  must(order("add", "potion", 2));
  EXPECT_TRUE(fails(order("use", "potion"), "refused"));
  must(deal_damage(world, {knight, {}, 60}));
  must(order("use", "potion"));
  step();
  EXPECT_EQ(points(knight), 65);
  EXPECT_TRUE(fails(order("use", "potion"), "refused", {"ready in"}));
  step(30);
  must(order("use", "potion"));
  EXPECT_EQ(count_items(world, knight, "potion"), 0U);
}

TEST_F(Goods, ARecipeUsesUpItsPartsAndChargesForTheRest) {
  const Entity shop = unit("Shop", "red", 2, R"({"Shop": {}})");
  EXPECT_TRUE(fails(order("buy", "ring"), "refused", {"no shop"}));
  must(set(shop, R"({"Team": {"name": "green"}})"));
  EXPECT_TRUE(fails(order("buy", "mail"), "refused", {"no shop"}));
  must(order("buy", "ring"));
  must(order("buy", "potion"));
  must(order("buy", "crown"));
  EXPECT_EQ(currency_of(world, knight, "gold"), 0);
  EXPECT_EQ(count_items(world, knight, "ring"), 0U);
  EXPECT_TRUE(fails(order("buy", "potion"), "refused", {"0 gold"}));
  must(order("sell", "crown"));
  EXPECT_EQ(currency_of(world, knight, "gold"), 25);
  EXPECT_TRUE(fails(order("sell", "crown"), "refused"));
}

TEST_F(Goods, WhatIsDroppedIsTakenOnlyAfterWalkingAway) {
  must(order("add", "ring"));
  const Entity dropped = must(order("drop", "ring"))["pickup"].as_entity();
  EXPECT_TRUE(hear<PickedUp>(3).empty());
  for (const float x : {3.0F, 0.5F}) {
    set_world_position(world, knight, {x, 0, 0});
    step(2);
  }
  EXPECT_EQ(count_items(world, knight, "ring"), 1U);
  EXPECT_FALSE(world.alive(dropped));
}

TEST_F(Goods, APickupWaitsForRoomAndForItsTeam) {
  must(order("add", "ring", 2));
  spawn(R"({"components": {"Pickup": {"item": "mail", "currencies": {"gold": 1}}}})");
  spawn(R"({"components": {"Pickup": {"team": "red", "currencies": {"gold": 10}}}})");
  spawn(R"({"components": {"Transform": {"position": [0, 2, 0]},
            "Pickup": {"currencies": {"gold": 100}, "effect": "shield"}}})");
  EXPECT_EQ(hear<PickedUp>(5).size(), 1U);
  EXPECT_EQ(currency_of(world, knight, "gold"), 155);
  EXPECT_EQ(stacks_of(world, knight, "shield"), 1U);
}

}  // namespace
}  // namespace orrery::test
