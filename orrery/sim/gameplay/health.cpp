#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/physics/components.hpp>

namespace orrery {
namespace {

using namespace gameplay;

constexpr float longest_grudge = 60;

Result<> die(World& world, Entity entity, Entity killer) {
  Health& health = *world.edit<Health>(entity);
  health.points = 0;
  health.dead = true;
  health.since_death = 0;
  if (auto* respawn = world.edit<Respawn>(entity)) {
    respawn->left = respawn->seconds;
  }
  stop_unit(world, entity);
  refresh_halt(world, entity);
  world.send(Died{entity, killer});
  ORRERY_TRY(pay_bounty(world, entity, killer));
  return end_effects_at_death(world, entity);
}

void revive(World& world, Entity entity, float points) {
  Health& health = *world.edit<Health>(entity);
  health.points = points;
  health.dead = false;
  health.since_death = 0;
  health.attacker = {};
  health.since_hurt = longest_grudge;
  if (auto* respawn = world.edit<Respawn>(entity)) {
    respawn->left = 0;
  }
  refresh_halt(world, entity);
  world.send(Respawned{entity});
}

void step_dead(Turn& turn, Entity entity) {
  World& world = turn.world;
  if (const auto* character = world.get<Character>(entity);
      character != nullptr && character->move != Vec3()) {
    world.edit<Character>(entity)->move = {};
  }
  const Health& health = *world.get<Health>(entity);
  if (const auto* own = world.get<Respawn>(entity); own != nullptr && own->lives != 0U) {
    Respawn& respawn = *world.edit<Respawn>(entity);
    if (turn.run_down(respawn.left)) {
      respawn.lives = respawn.lives.transform([](std::uint32_t lives) { return lives - 1; });
      if (world.alive(respawn.at)) {
        set_world_position(world, entity, world_position(world, respawn.at));
        mark_teleport(world, entity);
      }
      revive(world, entity, world.get<Health>(entity)->max);
    }
  } else if (health.on_death == Remains::despawn) {
    // It stays for at least one tick, so that all who hear of its death can look at it.
    if (health.since_death > 0 && health.since_death >= health.linger) {
      world.despawn(entity);
    } else {
      world.edit<Health>(entity)->since_death += turn.seconds;
    }
  }
}

Result<> check_health(World& world, Entity entity) {
  return check_amounts(world.get<Health>(entity)->resistances);
}

struct ChangeHealth {
  Entity entity;
  float amount = 0;
  Entity source;
};

void describe(Describer<ChangeHealth>& type) {
  type.name("health.heal", "");
  type.field("entity", &ChangeHealth::entity, unit_doc).required();
  type.field("amount", &ChangeHealth::amount, "Less than 0 counts as 0.").required();
  type.field("source", &ChangeHealth::source, "Who does it.");
}

struct DealDamage {
  Entity entity;
  float amount = 0;
  SharedString damage_type;
  Entity source;
};

void describe(Describer<DealDamage>& type) {
  type.name("health.damage", "");
  type.field("entity", &DealDamage::entity, unit_doc).required();
  type.field("amount", &DealDamage::amount, "Before armour and resistance.").required();
  type.field("damage_type", &DealDamage::damage_type, "With none, nothing lessens it.")
      .names("damage type");
  type.field("source", &DealDamage::source, "Who does it.");
}

struct Revive {
  Entity entity;
  float fraction = 1;
};

void describe(Describer<Revive>& type) {
  type.name("health.revive", "");
  type.field("entity", &Revive::entity, unit_doc).required();
  type.field("fraction", &Revive::fraction, "Of its most points.").above(0).at_most(1);
}

/// A rule that hurts whatever it touches should not fail on a wall.
Result<> need_health(const WorldView& world, Entity entity) {
  if (!world.has<Health>(entity)) {
    return logic::refuse("{} has no Health", entity_label(world, entity));
  }
  return {};
}

Value health_reply(const WorldView& world, Entity entity, float amount) {
  const auto* health = world.get<Health>(entity);
  return Value::object({{"amount", amount}, {"points", health != nullptr ? health->points : 0}});
}

void add_health_commands(Registry& registry) {
  registry.add_command<DealDamage>(
      {"health.damage", Effect::edits, "Hurts an entity, and returns by how much.",
       R"({"entity": "Goblin", "amount": 20, "damage_type": "fire", "source": "Knight"})"},
      [](World& world, const DealDamage& asked) -> Result<Value> {
        ORRERY_TRY(need_health(world, asked.entity));
        ORRERY_TRY_ASSIGN(const float lost, deal_damage(world, {asked.entity, asked.source,
                                                                asked.amount, asked.damage_type}));
        return health_reply(world, asked.entity, lost);
      });
  registry.add_command<ChangeHealth>(
      {"health.heal", Effect::edits, "Gives points back to the living.",
       R"({"entity": "Knight", "amount": 20})"},
      [](World& world, const ChangeHealth& asked) -> Result<Value> {
        ORRERY_TRY(need_health(world, asked.entity));
        return health_reply(world, asked.entity,
                            heal(world, {asked.entity, asked.source, asked.amount}));
      });
  registry.add_command<Revive>(
      {"health.revive", Effect::edits, "Brings the dead back, where they lie.",
       R"({"entity": "Fallen", "fraction": 0.5})"},
      [](World& world, const Revive& asked) -> Result<Value> {
        ORRERY_TRY(need_health(world, asked.entity));
        if (is_living(world, asked.entity)) {
          return logic::refuse("{} is not dead", entity_label(world, asked.entity));
        }
        const float points = world.get<Health>(asked.entity)->max * asked.fraction;
        revive(world, asked.entity, points);
        return health_reply(world, asked.entity, points);
      });
}

}  // namespace

void describe(Describer<Remains>& type) {
  type.name("Remains", "What becomes of the dead.");
  type.values({"despawn", "stay"});
}

void describe(Describer<Health>& type) {
  type.name("Health", "What an entity has left to lose.");
  type.field("points", &Health::points, "It dies at 0.").at_least(0);
  type.field("max", &Health::max, "Healing stops here.").above(0);
  type.field("regeneration", &Health::regeneration, "Points a second.").at_least(0);
  type.field("regeneration_delay", &Health::regeneration_delay, "After it was hurt.")
      .unit("s")
      .range(0, longest_grudge);
  type.field("resistances", &Health::resistances, "The part of each damage type that is ignored.")
      .names("damage type");
  type.field("invulnerable", &Health::invulnerable, "No enemy can hurt it, or aim at it.");
  type.field("radius", &Health::radius, "Of its body, for ranges and projectiles.")
      .unit("m")
      .at_least(0);
  type.field("height", &Health::height, "Likewise, up from its origin.").unit("m").at_least(0);
  type.field("on_death", &Health::on_death, "Unless it has a Respawn with lives left.");
  type.field("linger", &Health::linger, "Before it is despawned.").unit("s").at_least(0);
  type.field("attacker", &Health::attacker, "Who last hurt it.");
  type.field("since_hurt", &Health::since_hurt, "It counts up to 60.").unit("s");
  type.field("dead", &Health::dead, "It follows `points`.");
  type.field("since_death", &Health::since_death, "While it lingers.").unit("s");
}

void describe(Describer<Respawn>& type) {
  type.name("Respawn", "Brings an entity back after its death, with full health.");
  type.field("seconds", &Respawn::seconds, "How long that takes.").unit("s").at_least(0);
  type.field("at", &Respawn::at, "Where; by default, where it died.");
  type.field("lives", &Respawn::lives, "How many more times; by default, always.");
  type.field("left", &Respawn::left, "Until it is back.").unit("s").at_least(0);
}

void describe(Describer<Damaged>& type) {
  type.name("Damaged", "An entity has lost points.");
  type.field("entity", &Damaged::entity, "Who.");
  type.field("source", &Damaged::source, "To whom.");
  type.field("amount", &Damaged::amount, "How many.");
  type.field("damage_type", &Damaged::damage_type, "If it had one.").names("damage type");
}

void describe(Describer<Healed>& type) {
  type.name("Healed", "An entity has gained points, other than by regeneration.");
  type.field("entity", &Healed::entity, "Who.");
  type.field("source", &Healed::source, "From whom.");
  type.field("amount", &Healed::amount, "How many.");
}

void describe(Describer<Died>& type) {
  type.name("Died", "An entity has no points left. It is still there.");
  type.field("entity", &Died::entity, "Who.");
  type.field("killer", &Died::killer, "The source of the last damage.");
}

void describe(Describer<Respawned>& type) {
  type.name("Respawned", "A dead entity lives again.");
  type.field("entity", &Respawned::entity, "Who.");
}

bool is_living(const WorldView& world, Entity entity) {
  const auto* health = world.get<Health>(entity);
  return health != nullptr ? health->points > 0 : world.alive(entity);
}

Result<float> deal_damage(World& world, const Damaged& damage) {
  const Entity entity = damage.entity;
  const auto* before = world.get<Health>(entity);
  float amount = damage.amount;
  if (!damage.damage_type.empty()) {
    ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
    ORRERY_TRY_ASSIGN(const auto kind,
                      compiled->find(List::damage_type, damage.damage_type.view()));
    logic::Context context{world, entity, {double{amount}, entity, damage.source}, &world};
    amount = compiled->damage_types[kind].number(context, amount);
  }
  if (before == nullptr || before->invulnerable || is_blocked(world, entity, Activity::damage)) {
    return 0;
  }
  const double resisted =
      std::max(before->resistances[damage.damage_type.view()].as_number(), -1e6);
  amount = std::min(std::max(amount, 0.0F) * static_cast<float>(std::max(1 - resisted, 0.0)),
                    before->points);
  if (!(amount > 0)) {
    return 0;
  }
  Health& health = *world.edit<Health>(entity);
  health.points -= amount;
  health.attacker = damage.source;
  health.since_hurt = 0;
  world.send(Damaged{entity, damage.source, amount, damage.damage_type});
  if (health.points <= 0) {
    ORRERY_TRY(die(world, entity, damage.source));
  }
  return amount;
}

float heal(World& world, const Healed& healing) {
  const auto* health = world.get<Health>(healing.entity);
  if (health == nullptr || health->points <= 0 || health->points >= health->max ||
      healing.amount <= 0) {
    return 0;
  }
  const float points = std::min(health->points + healing.amount, health->max);
  const float gained = points - health->points;
  world.edit<Health>(healing.entity)->points = points;
  world.send(Healed{healing.entity, healing.source, gained});
  return gained;
}

Result<> gameplay::step_health(Turn& turn, Entity entity) {
  World& world = turn.world;
  const Health& own = *world.get<Health>(entity);
  if (own.points <= 0 && !own.dead) {
    return die(world, entity, {});
  }
  if (own.points <= 0) {
    step_dead(turn, entity);
  } else if (own.dead) {
    revive(world, entity, own.points);
  } else if (own.since_hurt < longest_grudge || (own.regeneration > 0 && own.points < own.max)) {
    Health& health = *world.edit<Health>(entity);
    health.since_hurt = std::min(health.since_hurt + turn.seconds, longest_grudge);
    if (health.since_hurt >= health.regeneration_delay && health.points < health.max) {
      health.points = std::min(health.points + health.regeneration * turn.seconds, health.max);
    }
  }
  return {};
}

void gameplay::register_health(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  logic::add_checked<Health, check_health>(registry);
  registry.add_component<Respawn>().needs<Health>();
  registry.add_event<Damaged>();
  registry.add_event<Healed>();
  registry.add_event<Died>();
  registry.add_event<Respawned>();
  add_health_commands(registry);
  logic::add_functions(
      registry,
      {{"living(entity) -> flag", logic::Reach::own, "Whether it exists, and is not dead.",
        [](Context& context, Arguments of) -> Datum {
          return is_living(context.world, of[0].entity);
        }},
       {"health(entity) -> number", logic::Reach::own, "Its points, as a fraction of its most.",
        [](Context& context, Arguments of) {
          const auto* health = context.world.get<Health>(of[0].entity);
          return health != nullptr ? Datum(double{health->points / health->max}) : Datum();
        }}});
}

}  // namespace orrery
