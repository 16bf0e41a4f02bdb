#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/physics/components.hpp>

namespace orrery {
namespace {

using namespace gameplay;

Result<> run_for_effect(World& world, Entity entity, const ActiveEffect& effect,
                        logic::Actions CompiledEffect::* actions) {
  const Compiled& compiled = compiled_of(world);
  if (const auto kind = compiled.index(List::effect, effect.effect.view());
      kind && world.alive(entity)) {
    ORRERY_TRY((compiled.effects[*kind].*actions)
                   .run(world, entity,
                        {double{effect.level}, effect.source, static_cast<double>(effect.stacks)}));
  }
  return {};
}

Result<> settle_effects(World& world, Entity entity) {
  if (is_blocked(world, entity, Activity::cast)) {
    cancel_cast(world, entity);
  }
  refresh_halt(world, entity);
  return refresh_attributes(world, entity);
}

Result<> end_effects(World& world, Entity entity, FunctionRef<bool(const ActiveEffect&)> ends) {
  const auto* own = world.get<Effects>(entity);
  if (own == nullptr || std::ranges::none_of(own->active, ends)) {
    return {};
  }
  std::vector<ActiveEffect> kept;
  std::vector<ActiveEffect> ended;
  for (const ActiveEffect& effect : own->active) {
    (ends(effect) ? ended : kept).push_back(effect);
  }
  world.edit<Effects>(entity)->active = std::move(kept);
  ORRERY_TRY(settle_effects(world, entity));
  for (const ActiveEffect& effect : ended) {
    world.send(EffectEnded{entity, effect.effect});
    ORRERY_TRY(run_for_effect(world, entity, effect, &CompiledEffect::on_end));
  }
  return {};
}

/// Joins an effect to one of its kind that is there.
void merge_effect(ActiveEffect& old, const ActiveEffect& added, const EffectKind& kind) {
  old.left = !old.left || !added.left            ? std::optional<float>()
             : kind.stacking == Stacking::extend ? *old.left + *added.left
                                                 : std::max(*old.left, *added.left);
  old.stacks = std::min(old.stacks + (kind.stacking == Stacking::stack ? 1 : 0), kind.max_stacks);
  old.level = added.level;
  old.source = added.source;
}

struct AddEffect {
  Entity entity;
  SharedString effect;
  Entity source;
  float level = 1;
  std::optional<float> seconds;
};

void describe(Describer<AddEffect>& type) {
  type.name("effect.add", "");
  type.field("entity", &AddEffect::entity, unit_doc).required();
  type.field("effect", &AddEffect::effect, "Which.").required().names("effect");
  type.field("source", &AddEffect::source, "For its actions.");
  type.field("level", &AddEffect::level, "For its formulas.");
  type.field("seconds", &AddEffect::seconds, "In place of its own.").unit("s").at_least(0);
}

struct RemoveEffect {
  Entity entity;
  SharedString effect;
};

void describe(Describer<RemoveEffect>& type) {
  type.name("effect.remove", "");
  type.field("entity", &RemoveEffect::entity, unit_doc).required();
  type.field("effect", &RemoveEffect::effect, "Which.").required().names("effect");
}

}  // namespace

void describe(Describer<ActiveEffect>& type) {
  type.name("ActiveEffect", "A status effect on an entity.");
  type.field("effect", &ActiveEffect::effect, "Which.").required().names("effect");
  type.field("left", &ActiveEffect::left, "With none, it stays.").unit("s").at_least(0);
  type.field("stacks", &ActiveEffect::stacks, "How many times it counts.").range(1, 1000);
  type.field("level", &ActiveEffect::level, "For its formulas.");
  type.field("source", &ActiveEffect::source, "Who added it.");
  type.field("since_period", &ActiveEffect::since_period, "Since `on_period` ran.").unit("s");
}

void describe(Describer<Effects>& type) {
  type.name("Effects", "The status effects on an entity. effect.add adds this.");
  type.field("active", &Effects::active, "The oldest first.");
}

void describe(Describer<EffectAdded>& type) {
  type.name("EffectAdded", "An effect has begun, or been added again.");
  type.field("entity", &EffectAdded::entity, "On whom.");
  type.field("effect", &EffectAdded::effect, "Which.").names("effect");
  type.field("source", &EffectAdded::source, "By whom.");
}

void describe(Describer<EffectEnded>& type) {
  type.name("EffectEnded", "An effect has run out, or been removed.");
  type.field("entity", &EffectEnded::entity, "On whom.");
  type.field("effect", &EffectEnded::effect, "Which.").names("effect");
}

Result<> add_effect(World& world, const EffectAdded& added, float level,
                    std::optional<float> seconds) {
  const Entity entity = added.entity;
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY_ASSIGN(const std::size_t index, compiled->find(List::effect, added.effect.view()));
  const EffectKind& kind = compiled->file.effects[index];
  const std::uint32_t stacks = stacks_of(world, entity, kind.name.view());
  if (!world.alive(entity) || (!is_living(world, entity) && !kind.outlasts_death) ||
      (kind.stacking == Stacking::ignore && stacks > 0) ||
      (kind.stacking == Stacking::independent && stacks >= kind.max_stacks)) {
    return {};
  }
  if (const logic::Formula& own = compiled->effects[index].seconds; own && !seconds) {
    seconds = std::max(at_level(own, world, entity, level), 0.0F);
  }
  const ActiveEffect effect{kind.name, seconds, 1, level, added.source};
  if (!world.has<Effects>(entity)) {
    world.add<Effects>(entity);
  }
  std::vector<ActiveEffect>& active = world.edit<Effects>(entity)->active.edit();
  const bool fresh = stacks == 0 || kind.stacking == Stacking::independent;
  if (fresh) {
    active.push_back(effect);
  } else {
    merge_effect(*std::ranges::find(active, kind.name, &ActiveEffect::effect), effect, kind);
  }
  world.send(added);
  ORRERY_TRY(settle_effects(world, entity));
  return fresh ? run_for_effect(world, entity, effect, &CompiledEffect::on_start) : Result<>();
}

Result<> remove_effect(World& world, Entity entity, const SharedString& effect) {
  ORRERY_TRY(check_listed(world, List::effect, effect.view()));
  return end_effects(world, entity, [&](const ActiveEffect& one) { return one.effect == effect; });
}

std::uint32_t stacks_of(const WorldView& world, Entity entity, std::string_view effect) {
  std::uint32_t stacks = 0;
  if (const auto* own = world.get<Effects>(entity)) {
    for (const ActiveEffect& one : own->active) {
      stacks += one.effect.view() == effect ? one.stacks : 0;
    }
  }
  return stacks;
}

bool is_blocked(const WorldView& world, Entity entity, Activity activity) {
  const auto* own = world.get<Effects>(entity);
  return own != nullptr && std::ranges::any_of(own->active, [&](const ActiveEffect& one) {
           const EffectKind* kind = find_kind(gameplay_file(world).effects, one.effect.view());
           return kind != nullptr && std::ranges::contains(kind->blocks, activity);
         });
}

Result<> gameplay::end_effects_at_death(World& world, Entity entity) {
  return end_effects(world, entity, [&](const ActiveEffect& one) {
    const EffectKind* kind = find_kind(gameplay_file(world).effects, one.effect.view());
    return kind == nullptr || !kind->outlasts_death;
  });
}

Result<> gameplay::step_effects(Turn& turn, Entity entity) {
  World& world = turn.world;
  std::vector<ActiveEffect> due;
  for (std::size_t i = 0; i < world.get<Effects>(entity)->active.size(); ++i) {
    const ActiveEffect& seen = world.get<Effects>(entity)->active[i];
    const auto kind = turn.compiled.index(List::effect, seen.effect.view());
    const float period = kind && !turn.compiled.effects[*kind].on_period.empty()
                             ? turn.compiled.file.effects[*kind].period
                             : 0;
    if (!seen.left && period == 0) {
      continue;
    }
    ActiveEffect& effect = world.edit<Effects>(entity)->active.edit()[i];
    if (effect.left) {
      turn.run_down(*effect.left);
    }
    effect.since_period += period > 0 ? turn.seconds : 0;
    if (period > 0 && effect.since_period + turn.seconds / 2 >= period) {
      effect.since_period = std::min(effect.since_period - period, period);
      due.push_back(effect);
    }
  }
  if (world.has<Character>(entity) && is_blocked(world, entity, Activity::move)) {
    world.edit<Character>(entity)->move = {};
    world.edit<Character>(entity)->jump = false;
  }
  for (const ActiveEffect& effect : due) {
    if (stacks_of(world, entity, effect.effect.view()) > 0) {
      ORRERY_TRY(run_for_effect(world, entity, effect, &CompiledEffect::on_period));
    }
  }
  return end_effects(world, entity, [](const ActiveEffect& one) { return one.left == 0.0F; });
}

void gameplay::register_effects(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  registry.add_component<Effects>().needs<Attributes>().on_set(outdating<Effects>);
  registry.add_event<EffectAdded>();
  registry.add_event<EffectEnded>();
  registry.add_command<AddEffect>(
      {"effect.add", Effect::edits, "Puts a status effect on an entity.",
       R"({"entity": "Goblin", "effect": "burning", "source": "Knight"})"},
      [](World& world, const AddEffect& asked) -> Result<Value> {
        ORRERY_TRY(add_effect(world, {asked.entity, asked.effect, asked.source}, asked.level,
                              asked.seconds));
        return Value::object({{"stacks", stacks_of(world, asked.entity, asked.effect.view())}});
      });
  registry.add_command<RemoveEffect>(
      {"effect.remove", Effect::edits, "Ends it, with all its stacks.",
       R"({"entity": "Goblin", "effect": "burning"})"},
      [](World& world, const RemoveEffect& asked) {
        return done(remove_effect(world, asked.entity, asked.effect));
      });
  logic::add_functions(
      registry,
      {{"stacks(entity, @effect) -> number", logic::Reach::own, "How many times it has that.",
        [](Context& context, Arguments of) -> Datum {
          return static_cast<double>(stacks_of(context.world, of[0].entity, of[1].as_text()));
        }},
       {"has_effect(entity, @effect) -> flag", logic::Reach::own, "Whether it has that at all.",
        [](Context& context, Arguments of) -> Datum {
          return stacks_of(context.world, of[0].entity, of[1].as_text()) > 0;
        }}});
}

}  // namespace orrery
