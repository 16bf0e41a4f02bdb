// The commands that take a unit whole.

#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

struct OneUnit {
  Entity entity;
};

void describe(Describer<OneUnit>& type) {
  type.name("OneUnit", "");
  type.field("entity", &OneUnit::entity, "Which.").required();
}

Value ability_rows(const WorldView& world, Entity entity, const Abilities& abilities) {
  Value rows = Value::array();
  for (const AbilitySlot& slot : abilities.slots) {
    const AbilityTerms terms =
        ability_terms(world, entity, slot.ability.view(), std::max(slot.level, 1U));
    const Result<> ready = can_cast(world, entity, slot);
    Value row = to_value(slot);
    if (const AbilityKind* kind = find_kind(gameplay_file(world).abilities, slot.ability.view())) {
      row.set("aim", to_value(kind->aim));
      row.set("range", kind->range.value.is_null() ? Value() : terms.range);
    }
    row.set("costs", terms.costs);
    row.set("ready", ready.has_value());
    row.set("why_not", ready ? Value() : ready.error().message);
    row.set("learnable", can_learn(world, entity, slot.ability).has_value());
    rows.push(row);
  }
  return rows;
}

Result<Value> inspect_unit(World& world, const OneUnit& asked) {
  const Entity entity = asked.entity;
  ORRERY_TRY(gameplay::load_compiled(world));
  Value reply = Value::object({{"entity", entity},
                               {"team", team_of(world, entity)},
                               {"living", is_living(world, entity)},
                               {"level", level_of(world, entity)},
                               {"attributes", gameplay::attribute_values(world, entity)}});
  if (const auto* health = world.get<Health>(entity)) {
    reply.set("health", Value::object({{"points", health->points}, {"max", health->max}}));
  }
  if (const auto* abilities = world.get<Abilities>(entity)) {
    reply.set("abilities", ability_rows(world, entity, *abilities));
    reply.set("ability_points", abilities->points);
  }
  if (const auto* effects = world.get<Effects>(entity)) {
    reply.set("effects", to_value(effects->active));
  }
  if (const auto* inventory = world.get<Inventory>(entity)) {
    reply.set("items", to_value(inventory->items));
  }
  if (const auto* purse = world.get<Purse>(entity)) {
    reply.set("currencies", purse->amounts);
  }
  return reply;
}

}  // namespace

void gameplay::register_unit_commands(Registry& registry) {
  registry.add_command(
      {"unit.inspect", Effect::reads,
       "Returns an entity's health, attributes, effects and items, and what it can cast.",
       R"({"entity": "Knight"})"},
      inspect_unit);
  registry.add_command<OneUnit>(
      order_info("unit.stop", "Ends its attack, its cast and its walk.", R"({"entity": "Knight"})"),
      [](World& world, const OneUnit& asked) -> Result<Value> {
        stop_unit(world, asked.entity);
        return Value();
      });
}

}  // namespace orrery
