#pragma once

#include <orrery/sim/gameplay/abilities.hpp>

namespace orrery {

/// Strikes its own `target`, or else its Targeting's when that is in range.
struct Weapon {
  float damage = 10;
  SharedString damage_type;
  float range = 1.5F;
  float cooldown = 1;
  float windup = 0;
  float arc = 2;
  AssetRef projectile;
  Vec3 muzzle{0, 1, 0};
  SharedString impact;
  bool turns = true;
  // Orders and the engine write these.
  Entity target;
  float wait = 0;
  std::optional<float> swing;  ///< What is left of a windup.
  Entity swing_target;
  Vec3 swing_point;
};

struct Attacked {
  Entity entity;
  Entity target;
};

void describe(Describer<Weapon>& type);
void describe(Describer<Attacked>& type);

/// With a target, it attacks until that is lost, and a NavAgent follows it. Otherwise it strikes
/// once: towards the point, or else ahead.
Result<> order_attack(World& world, Entity entity, const AimedAt& aim);
/// Ends its attack, its cast and its NavAgent's order.
void stop_unit(World& world, Entity entity);

}  // namespace orrery
