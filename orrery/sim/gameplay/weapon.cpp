#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/projectile.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>

namespace orrery {
namespace {

using namespace gameplay;

/// How much further than the range a target may have got by the end of a windup.
constexpr float swing_reach = 1;

bool is_armed(const WorldView& world, Entity entity) {
  const auto* casting = world.get<Casting>(entity);
  return is_living(world, entity) && !is_blocked(world, entity, Activity::attack) &&
         (casting == nullptr || casting->left == 0);
}

bool is_following(const WorldView& world, Entity entity, Entity target) {
  const auto* agent = world.get<NavAgent>(entity);
  return agent != nullptr && agent->order == NavOrder::follow && agent->target == target;
}

void begin_swing(World& world, Entity entity, Entity target, Vec3 point) {
  Weapon& weapon = *world.edit<Weapon>(entity);
  weapon.wait = weapon.cooldown;
  weapon.swing = weapon.windup;
  weapon.swing_target = target;
  weapon.swing_point = point;
  if (weapon.turns) {
    face(world, entity, point);
  }
}

/// A swing that is given up costs no time.
void drop_swing(World& world, Entity entity) {
  if (const auto* own = world.get<Weapon>(entity); own != nullptr && own->swing) {
    Weapon& weapon = *world.edit<Weapon>(entity);
    weapon.swing.reset();
    weapon.swing_target = {};
    weapon.wait = 0;
  }
}

Result<> strike(Turn& turn, Entity entity, const Weapon& weapon) {
  World& world = turn.world;
  const Affine place = world_matrix(world, entity);
  const Entity target = weapon.swing_target;
  world.send(Attacked{entity, target});
  if (!weapon.projectile.path.empty()) {
    const Vec3 lift{0, weapon.muzzle.y, 0};
    return fire_projectile(world, {.prefab = weapon.projectile.path,
                                   .source = entity,
                                   .from = place.origin + place.rotation() * weapon.muzzle,
                                   .target = target,
                                   .point = weapon.swing_point + lift,
                                   .damage = weapon.damage,
                                   .damage_type = weapon.damage_type,
                                   .impact = weapon.impact})
        .transform([](Entity) {});
  }
  const Damaged blow{target, entity, weapon.damage, weapon.damage_type};
  if (target) {
    return land_hit(world, blow, weapon.impact, 1, world_position(world, target));
  }
  const Standpoint standpoint(world, entity);
  const Vec3 ahead = normalize(weapon.swing_point - place.origin);
  for (const UnitGrid::Found& unit : turn.units().within(place.origin, weapon.range)) {
    const Vec3 there = world_position(world, unit.entity);
    if (standpoint.counts(Whom::enemies, unit.entity) && is_living(world, unit.entity) &&
        dot(normalize(there - place.origin, ahead), ahead) >= math::cos(weapon.arc / 2) - 1e-4F) {
      ORRERY_TRY(land_hit(world, {unit.entity, entity, blow.amount, blow.damage_type},
                          weapon.impact, 1, there));
    }
  }
  return {};
}

/// The ordered target, while that order stands, or else the Targeting's.
Entity weapon_target(World& world, Entity entity) {
  if (const Entity target = world.get<Weapon>(entity)->target) {
    const bool following = is_following(world, entity, target);
    if ((following || !world.has<NavAgent>(entity)) &&
        Standpoint(world, entity).can_target(Whom::enemies, target)) {
      return target;
    }
    world.edit<Weapon>(entity)->target = {};
    drop_swing(world, entity);
    if (following) {
      order_agent(world, entity, NavOrder::stop);
    }
  }
  const auto* targeting = world.get<Targeting>(entity);
  return targeting != nullptr && is_living(world, targeting->target) ? targeting->target : Entity();
}

struct OrderAttack {
  Entity entity;
  Entity target;
  std::optional<Vec3> point;
};

void describe(Describer<OrderAttack>& type) {
  type.name("weapon.attack", "");
  type.field("entity", &OrderAttack::entity, unit_doc).required();
  type.field("target", &OrderAttack::target, "It goes on until this is lost. A NavAgent follows.");
  type.field("point", &OrderAttack::point, "Or else it strikes once that way; by default, ahead.");
}

}  // namespace

void describe(Describer<Weapon>& type) {
  type.name("Weapon", "Strikes when it is ordered to, or when its Targeting's target is in range.");
  type.field("damage", &Weapon::damage, "Of each hit.").at_least(0);
  type.field("damage_type", &Weapon::damage_type, "For resistances.").names("damage type");
  type.field("range", &Weapon::range, "To the target's side.").unit("m").at_least(0);
  type.field("cooldown", &Weapon::cooldown, "From one swing to the next.").unit("s").at_least(0);
  type.field("windup", &Weapon::windup, "From a swing to its hit.").unit("s").at_least(0);
  type.field("arc", &Weapon::arc, "That a blow with no target sweeps.")
      .unit("rad")
      .range(0, 6.2832);
  type.field("projectile", &Weapon::projectile, "A prefab. With none, it is for melee.")
      .asset(AssetKind::text);
  type.field("muzzle", &Weapon::muzzle, "Where that starts, from its origin.").unit("m");
  type.field("impact", &Weapon::impact, "What else a hit does.").names("impact");
  type.field("turns", &Weapon::turns, "Its entity turns to what it strikes.");
  type.field("target", &Weapon::target, "Of weapon.attack.");
  type.field("wait", &Weapon::wait, "Until it can swing.").unit("s").at_least(0);
  type.field("swing", &Weapon::swing, "What is left of a windup.").unit("s").at_least(0);
  type.field("swing_target", &Weapon::swing_target, "Of that swing.");
  type.field("swing_point", &Weapon::swing_point, "Likewise.");
}

void describe(Describer<Attacked>& type) {
  type.name("Attacked", "A Weapon has struck, or fired.");
  type.field("entity", &Attacked::entity, unit_doc);
  type.field("target", &Attacked::target, "If it had one.");
}

Result<> order_attack(World& world, Entity entity, const AimedAt& aim) {
  ORRERY_TRY_ASSIGN(const Weapon* weapon, logic::need<Weapon>(world, entity));
  if (!aim.target) {
    if (!is_armed(world, entity) || weapon->wait > 0 || weapon->swing) {
      return logic::refuse("{} cannot attack just now", entity_label(world, entity));
    }
    const Affine place = world_matrix(world, entity);
    begin_swing(world, entity, {}, aim.point.value_or(place.origin - normalize(place.z) * 100));
    return {};
  }
  const auto* health = world.get<Health>(aim.target);
  if (health == nullptr || !is_living(world, entity) ||
      !Standpoint(world, entity).can_target(Whom::enemies, aim.target)) {
    return logic::refuse("{} cannot attack that entity", entity_label(world, entity));
  }
  if (!is_following(world, entity, aim.target) || weapon->target != aim.target) {
    order_agent(world, entity, NavOrder::follow, {}, aim.target,
                health->radius + weapon->range * 0.85F);
  }
  if (weapon->target != aim.target) {
    if (weapon->swing_target != aim.target) {
      drop_swing(world, entity);
    }
    world.edit<Weapon>(entity)->target = aim.target;
  }
  return {};
}

void stop_unit(World& world, Entity entity) {
  drop_swing(world, entity);
  if (const auto* weapon = world.get<Weapon>(entity); weapon != nullptr && weapon->target) {
    world.edit<Weapon>(entity)->target = {};
  }
  cancel_cast(world, entity);
  order_agent(world, entity, NavOrder::stop);
}

Result<> gameplay::step_weapon(Turn& turn, Entity entity) {
  World& world = turn.world;
  if (world.get<Weapon>(entity)->wait > 0) {
    turn.run_down(world.edit<Weapon>(entity)->wait);
  }
  const Entity target = weapon_target(world, entity);
  const Weapon* weapon = world.get<Weapon>(entity);
  if (!weapon->swing && (!target || weapon->wait > 0)) {
    return {};
  }
  const Vec3 here = world_position(world, entity);
  if (!is_armed(world, entity) ||
      (weapon->swing_target &&
       (!is_living(world, weapon->swing_target) ||
        gap_to(world, here, weapon->swing_target) > weapon->range + swing_reach))) {
    drop_swing(world, entity);
    return {};
  }
  if (!weapon->swing) {
    if (gap_to(world, here, target) > weapon->range) {
      return {};
    }
    begin_swing(world, entity, target, world_position(world, target));
  }
  Weapon& swinging = *world.edit<Weapon>(entity);
  float left = swinging.swing.value_or(0);
  if (!turn.run_down(left)) {
    swinging.swing = left;
    return {};
  }
  const Weapon struck = swinging;
  swinging.swing.reset();
  swinging.swing_target = {};
  return strike(turn, entity, struck);
}

void gameplay::register_weapons(Registry& registry) {
  logic::add_checked<Weapon>(registry).needs<Transform>();
  registry.add_event<Attacked>();
  registry.add_command<OrderAttack>(
      order_info("weapon.attack", "Attacks an enemy, or strikes once.",
                 R"({"entity": "Knight", "target": "Goblin"})"),
      [](World& world, const OrderAttack& asked) {
        return done(order_attack(world, asked.entity, {asked.target, asked.point}));
      });
}

}  // namespace orrery
