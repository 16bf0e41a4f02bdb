#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/shop.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>

#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/lanes.hpp>
#include <kits/moba/orders.hpp>

namespace orrery::moba {
namespace {

void keep_records(World& world, Query<With<Hero>>& heroes) {
  for (const Died& death : world.events<Died>()) {
    const bool was_hero = world.has<Hero>(death.entity);
    if (was_hero) {
      ++world.edit<Hero>(death.entity)->deaths;
    }
    if (Hero* killer = death.killer != death.entity ? world.edit<Hero>(death.killer) : nullptr) {
      killer->kills += was_hero ? 1 : 0;
      killer->last_hits += world.has<Creep>(death.entity) ? 1 : 0;
    }
  }
  for (const Respawned& back : world.events<Respawned>()) {
    if (const auto* hero = world.get<Hero>(back.entity)) {
      add_currency(world, back.entity, hero->currency,
                   currency_limit(world, back.entity, hero->currency.view()).value_or(0));
    }
  }
  for (const Entity entity : heroes.entities()) {
    const Hero& hero = *world.get<Hero>(entity);
    const float seconds = hero.respawn_seconds +
                          hero.respawn_per_level * static_cast<float>(level_of(world, entity) - 1);
    if (world.get<Respawn>(entity)->seconds != seconds) {
      world.edit<Respawn>(entity)->seconds = seconds;
    }
  }
}

/// Buys one of an item's parts that the hero lacks. True if it has.
bool buy_part(World& world, Entity entity, const SharedString& item) {
  const ItemKind* kind = find_kind(gameplay_file(world).items, item.view());
  return kind != nullptr && std::ranges::any_of(kind->recipe, [&](const SharedString& part) {
           return count_items(world, entity, part.view()) <
                      std::ranges::count(kind->recipe, part) &&
                  (buy_item(world, entity, part) || buy_part(world, entity, part));
         });
}

struct FollowPlan {
  Entity entity;
};

void describe(Describer<FollowPlan>& type) {
  type.name("moba.follow_plan", "");
  type.field("entity", &FollowPlan::entity, "It has a BuildPlan.").required();
}

Result<Value> follow_plan(World& world, const FollowPlan& asked) {
  const Entity entity = asked.entity;
  ORRERY_TRY_ASSIGN(const BuildPlan* found, logic::need<BuildPlan>(world, entity));
  const BuildPlan plan = *found;
  // Of those that it can learn, the least learnt, and among those the first.
  while (world.get<Abilities>(entity)->points > 0) {
    const AbilitySlot* best = nullptr;
    for (const SharedString& ability : plan.abilities) {
      const AbilitySlot* slot = find_slot(world, entity, ability.view());
      if (can_learn(world, entity, ability) && (best == nullptr || slot->level < best->level)) {
        best = slot;
      }
    }
    if (best == nullptr || !learn_ability(world, entity, SharedString(best->ability))) {
      break;
    }
  }
  std::uint32_t next = plan.bought;
  for (; next < plan.items.size() && shop_for(world, entity, plan.items[next]); ++next) {
    if (!buy_item(world, entity, plan.items[next])) {
      buy_part(world, entity, plan.items[next]);
      break;
    }
  }
  if (next != plan.bought) {
    world.edit<BuildPlan>(entity)->bought = next;
  }
  return Value::object({{"next", next < plan.items.size() ? plan.items[next] : Value()}});
}

}  // namespace

void describe(Describer<Hero>& type) {
  type.name("Hero", "A player's unit, or a bot's. It takes moba.order.");
  type.field("respawn_seconds", &Hero::respawn_seconds, "At level 1.").unit("s").at_least(0);
  type.field("respawn_per_level", &Hero::respawn_per_level, "For each more.").unit("s").at_least(0);
  type.field("currency", &Hero::currency, "It is full after a respawn.").names("currency");
  type.field("kills", &Hero::kills, "Of heroes.");
  type.field("deaths", &Hero::deaths, "Its own.");
  type.field("last_hits", &Hero::last_hits, "The creeps that it has killed.");
}

void describe(Describer<BuildPlan>& type) {
  type.name("BuildPlan", "What moba.follow_plan learns and buys.");
  type.field("abilities", &BuildPlan::abilities, "They are learnt evenly, the first first.")
      .names("ability");
  type.field("items", &BuildPlan::items, "They are bought in order, part by part.").names("item");
  type.field("bought", &BuildPlan::bought, "How many of those it has had.");
}

void register_heroes(Registry& registry) {
  logic::add_checked<Hero>(registry)
      .sent_to(Audience::everyone)
      .needs<HeroOrder>()
      .needs<Respawn>()
      .needs<Weapon>()
      .needs<NavAgent>()
      .needs<Abilities>()
      .needs<Inventory>()
      .needs<Purse>()
      .needs<Experience>();
  logic::add_checked<BuildPlan>(registry).needs<Hero>();
  registry.add_system("moba.heroes", Stage::gameplay, keep_records).after("moba.aggro");
  registry.add_command(order_info("moba.follow_plan",
                                  "Spends a hero's points, and at a shop its money, by its plan.",
                                  R"({"entity": "Knight"})"),
                       follow_plan);
}

}  // namespace orrery::moba
