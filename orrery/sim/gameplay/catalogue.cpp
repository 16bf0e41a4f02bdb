#include <orrery/sim/gameplay/catalogue.hpp>

namespace orrery {
namespace {

constexpr std::string_view name_doc = "Its own in this list.";
constexpr std::string_view title_doc = "For players.";
constexpr std::string_view text_doc = "What it does, for players.";

}  // namespace

void describe(Describer<Whom>& type) {
  type.name("Whom", "Which entities count. One is its own ally.");
  type.values({"enemies", "allies", "anyone"});
}

void describe(Describer<Stacking>& type) {
  type.name("Stacking", "What adding an effect does while it is there.");
  type.values({"refresh", "stack", "extend", "independent", "ignore"});
}

void describe(Describer<Activity>& type) {
  type.name("Activity", "What an effect can prevent.");
  type.values({"move", "attack", "cast", "damage"});
}

void describe(Describer<AbilityAim>& type) {
  type.name("AbilityAim", "What an ability is cast at.");
  type.values({"self", "entity", "point", "passive"});
}

void describe(Describer<TeamKind>& type) {
  type.name("TeamKind", "A side.");
  type.field("name", &TeamKind::name, name_doc).required();
  type.field("allies", &TeamKind::allies, "It counts both ways.").names("team");
  type.field("color", &TeamKind::color, "Of its health bars.");
}

void describe(Describer<DamageKind>& type) {
  type.name("DamageKind", "A type of damage.");
  type.field("name", &DamageKind::name, name_doc).required();
  type.field("taken", &DamageKind::taken, "A formula of `amount`, `target` and `source`.");
}

void describe(Describer<AttributeKind>& type) {
  type.name("AttributeKind", "A number that effects, items and abilities modify.");
  type.field("name", &AttributeKind::name, name_doc).required();
  type.field("base", &AttributeKind::base, "For an entity that has none of its own.");
  type.field("formula", &AttributeKind::formula,
             "Its value before modifiers, from `base`, `level` and the attributes above it.");
  type.field("min", &AttributeKind::min, "After modifiers.");
  type.field("max", &AttributeKind::max, "After modifiers.");
  type.field("drives", &AttributeKind::drives, "A field that follows it, such as NavAgent.speed.");
}

void describe(Describer<AttributeModifier>& type) {
  type.name("AttributeModifier", "Changes an attribute. All are added before any multiplies.");
  type.field("attribute", &AttributeModifier::attribute, "Which.").required().names("attribute");
  type.field("add", &AttributeModifier::add, "A formula of `level`.");
  type.field("multiply", &AttributeModifier::multiply, "Likewise.");
}

void describe(Describer<EffectKind>& type) {
  type.name("EffectKind", "A status effect. Its actions have `source`, `level` and `stacks`.");
  type.field("name", &EffectKind::name, name_doc).required();
  type.field("seconds", &EffectKind::seconds, "A formula of `level`. With none, it stays.");
  type.field("stacking", &EffectKind::stacking, "What adding it again does.");
  type.field("max_stacks", &EffectKind::max_stacks, "For `stack` and `independent`.")
      .range(1, 1000);
  type.field("modifiers", &EffectKind::modifiers, "They count once for each stack.");
  type.field("blocks", &EffectKind::blocks, "What it prevents.");
  type.field("period", &EffectKind::period, "Of `on_period`.").unit("s").above(0);
  type.field("outlasts_death", &EffectKind::outlasts_death, "Death does not end it.");
  type.field("on_start", &EffectKind::on_start, "Actions.");
  type.field("on_period", &EffectKind::on_period, "Actions.");
  type.field("on_end", &EffectKind::on_end, "Actions.");
}

void describe(Describer<AbilityKind>& type) {
  type.name("AbilityKind", "Something to cast. Its formulas have `level`.");
  type.field("name", &AbilityKind::name, name_doc).required();
  type.field("title", &AbilityKind::title, title_doc);
  type.field("text", &AbilityKind::text, text_doc);
  type.field("aim", &AbilityKind::aim, "What it is cast at.");
  type.field("targets", &AbilityKind::targets, "If that is an entity.");
  type.field("range", &AbilityKind::range, "A formula. With none, it has no limit.");
  type.field("cast_seconds", &AbilityKind::cast_seconds, "A formula: how long the caster stands.");
  type.field("cooldown", &AbilityKind::cooldown, "A formula.");
  type.field("costs", &AbilityKind::costs, "A formula for each currency.").names("currency");
  type.field("max_level", &AbilityKind::max_level, "How far it can be learnt.").range(1, 1000);
  type.field("learn_if", &AbilityKind::learn_if, "A formula, of the `level` to be learnt.");
  type.field("modifiers", &AbilityKind::modifiers, "For whoever has learnt it.");
  type.field("if", &AbilityKind::condition, "A formula, also of `target` and `point`.");
  type.field("do", &AbilityKind::actions, "Actions, likewise.");
}

void describe(Describer<ImpactKind>& type) {
  type.name("ImpactKind", "What a weapon or a projectile does when it hits.");
  type.field("name", &ImpactKind::name, name_doc).required();
  type.field("do", &ImpactKind::actions, "The attacker's, with `level`, `target` and `point`.")
      .required();
}

void describe(Describer<PriorityKind>& type) {
  type.name("PriorityKind", "A way to choose a target.");
  type.field("name", &PriorityKind::name, name_doc).required();
  type.field("score", &PriorityKind::score,
             "A formula of `target`. The highest wins, and nothing rules it out.")
      .required();
}

void describe(Describer<ItemKind>& type) {
  type.name("ItemKind", "Something to carry.");
  type.field("name", &ItemKind::name, name_doc).required();
  type.field("title", &ItemKind::title, title_doc);
  type.field("text", &ItemKind::text, text_doc);
  type.field("slot", &ItemKind::slot, "Where it is worn. With one, it counts only if equipped.");
  type.field("modifiers", &ItemKind::modifiers, "They count once for each that is carried.");
  type.field("stack", &ItemKind::stack, "How many share a place.").at_least(1);
  type.field("price", &ItemKind::price, "By currency, on top of its parts'.").names("currency");
  type.field("recipe", &ItemKind::recipe, "Its parts, which buying it uses up.").names("item");
  type.field("use", &ItemKind::use, "The ability that using it casts.").names("ability");
  type.field("consumed", &ItemKind::consumed, "Using it uses it up.");
  type.field("prefab", &ItemKind::prefab, "How it looks when dropped.").asset(AssetKind::text);
}

void describe(Describer<CurrencyKind>& type) {
  type.name("CurrencyKind", "Something to spend, such as gold, mana or ammunition.");
  type.field("name", &CurrencyKind::name, name_doc).required();
  type.field("max", &CurrencyKind::max, "A formula.");
  type.field("regeneration", &CurrencyKind::regeneration, "A formula: how much comes a second.");
  type.field("color", &CurrencyKind::color, "Of its bar.");
}

void describe(Describer<PhaseKind>& type) {
  type.name("PhaseKind", "A part of a match.");
  type.field("name", &PhaseKind::name, name_doc).required();
  type.field("seconds", &PhaseKind::seconds, "With 0, it has no limit.").unit("s").at_least(0);
  type.field("next", &PhaseKind::next, "By default, the one below it.").names("phase");
  type.field("on_start", &PhaseKind::on_start, "Actions.");
}

void describe(Describer<GameplayFile>& type) {
  type.name("GameplayFile", "config/game.gameplay: the names and numbers of a game.");
  type.field("teams", &GameplayFile::teams, "For Team.");
  type.field("damage_types", &GameplayFile::damage_types, "For Health.");
  type.field("attributes", &GameplayFile::attributes, "For Attributes.");
  type.field("effects", &GameplayFile::effects, "For Effects.");
  type.field("abilities", &GameplayFile::abilities, "For Abilities.");
  type.field("impacts", &GameplayFile::impacts, "For Weapon and Projectile.");
  type.field("priorities", &GameplayFile::priorities, "For Targeting.");
  type.field("items", &GameplayFile::items, "For Inventory.");
  type.field("currencies", &GameplayFile::currencies, "For Purse.");
  type.field("phases", &GameplayFile::phases, "For MatchState, which starts in the first.");
  type.field("levels", &GameplayFile::levels, "The Experience that level 2 takes, and so on up.")
      .above(0);
}

}  // namespace orrery
