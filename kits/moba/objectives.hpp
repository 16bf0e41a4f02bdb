#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// Cannot be hurt until one of those before it has fallen.
struct Building {
  SharedArray<Entity> after;
  bool core = false;
};

/// Restores its allies, and burns its enemies.
struct Fountain {
  float radius = 6;
  float restores = 0.15F;
  SharedString currency;
  float damage = 400;
};

/// Fights whoever hurts it, and goes home to heal when it is drawn too far.
struct Monster {
  float leash = 10;
  float patience = 6;
  std::optional<Vec3> home;
  bool returning = false;
};

/// Goes to each hero of the team that kills this.
struct TeamReward {
  Value currencies = Value::object();
  float experience = 0;
  SharedString effect;
};

void describe(Describer<Building>& type);
void describe(Describer<Fountain>& type);
void describe(Describer<Monster>& type);
void describe(Describer<TeamReward>& type);

}  // namespace orrery::moba
