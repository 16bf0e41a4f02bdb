#include <orrery/sim/behavior/module.hpp>
#include <orrery/sim/gameplay/module.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/rules/rules.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/sim/tempo/time_commands.hpp>
#include <tests/sim/gameplay/arena.hpp>

namespace orrery::test {
namespace {

constexpr std::string_view arena_catalogue = R"-({"kind": "gameplay", "version": 1,
"teams": [{"name": "blue", "allies": ["green"], "color": [0, 0, 1, 1]}, {"name": "green"}, {"name": "red"}],
"damage_types": [{"name": "fire"}, {"name": "steel", "taken": "amount - attribute(target, 'armour')"}],
"attributes": [
  {"name": "strength"}, {"name": "armour", "min": 0, "max": 8},
  {"name": "vigour", "formula": "base + strength * 10 + (level - 1) * 50", "drives": "Health.max"},
  {"name": "pace", "drives": "NavAgent.speed"}],
"currencies": [{"name": "gold"}, {"name": "mana", "max": 50, "regeneration": 6}],
"effects": [
  {"name": "burning", "seconds": 1, "period": 0.25, "stacking": "stack", "max_stacks": 3,
   "on_period": {"health.damage": {"entity": "=self", "amount": "=2 * stacks", "source": "=source"}}},
  {"name": "slow", "seconds": "level", "modifiers": [{"attribute": "pace", "multiply": 0.5}]},
  {"name": "longer", "seconds": 1, "stacking": "extend"},
  {"name": "once", "seconds": 1, "stacking": "ignore"},
  {"name": "each", "seconds": 1, "stacking": "independent", "modifiers": [{"attribute": "armour", "add": 3}]},
  {"name": "stun", "seconds": 0.5, "blocks": ["move", "attack", "cast"]},
  {"name": "shield", "blocks": ["damage"], "outlasts_death": true},
  {"name": "bomb", "seconds": 0.1, "on_start": {"health.heal": {"entity": "=self", "amount": 5}},
   "on_end": {"after": 0.1, "do": {"health.damage": {"entity": "=self", "amount": 30}}}},
  {"name": "echo", "stacking": "independent", "on_start": {"effect.add": {"entity": "=self", "effect": "echo"}}}],
"abilities": [
  {"name": "zap", "aim": "entity", "range": 5, "cooldown": 1, "costs": {"mana": "10 * level"}, "max_level": 2,
   "learn_if": "level_of(self) >= level",
   "do": {"health.damage": {"entity": "=target", "amount": "=20 * level", "source": "=self"}}},
  {"name": "blast", "aim": "point", "range": 6, "cast_seconds": 0.5,
   "do": {"each": "enemies(point, 1)", "do": {"health.damage": {"entity": "=it", "amount": 15}}}},
  {"name": "mend", "cooldown": 0.5, "if": "health(self) < 1", "do": {"health.heal": {"entity": "=self", "amount": 25}}},
  {"name": "brawn", "aim": "passive", "modifiers": [{"attribute": "strength", "add": "4 * level"}]}],
"impacts": [{"name": "ignite", "do": {"effect.add": {"entity": "=target", "effect": "burning", "source": "=self"}}}],
"priorities": [{"name": "weakest", "score": "if(health(target) < 1, -health(target), nothing)"}],
"items": [
  {"name": "potion", "stack": 3, "price": {"gold": 5}, "use": "mend", "consumed": true},
  {"name": "ring", "price": {"gold": 20}, "modifiers": [{"attribute": "strength", "add": 1}]},
  {"name": "crown", "price": {"gold": 10}, "recipe": ["ring", "ring"], "modifiers": [{"attribute": "strength", "add": 5}]},
  {"name": "mail", "slot": "body", "modifiers": [{"attribute": "armour", "add": 4}]},
  {"name": "plate", "slot": "body", "modifiers": [{"attribute": "armour", "add": 7}]}],
"phases": [{"name": "ready", "seconds": 0.5}, {"name": "play", "seconds": 1, "on_start": {"score.add": {"team": "red"}}}],
"levels": [100, 300]})-";

}  // namespace

Arena::Arena()
    : Game({register_game_time, register_input, register_scripts, register_physics,
            logic::register_logic, register_rules, register_navigation, register_behavior,
            register_gameplay}) {
  folder.write("config/game.gameplay", arena_catalogue);
  constexpr std::string_view actions = R"({"kind": "input", "version": 1, "actions": [
    {"name": "move", "type": "vector"}, {"name": "aim", "type": "vector"},
    {"name": "zoom", "type": "axis"}, {"name": "go"}, {"name": "hit"}, {"name": "first"}]})";
  folder.write("config/input.json", actions);
  services->provide(std::make_shared<InputMap>(must(parse_input_map(actions))));
  services->provide(std::make_shared<ScriptHost>());
  folder.write("prefabs/arrow.prefab", R"({"kind": "prefab", "version": 1, "entities": [
    {"components": {"Projectile": {"speed": 30, "range": 12, "homing": true}}}]})");
  folder.write("prefabs/rat.prefab", R"({"kind": "prefab", "version": 1, "entities": [
    {"name": "Rat", "components": {"Transform": {"scale": [2, 2, 2]}, "Health": {"points": 20},
     "Targeting": {}, "Weapon": {"range": 6, "cooldown": 0.3, "impact": "ignite",
                                 "projectile": "prefabs/arrow.prefab"}}}]})");
}

Entity Arena::unit(std::string_view name, std::string_view team, float x,
                   std::string_view components) {
  const std::string parameters = format_text(
      R"({{"name": "{}", "components": {{"Transform": {{"position": [{}, 0, 0]}}, "Health": {{}},
           "Team": {{"name": "{}"}}}}}})",
      name, x, team);
  const Entity entity = spawn(parameters.c_str());
  must(set(entity, components));
  return entity;
}

Value Arena::eval(std::string_view formula, Entity self) {
  return must(
      call("formula.eval", Value::object({{"formula", formula}, {"entity", self}})))["value"];
}

void Arena::press(std::string_view action, const char* value) {
  must(call("input.set", Value::object({{"action", action}, {"value", json(value)}})));
}

}  // namespace orrery::test
