#pragma once

#include <orrery/world/reflect/verbatim.hpp>

// What config/game.gameplay declares. A Verbatim is a formula or a list of actions, as it was
// written. docs/gameplay.md is the manual.

namespace orrery {

class WorldView;

/// Which entities count, as seen from one of them. It is its own ally.
enum class Whom : std::uint8_t { enemies, allies, anyone };
enum class Stacking : std::uint8_t { refresh, stack, extend, independent, ignore };
/// What an effect can prevent.
enum class Activity : std::uint8_t { move, attack, cast, damage };
enum class AbilityAim : std::uint8_t { self, entity, point, passive };

struct TeamKind {
  SharedString name;
  SharedArray<SharedString> allies;
  Color color;
};

struct DamageKind {
  SharedString name;
  Verbatim taken;
};

struct AttributeKind {
  SharedString name;
  float base = 0;
  Verbatim formula;
  std::optional<float> min;
  std::optional<float> max;
  SharedString drives;
};

struct AttributeModifier {
  SharedString attribute;
  Verbatim add;
  Verbatim multiply;
};

struct EffectKind {
  SharedString name;
  Verbatim seconds;
  Stacking stacking = Stacking::refresh;
  std::uint32_t max_stacks = 100;
  SharedArray<AttributeModifier> modifiers;
  SharedArray<Activity> blocks;
  float period = 1;
  bool outlasts_death = false;
  Verbatim on_start;
  Verbatim on_period;
  Verbatim on_end;
};

struct AbilityKind {
  SharedString name;
  SharedString title;
  SharedString text;
  AbilityAim aim = AbilityAim::self;
  Whom targets = Whom::enemies;
  Verbatim range;
  Verbatim cast_seconds;
  Verbatim cooldown;
  Verbatim costs;
  std::uint32_t max_level = 1;
  Verbatim learn_if;
  SharedArray<AttributeModifier> modifiers;
  Verbatim condition;
  Verbatim actions;
};

struct ImpactKind {
  SharedString name;
  Verbatim actions;
};

struct PriorityKind {
  SharedString name;
  Verbatim score;
};

struct ItemKind {
  SharedString name;
  SharedString title;
  SharedString text;
  SharedString slot;
  SharedArray<AttributeModifier> modifiers;
  std::uint32_t stack = 1;
  Value price = Value::object();
  SharedArray<SharedString> recipe;
  SharedString use;
  bool consumed = false;
  AssetRef prefab;
};

struct CurrencyKind {
  SharedString name;
  Verbatim max;
  Verbatim regeneration;
  Color color{0.1F, 0.35F, 1, 1};
};

struct PhaseKind {
  SharedString name;
  float seconds = 0;
  SharedString next;
  Verbatim on_start;
};

struct GameplayFile {
  SharedArray<TeamKind> teams;
  SharedArray<DamageKind> damage_types;
  SharedArray<AttributeKind> attributes;
  SharedArray<EffectKind> effects;
  SharedArray<AbilityKind> abilities;
  SharedArray<ImpactKind> impacts;
  SharedArray<PriorityKind> priorities;
  SharedArray<ItemKind> items;
  SharedArray<CurrencyKind> currencies;
  SharedArray<PhaseKind> phases;
  SharedArray<float> levels;
};

void describe(Describer<Whom>& type);
void describe(Describer<Stacking>& type);
void describe(Describer<Activity>& type);
void describe(Describer<AbilityAim>& type);
void describe(Describer<TeamKind>& type);
void describe(Describer<DamageKind>& type);
void describe(Describer<AttributeKind>& type);
void describe(Describer<AttributeModifier>& type);
void describe(Describer<EffectKind>& type);
void describe(Describer<AbilityKind>& type);
void describe(Describer<ImpactKind>& type);
void describe(Describer<PriorityKind>& type);
void describe(Describer<ItemKind>& type);
void describe(Describer<CurrencyKind>& type);
void describe(Describer<PhaseKind>& type);
void describe(Describer<GameplayFile>& type);

/// It is empty if the project has none, or one with a fault. It lasts as long as the world's
/// assets.
const GameplayFile& gameplay_file(const WorldView& world);

/// The entry of that name in one of its lists, or null.
template <class Kind>
const Kind* find_kind(const SharedArray<Kind>& kinds, std::string_view name) {
  for (const Kind& kind : kinds) {
    if (kind.name.view() == name) {
      return &kind;
    }
  }
  return nullptr;
}

}  // namespace orrery
