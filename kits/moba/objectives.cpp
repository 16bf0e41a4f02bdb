#include <orrery/sim/fog/fog.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>

#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/objectives.hpp>

namespace orrery::moba {
namespace {

Result<> reward_team(World& world, const TeamReward& reward, Entity killer) {
  const Standpoint standpoint(world, killer);
  for (const Entity hero : Query<With<Hero>>(world).entities()) {
    if (!standpoint.counts(Whom::allies, hero)) {
      continue;
    }
    for (const auto& [currency, amount] : reward.currencies.members()) {
      add_currency(world, hero, currency, amount.as_number());
    }
    ORRERY_TRY(add_experience(world, hero, reward.experience));
    ORRERY_TRY(reward.effect.empty() ? Result<>()
                                     : add_effect(world, {hero, reward.effect, killer}));
  }
  return {};
}

Result<> tend_buildings(World& world, Query<With<Building>>& buildings) {
  for (const Died& death : std::vector(std::from_range, world.events<Died>())) {
    if (const auto* reward = world.get<TeamReward>(death.entity); reward != nullptr) {
      ORRERY_TRY(reward_team(world, TeamReward(*reward), death.killer));
    }
  }
  bool core_fell = false;
  SharedString standing;
  bool contested = false;
  for (const Entity entity : buildings.entities()) {
    const Building& building = *world.get<Building>(entity);
    if (building.core && is_living(world, entity)) {
      const SharedString team = team_of(world, entity);
      contested |= !standing.empty() && !are_allied(world, standing, team);
      standing = team;
    } else {
      core_fell |= building.core;
    }
    const bool shielded =
        std::ranges::all_of(building.after, [&](Entity one) { return is_living(world, one); });
    if (!building.after.empty() && world.get<Health>(entity)->invulnerable != shielded) {
      world.edit<Health>(entity)->invulnerable = shielded;
    }
  }
  return core_fell && !contested ? finish_match(world, standing) : Result<>();
}

/// Twice a second, so that its events are few.
Result<> run_fountains(World& world, Query<With<Fountain>>& fountains) {
  const double now = game_seconds(world) * 2;
  if (static_cast<std::int64_t>(now) == static_cast<std::int64_t>(now + game_step(world) * 2)) {
    return {};
  }
  const UnitGrid units(world);
  for (const Entity entity : fountains.entities()) {
    const Fountain fountain = *world.get<Fountain>(entity);
    const Standpoint standpoint(world, entity);
    for (const auto [unit, gap] : units.within(world_position(world, entity), fountain.radius)) {
      const auto* health = world.get<Health>(unit);
      if (health == nullptr || world.has<Building>(unit)) {
        continue;
      }
      if (standpoint.counts(Whom::enemies, unit)) {
        ORRERY_TRY(deal_damage(world, {unit, entity, fountain.damage / 2}));
        continue;
      }
      heal(world, {unit, entity, health->max * fountain.restores / 2});
      add_currency(world, unit, fountain.currency,
                   currency_limit(world, unit, fountain.currency.view()).value_or(0) *
                       fountain.restores / 2);
    }
  }
  return {};
}

void set_returning(World& world, Entity entity, bool returning) {
  world.edit<Monster>(entity)->returning = returning;
  Health& health = *world.edit<Health>(entity);
  health.invulnerable = returning;
  health.points = health.max;
  health.attacker = {};
}

void tend_monster(World& world, Entity entity) {
  const Vec3 here = world_position(world, entity);
  const Monster monster = *world.get<Monster>(entity);
  const Vec3 home = monster.home.value_or(here);
  const Health& health = *world.get<Health>(entity);
  const Entity foe = health.attacker;
  if (!monster.home) {
    world.edit<Monster>(entity)->home = here;
  } else if (health.points <= 0) {
    // So that it respawns there.
    if (here != home && world.has<Respawn>(entity) && world.get<Respawn>(entity)->left < 1) {
      set_world_position(world, entity, home);
      mark_teleport(world, entity);
    }
  } else if (monster.returning) {
    if (nav_status(world, entity) != NavStatus::moving) {
      set_returning(world, entity, false);
    }
  } else if (foe && (length(here - home) > monster.leash || health.since_hurt > monster.patience ||
                     !order_attack(world, entity, {foe}))) {
    set_returning(world, entity, true);
    order_agent(world, entity, NavOrder::go, home, {}, 0.5F);
  }
}

void tend_monsters(World& world, Query<With<Monster>>& monsters) {
  for (const Entity entity : is_time_to_look(world) ? monsters.entities() : std::vector<Entity>()) {
    tend_monster(world, entity);
  }
}

}  // namespace

void describe(Describer<Building>& type) {
  type.name("Building", "Is invulnerable until one of those before it has fallen.");
  type.field("after", &Building::after, "Those. With none, it can be hurt from the start.");
  type.field("core", &Building::core, "The last side with a core wins the match.");
}

void describe(Describer<Fountain>& type) {
  type.name("Fountain", "Restores its allies, and burns its enemies.");
  type.field("radius", &Fountain::radius, "How far it reaches.").unit("m").at_least(0);
  type.field("restores", &Fountain::restores, "The part of their most, each second.").range(0, 2);
  type.field("currency", &Fountain::currency, "It restores this too.").names("currency");
  type.field("damage", &Fountain::damage, "Each second.").at_least(0);
}

void describe(Describer<Monster>& type) {
  type.name("Monster", "Fights whoever hurts it, and goes home to heal when it is drawn too far.");
  type.field("leash", &Monster::leash, "How far.").unit("m").at_least(0);
  type.field("patience", &Monster::patience, "It also goes when unhurt for this long.")
      .unit("s")
      .range(0, 50);
  type.field("home", &Monster::home, "By default, where it starts.");
  type.field("returning", &Monster::returning, "It is on its way there, and invulnerable.");
}

void describe(Describer<TeamReward>& type) {
  type.name("TeamReward", "Goes to each hero of the team that kills this.");
  type.field("currencies", &TeamReward::currencies, "For each Purse.").names("currency");
  type.field("experience", &TeamReward::experience, "For each.").range(0, 1e9);
  type.field("effect", &TeamReward::effect, "For those who live.").names("effect");
}

void register_objectives(Registry& registry) {
  registry.add_component<Building>().sent_to(Audience::everyone).needs<Health>().needs<Transform>();
  logic::add_checked<Fountain>(registry).needs<Transform>();
  registry.add_component<Monster>()
      .sent_to(Audience::everyone)
      .needs<Health>()
      .needs<Weapon>()
      .needs<NavAgent>()
      .needs<Vision>();
  logic::add_checked<TeamReward>(registry).needs<Health>();
  registry.add_system("moba.buildings", Stage::gameplay, tend_buildings).after("moba.lanes");
  registry.add_system("moba.fountains", Stage::gameplay, run_fountains).after("moba.buildings");
  registry.add_system("moba.monsters", Stage::gameplay, tend_monsters).after("moba.fountains");
}

}  // namespace orrery::moba
