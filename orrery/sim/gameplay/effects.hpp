#pragma once

#include <orrery/sim/gameplay/catalogue.hpp>

namespace orrery {

class World;

struct ActiveEffect {
  SharedString effect;
  std::optional<float> left;  ///< With none, it stays.
  std::uint32_t stacks = 1;
  float level = 1;
  Entity source;
  float since_period = 0;
};

struct Effects {
  SharedArray<ActiveEffect> active;
};

struct EffectAdded {
  Entity entity;
  SharedString effect;
  Entity source;
};

struct EffectEnded {
  Entity entity;
  SharedString effect;
};

void describe(Describer<ActiveEffect>& type);
void describe(Describer<Effects>& type);
void describe(Describer<EffectAdded>& type);
void describe(Describer<EffectEnded>& type);

/// As effect.add does. Without `seconds`, it lasts as long as its kind says.
Result<> add_effect(World& world, const EffectAdded& added, float level = 1,
                    std::optional<float> seconds = {});
Result<> remove_effect(World& world, Entity entity, const SharedString& effect);
std::uint32_t stacks_of(const WorldView& world, Entity entity, std::string_view effect);
bool is_blocked(const WorldView& world, Entity entity, Activity activity);

}  // namespace orrery
