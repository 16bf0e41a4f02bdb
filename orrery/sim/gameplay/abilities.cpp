#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/physics/components.hpp>

namespace orrery {
namespace {

using namespace gameplay;

constexpr float unlimited_range = 1e9F;

Result<const AbilitySlot*> need_slot(const WorldView& world, Entity entity,
                                     const SharedString& ability) {
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY(compiled->find(List::ability, ability.view()));
  if (const AbilitySlot* slot = find_slot(world, entity, ability.view())) {
    return slot;
  }
  return logic::refuse("{} has no ability '{}'", entity_label(world, entity), ability.view());
}

AbilitySlot& edit_slot(World& world, Entity entity, const SharedString& ability) {
  return *std::ranges::find(world.edit<Abilities>(entity)->slots.edit(), ability,
                            &AbilitySlot::ability);
}

/// Fills in the cast's target and point.
Result<> aim_cast(const WorldView& world, Entity entity, const AbilityKind& kind, float range,
                  const AimedAt& aim, Casting& cast) {
  const Vec3 here = world_position(world, entity);
  if (kind.aim == AbilityAim::self) {
    cast.target = entity;
    cast.point = here;
    return {};
  }
  if (!aim.target && (kind.aim == AbilityAim::entity || !aim.point)) {
    return logic::refuse("'{}' needs a {}", kind.name.view(),
                         kind.aim == AbilityAim::entity ? "target" : "point");
  }
  const bool at_target = kind.aim == AbilityAim::entity || !aim.point;
  const Whom whom = kind.aim == AbilityAim::entity ? kind.targets : Whom::anyone;
  if (at_target && !Standpoint(world, entity).can_target(whom, aim.target)) {
    return logic::refuse("'{}' cannot be cast at that entity", kind.name.view());
  }
  cast.target = kind.aim == AbilityAim::entity ? aim.target : Entity();
  cast.point = at_target ? world_position(world, aim.target) : aim.point.value_or(here);
  if (const float gap = cast.target ? gap_to(world, here, cast.target) : length(cast.point - here);
      gap > range + 1e-3F) {
    return logic::refuse("'{}' reaches {:g} m, and that is {:.1f} m away", kind.name.view(), range,
                         gap);
  }
  return {};
}

struct CastAbility {
  Entity entity;
  SharedString ability;
  Entity target;
  std::optional<Vec3> point;
};

void describe(Describer<CastAbility>& type) {
  type.name("ability.cast", "");
  type.field("entity", &CastAbility::entity, unit_doc).required();
  type.field("ability", &CastAbility::ability, "Which.").required().names("ability");
  type.field("target", &CastAbility::target, "At whom, or at whose place.");
  type.field("point", &CastAbility::point, "Where.");
}

struct LearnAbility {
  Entity entity;
  SharedString ability;
};

void describe(Describer<LearnAbility>& type) {
  type.name("ability.learn", "");
  type.field("entity", &LearnAbility::entity, unit_doc).required();
  type.field("ability", &LearnAbility::ability, "One of its slots'.").required().names("ability");
}

}  // namespace

void describe(Describer<AbilitySlot>& type) {
  type.name("AbilitySlot", "One of an entity's abilities.");
  type.field("ability", &AbilitySlot::ability, "Which.").required().names("ability");
  type.field("level", &AbilitySlot::level, "It is 0 until it is learnt.");
  type.field("cooldown", &AbilitySlot::cooldown, "Until it is ready.").unit("s").at_least(0);
}

void describe(Describer<Abilities>& type) {
  type.name("Abilities", "What an entity can cast.");
  type.field("slots", &Abilities::slots, "In the order of their keys.");
  type.field("points", &Abilities::points, "For ability.learn.");
}

void describe(Describer<Casting>& type) {
  type.name("Casting", "An ability that is paid for, until it takes effect.");
  type.field("ability", &Casting::ability, "Which.").names("ability");
  type.field("level", &Casting::level, "For its formulas.");
  type.field("target", &Casting::target, "At whom.");
  type.field("point", &Casting::point, "Where.");
  type.field("left", &Casting::left, "Until then.").unit("s").at_least(0);
}

void describe(Describer<AbilityCast>& type) {
  type.name("AbilityCast", "An ability has taken effect.");
  type.field("entity", &AbilityCast::entity, unit_doc);
  type.field("ability", &AbilityCast::ability, "Which.").names("ability");
  type.field("target", &AbilityCast::target, "At whom.");
  type.field("point", &AbilityCast::point, "Where.");
}

const AbilitySlot* find_slot(const WorldView& world, Entity entity, std::string_view ability) {
  if (const auto* abilities = world.get<Abilities>(entity)) {
    for (const AbilitySlot& slot : abilities->slots) {
      if (slot.ability.view() == ability) {
        return &slot;
      }
    }
  }
  return nullptr;
}

AbilityTerms ability_terms(const WorldView& world, Entity entity, std::string_view ability,
                           std::uint32_t level) {
  const Compiled& compiled = compiled_of(world);
  const auto index = compiled.index(List::ability, ability);
  if (!index) {
    return {};
  }
  const CompiledAbility& own = compiled.abilities[*index];
  logic::Context context{world, entity, {static_cast<double>(level)}};
  AbilityTerms terms{own.range.number(context, unlimited_range),
                     std::max(own.cast_seconds.number(context), 0.0F),
                     std::max(own.cooldown.number(context), 0.0F)};
  for (const auto& [currency, amount] : own.costs) {
    set_amount(terms.costs, currency.view(), amount.number(context));
  }
  return terms;
}

Result<> can_cast(const WorldView& world, Entity entity, const AbilitySlot& slot) {
  const std::string_view name = slot.ability.view();
  const AbilityKind* kind = find_kind(gameplay_file(world).abilities, name);
  const char* const hindrance = kind == nullptr || kind->aim == AbilityAim::passive
                                    ? "it is passive"
                                : slot.level == 0            ? "it is not learnt"
                                : !is_living(world, entity)  ? "the caster is dead"
                                : world.has<Casting>(entity) ? "another cast is under way"
                                : is_blocked(world, entity, Activity::cast) ? "an effect blocks it"
                                                                            : nullptr;
  if (hindrance != nullptr) {
    return logic::refuse("'{}' cannot be cast: {}", name, hindrance);
  }
  if (slot.cooldown > 0) {
    return logic::refuse("'{}' is ready in {:.1f} s", name, slot.cooldown);
  }
  return can_afford(world, entity, ability_terms(world, entity, name, slot.level).costs);
}

Result<float> begin_cast(World& world, Entity entity, const AbilitySlot& slot, const AimedAt& aim) {
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY_ASSIGN(const std::size_t index, compiled->find(List::ability, slot.ability.view()));
  ORRERY_TRY(can_cast(world, entity, slot));
  const AbilityTerms terms = ability_terms(world, entity, slot.ability.view(), slot.level);
  Casting cast{.ability = slot.ability, .level = slot.level, .left = terms.cast_seconds};
  ORRERY_TRY(aim_cast(world, entity, compiled->file.abilities[index], terms.range, aim, cast));
  logic::Context context{world, entity, {static_cast<double>(slot.level), cast.target, cast.point}};
  if (const logic::Formula& condition = compiled->abilities[index].condition;
      !condition.holds(context)) {
    return logic::refuse("'{}' needs {}", slot.ability.view(), condition.text());
  }
  for (const auto& [currency, amount] : terms.costs.members()) {
    add_currency(world, entity, currency, -amount.as_number());
  }
  face(world, entity, cast.point);
  world.add(entity, cast);
  refresh_halt(world, entity);
  return terms.cooldown;
}

Result<> cast_ability(World& world, Entity entity, const SharedString& ability,
                      const AimedAt& aim) {
  ORRERY_TRY_ASSIGN(const AbilitySlot* found, need_slot(world, entity, ability));
  const AbilitySlot slot = *found;
  ORRERY_TRY_ASSIGN(const float cooldown, begin_cast(world, entity, slot, aim));
  edit_slot(world, entity, slot.ability).cooldown = cooldown;
  return {};
}

void cancel_cast(World& world, Entity entity) {
  if (world.has<Casting>(entity)) {
    world.remove<Casting>(entity);
    refresh_halt(world, entity);
  }
}

Result<> can_learn(const WorldView& world, Entity entity, const SharedString& ability) {
  ORRERY_TRY_ASSIGN(const AbilitySlot* slot, need_slot(world, entity, ability));
  const Compiled& compiled = compiled_of(world);
  const std::size_t index = compiled.index(List::ability, ability.view()).value_or(0);
  if (world.get<Abilities>(entity)->points == 0) {
    return logic::refuse("{} has no point to spend", entity_label(world, entity));
  }
  if (slot->level >= compiled.file.abilities[index].max_level) {
    return logic::refuse("'{}' is at its highest level", ability.view());
  }
  logic::Context context{world, entity, {slot->level + 1.0}};
  if (const logic::Formula& condition = compiled.abilities[index].learn_if;
      !condition.holds(context)) {
    return logic::refuse("level {} of '{}' needs {}", slot->level + 1, ability.view(),
                         condition.text());
  }
  return {};
}

Result<> learn_ability(World& world, Entity entity, const SharedString& ability) {
  ORRERY_TRY(can_learn(world, entity, ability));
  ++edit_slot(world, entity, ability).level;
  --world.edit<Abilities>(entity)->points;
  outdate_attributes(world, entity);
  return {};
}

Result<> gameplay::step_abilities(Turn& turn, Entity entity) {
  if (std::ranges::any_of(turn.world.get<Abilities>(entity)->slots,
                          [](const AbilitySlot& slot) { return slot.cooldown > 0; })) {
    for (AbilitySlot& slot : turn.world.edit<Abilities>(entity)->slots.edit()) {
      turn.run_down(slot.cooldown);
    }
  }
  return {};
}

Result<> gameplay::step_casting(Turn& turn, Entity entity) {
  World& world = turn.world;
  if (!turn.run_down(world.edit<Casting>(entity)->left)) {
    if (auto* character = world.edit<Character>(entity)) {
      character->move = {};
    }
    return {};
  }
  const Casting cast = *world.get<Casting>(entity);
  cancel_cast(world, entity);
  const auto index = turn.compiled.index(List::ability, cast.ability.view());
  if (!index || (cast.target && !is_living(world, cast.target))) {
    return {};
  }
  const Vec3 point = cast.target ? world_position(world, cast.target) : cast.point;
  world.send(AbilityCast{entity, cast.ability, cast.target, point});
  ORRERY_TRY(turn.compiled.abilities[*index].actions.run(
      world, entity, {static_cast<double>(cast.level), cast.target, point}));
  return {};
}

void gameplay::register_abilities(Registry& registry) {
  registry.add_component<Abilities>().needs<Attributes>().on_set(outdating<Abilities>);
  logic::add_checked<Casting>(registry);
  registry.add_event<AbilityCast>();
  registry.add_command<CastAbility>(
      order_info("ability.cast", "Pays for an ability, and begins to cast it.",
                 R"({"entity": "Knight", "ability": "fireball", "target": "Goblin"})"),
      [](World& world, const CastAbility& asked) {
        return done(cast_ability(world, asked.entity, asked.ability, {asked.target, asked.point}));
      });
  registry.add_command<LearnAbility>(
      order_info("ability.learn", "Spends a point on an ability's next level.",
                 R"({"entity": "Knight", "ability": "fireball"})"),
      [](World& world, const LearnAbility& asked) {
        return done(learn_ability(world, asked.entity, asked.ability));
      });
  logic::add_functions(registry, {{"ready(entity, @ability) -> flag", logic::Reach::own,
                                   "Whether it could cast that now, given something to aim at.",
                                   [](logic::Context& context, Arguments of) -> logic::Datum {
                                     // A cost may ask this in turn.
                                     thread_local bool asking = false;
                                     const AbilitySlot* slot =
                                         find_slot(context.world, of[0].entity, of[1].as_text());
                                     if (slot == nullptr || slot->level == 0 ||
                                         slot->cooldown > 0 || std::exchange(asking, true)) {
                                       return false;
                                     }
                                     const bool ready =
                                         can_cast(context.world, of[0].entity, *slot).has_value();
                                     asking = false;
                                     return ready;
                                   }}});
}

}  // namespace orrery
