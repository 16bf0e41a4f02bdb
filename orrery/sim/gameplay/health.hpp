#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

enum class Remains : std::uint8_t { despawn, stay };

struct Health {
  float points = 100;
  float max = 100;
  float regeneration = 0;
  float regeneration_delay = 0;
  Value resistances = Value::object();
  bool invulnerable = false;
  float radius = 0.5F;
  float height = 1.5F;
  Remains on_death = Remains::despawn;
  float linger = 0;
  // The engine writes these.
  Entity attacker;
  float since_hurt = 60;
  bool dead = false;
  float since_death = 0;
};

struct Respawn {
  float seconds = 3;
  Entity at;
  std::optional<std::uint32_t> lives;
  float left = 0;
};

/// Shows an entity's Health over it.
struct HealthBar {
  float height = 2.2F;
  Vec2 size{48, 6};
  SharedString currency;
  bool hide_full = false;
};

struct Damaged {
  Entity entity;
  Entity source;
  float amount = 0;
  SharedString damage_type;
};

struct Healed {
  Entity entity;
  Entity source;
  float amount = 0;
};

struct Died {
  Entity entity;
  Entity killer;
};

struct Respawned {
  Entity entity;
};

void describe(Describer<Remains>& type);
void describe(Describer<Health>& type);
void describe(Describer<Respawn>& type);
void describe(Describer<HealthBar>& type);
void describe(Describer<Damaged>& type);
void describe(Describer<Healed>& type);
void describe(Describer<Died>& type);
void describe(Describer<Respawned>& type);

/// Whether it exists, and has points left or no Health at all.
bool is_living(const WorldView& world, Entity entity);

/// Gives how many points were lost, which is 0 for whoever cannot be hurt.
Result<float> deal_damage(World& world, const Damaged& damage);
/// Gives how many were gained. The dead gain none.
float heal(World& world, const Healed& healing);

}  // namespace orrery
