#pragma once

#include <orrery/sim/gameplay/catalogue.hpp>
#include <orrery/sim/gameplay/health.hpp>

namespace orrery {

/// Flies along its own -Z, or at its target, and is despawned when it is spent.
struct Projectile {
  float speed = 15;
  float range = 30;
  float radius = 0.2F;
  bool homing = false;
  bool walls = true;
  std::uint32_t pierce = 0;
  Whom whom = Whom::enemies;
  float damage = 0;
  SharedString damage_type;
  SharedString impact;
  float level = 1;
  Entity source;
  SharedString team;
  Entity target;
  SharedArray<Entity> hit;
};

struct ProjectileHit {
  Entity source;
  Entity entity;
  Vec3 point;
};

/// The parameters of projectile.fire. What is left out is as the prefab has it.
struct ProjectileLaunch {
  SharedString prefab;
  Entity source;
  std::optional<Vec3> from;
  Entity target;
  std::optional<Vec3> point;
  std::optional<float> damage;
  SharedString damage_type;
  SharedString impact;
  float level = 1;
};

void describe(Describer<Projectile>& type);
void describe(Describer<ProjectileHit>& type);
void describe(Describer<ProjectileLaunch>& type);

Result<Entity> fire_projectile(World& world, const ProjectileLaunch& launch);
/// Deals the damage, and then runs the impact's actions for its source.
Result<> land_hit(World& world, const Damaged& damage, const SharedString& impact, float level,
                  Vec3 point);

}  // namespace orrery
