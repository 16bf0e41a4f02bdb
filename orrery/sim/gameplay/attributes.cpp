#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/gameplay/rewards.hpp>

#include <cmath>

namespace orrery {
namespace {

using namespace gameplay;

struct Modified {
  double add = 0;
  double multiply = 1;
};

std::vector<Modified> sum_modifiers(const WorldView& world, const Compiled& compiled,
                                    Entity entity) {
  std::vector<Modified> sums(compiled.attributes.size());
  const auto apply = [&](const Modifiers& modifiers, double level, double times) {
    for (const CompiledModifier& one : modifiers) {
      const double factor = at_level(one.multiply, world, entity, level, 1);
      sums[one.attribute].add += at_level(one.add, world, entity, level) * times;
      sums[one.attribute].multiply *= times == 1 ? factor : math::pow(factor, times);
    }
  };
  if (const auto* effects = world.get<Effects>(entity)) {
    for (const ActiveEffect& effect : effects->active) {
      if (const auto kind = compiled.index(List::effect, effect.effect.view())) {
        apply(compiled.effects[*kind].modifiers, effect.level, effect.stacks);
      }
    }
  }
  if (const auto* inventory = world.get<Inventory>(entity)) {
    for (const ItemStack& stack : inventory->items) {
      if (const auto kind = compiled.index(List::item, stack.item.view());
          kind && (stack.equipped || compiled.file.items[*kind].slot.empty())) {
        apply(compiled.items[*kind], 1, stack.equipped ? 1 : stack.count);
      }
    }
  }
  if (const auto* abilities = world.get<Abilities>(entity)) {
    for (const AbilitySlot& slot : abilities->slots) {
      if (const auto kind = compiled.index(List::ability, slot.ability.view());
          kind && slot.level > 0) {
        apply(compiled.abilities[*kind].modifiers, slot.level, 1);
      }
    }
  }
  return sums;
}

/// The value of the field that an attribute drives, if the entity has that.
Value driven_value(const WorldView& world, Entity entity, const CompiledAttribute& attribute) {
  return attribute.drives ? attribute.drives->read(world, entity).value_or(Value()) : Value();
}

Value work_out(const WorldView& world, const Compiled& compiled, Entity entity) {
  // A formula here that asks for an attribute gets it as it last was.
  thread_local bool working = false;
  if (std::exchange(working, true)) {
    const auto* last = world.get<AttributeValues>(entity);
    return last != nullptr ? last->values : Value();
  }
  const std::vector<Modified> sums = sum_modifiers(world, compiled, entity);
  const auto* own = world.get<Attributes>(entity);
  logic::Context context{world, entity, {0.0, static_cast<double>(level_of(world, entity))}};
  Value values = Value::object();
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const AttributeKind& kind = compiled.file.attributes[i];
    const Value* given = own != nullptr ? own->base.find(kind.name.view()) : nullptr;
    const Value start =
        given != nullptr ? *given : driven_value(world, entity, compiled.attributes[i]);
    const double base = start.is_number() ? start.as_number() : kind.base;
    context.locals[0] = base;
    const double plain = compiled.attributes[i].formula(context).number_or(base);
    const double modified = logic::Datum((plain + sums[i].add) * sums[i].multiply).number_or(0);
    const auto value = static_cast<float>(std::min<double>(
        std::max<double>(modified, kind.min.value_or(-1e15F)), kind.max.value_or(1e15F)));
    context.locals.resize(i + 2);
    context.locals.emplace_back(double{value});
    values.set(kind.name.view(), context.locals.back().to_value());
  }
  working = false;
  return values;
}

Result<> check_attributes(World& world, Entity entity) {
  return check_amounts(world.get<Attributes>(entity)->base);
}

}  // namespace

void describe(Describer<Attributes>& type) {
  type.name("Attributes", "An entity's own numbers, which modifiers change.");
  type.field("base", &Attributes::base,
             "By attribute. One that drives a field takes that field's value, if it is left out.")
      .names("attribute");
}

void describe(Describer<AttributeValues>& type) {
  type.name("AttributeValues", "What an entity's Attributes come to.");
  type.field("values", &AttributeValues::values, "By attribute, with modifiers.");
  type.field("current", &AttributeValues::current, "If not, the next tick works them out.");
}

float attribute_of(const WorldView& world, Entity entity, std::string_view name) {
  return static_cast<float>(attribute_values(world, entity)[name].as_number());
}

Value gameplay::attribute_values(const WorldView& world, Entity entity) {
  const auto* known = world.get<AttributeValues>(entity);
  return known != nullptr && known->current ? known->values
                                            : work_out(world, compiled_of(world), entity);
}

void gameplay::outdate_attributes(World& world, Entity entity) {
  if (auto* known = world.edit<AttributeValues>(entity)) {
    known->current = false;
  }
}

Result<> gameplay::refresh_attributes(World& world, Entity entity) {
  if (!world.has<Attributes>(entity)) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  const Value values = work_out(world, *compiled, entity);
  const Value before = std::exchange(*world.edit<AttributeValues>(entity), {values, true}).values;
  const auto* health = world.get<Health>(entity);
  const float most_points = health != nullptr ? health->max : 0;
  for (std::size_t i = 0; i < compiled->attributes.size(); ++i) {
    const std::string_view name = compiled->file.attributes[i].name.view();
    const std::optional<FieldPath>& field = compiled->attributes[i].drives;
    const Value driven = driven_value(world, entity, compiled->attributes[i]);
    if (!field || !driven.is_number()) {
      continue;
    }
    if (world.get<Attributes>(entity)->base.find(name) == nullptr) {
      set_amount(world.edit<Attributes>(entity)->base, name, driven.as_number());
    }
    const Value& value = values[name];
    if (value == before[name] || value.as_number() == driven.as_number()) {
      continue;
    }
    if (const Result<> written =
            field->write(world, entity,
                         field->is_integer() ? amount_value(std::round(value.as_number())) : value);
        !written) {
      return fail(written.error())
          .within(format_text("attribute '{}'", name))
          .hint("Give the attribute a 'min' and a 'max' that the field allows.");
    }
  }
  if (health = world.get<Health>(entity); health != nullptr && health->max != most_points) {
    Health& changed = *world.edit<Health>(entity);
    changed.points = changed.points / most_points * changed.max;
  }
  return {};
}

Result<> gameplay::step_attributes(Turn& turn, Entity entity) {
  if (turn.world.get<AttributeValues>(entity)->current) {
    return {};
  }
  if (turn.world.has<Effects>(entity)) {
    refresh_halt(turn.world, entity);
  }
  return refresh_attributes(turn.world, entity);
}

void gameplay::register_attributes(Registry& registry) {
  registry.add_component<AttributeValues>().is_derived();
  registry.add_component<Attributes>().needs<AttributeValues>().on_set(
      outdating<Attributes, check_attributes>);
  logic::add_functions(
      registry, {{"attribute(entity, @attribute) -> number", logic::Reach::own, "With modifiers.",
                  [](logic::Context& context, Arguments of) {
                    return context.world.alive(of[0].entity)
                               ? logic::Datum(double{
                                     attribute_of(context.world, of[0].entity, of[1].as_text())})
                               : logic::Datum();
                  }}});
}

}  // namespace orrery
