#pragma once

#include <orrery/sim/gameplay/catalogue.hpp>

namespace orrery {

class World;

struct AbilitySlot {
  SharedString ability;
  std::uint32_t level = 1;
  float cooldown = 0;
};

struct Abilities {
  SharedArray<AbilitySlot> slots;
  std::uint32_t points = 0;
};

/// An entity has this from when it has paid for an ability until that takes effect.
struct Casting {
  SharedString ability;
  std::uint32_t level = 1;
  Entity target;
  Vec3 point;
  float left = 0;
};

struct AbilityCast {
  Entity entity;
  SharedString ability;
  Entity target;
  Vec3 point;
};

/// What an order is aimed at: an entity, a point, or neither.
struct AimedAt {
  Entity target;
  std::optional<Vec3> point;
};

void describe(Describer<AbilitySlot>& type);
void describe(Describer<Abilities>& type);
void describe(Describer<Casting>& type);
void describe(Describer<AbilityCast>& type);

/// Null if the entity has no such ability.
const AbilitySlot* find_slot(const WorldView& world, Entity entity, std::string_view ability);

/// An ability's formulas, worked out for one caster and level.
struct AbilityTerms {
  float range = 0;
  float cast_seconds = 0;
  float cooldown = 0;
  Value costs = Value::object();
};
AbilityTerms ability_terms(const WorldView& world, Entity entity, std::string_view ability,
                           std::uint32_t level);

/// Refuses for whatever does not depend on the aim: death, a stun, the cooldown, the costs.
Result<> can_cast(const WorldView& world, Entity entity, const AbilitySlot& slot);
/// Pays, and begins a cast that ends in gameplay.step. Nothing changes if it fails.
Result<> cast_ability(World& world, Entity entity, const SharedString& ability, const AimedAt& aim);
/// Likewise for an ability that is in none of the entity's slots. Gives its cooldown.
Result<float> begin_cast(World& world, Entity entity, const AbilitySlot& slot, const AimedAt& aim);
/// What was paid is lost.
void cancel_cast(World& world, Entity entity);

Result<> can_learn(const WorldView& world, Entity entity, const SharedString& ability);
Result<> learn_ability(World& world, Entity entity, const SharedString& ability);

}  // namespace orrery
