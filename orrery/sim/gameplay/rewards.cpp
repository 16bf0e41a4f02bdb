#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/rewards.hpp>

namespace orrery {
namespace {

using namespace gameplay;

/// Gives how much it changed by.
double change_currency(World& world, Entity entity, std::string_view currency, double amount) {
  const double before = currency_of(world, entity, currency);
  const double after = std::max(
      std::min(before + amount, currency_limit(world, entity, currency).value_or(1e15)), 0.0);
  if (after == before || !world.has<Purse>(entity)) {
    return 0;
  }
  set_amount(world.edit<Purse>(entity)->amounts, currency, after);
  return after - before;
}

Result<> check_purse(World& world, Entity entity) {
  return check_amounts(world.get<Purse>(entity)->amounts);
}

Result<> check_bounty(World& world, Entity entity) {
  return check_amounts(world.get<Bounty>(entity)->currencies);
}

template <bool Spends>
struct MoveCurrency {
  Entity entity;
  SharedString currency;
  double amount = 0;
};

template <bool Spends>
void describe(Describer<MoveCurrency<Spends>>& type) {
  using Self = MoveCurrency<Spends>;
  type.name(Spends ? "currency.spend" : "currency.add", "");
  type.field("entity", &Self::entity, unit_doc).required();
  type.field("currency", &Self::currency, "Which.").required().names("currency");
  type.field("amount", &Self::amount, "How much.").required().at_least(Spends ? 0 : -1e15);
}

Result<Value> move_currency(World& world, Entity entity, const SharedString& currency,
                            double amount, bool spends) {
  ORRERY_TRY(logic::need<Purse>(world, entity));
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY(compiled->find(List::currency, currency.view()));
  if (spends) {
    ORRERY_TRY(can_afford(world, entity, Value::object({{currency, amount}})));
  }
  add_currency(world, entity, currency, spends ? -amount : amount);
  return Value::object({{"amount", amount_value(currency_of(world, entity, currency.view()))}});
}

struct AddExperience {
  Entity entity;
  float points = 0;
};

void describe(Describer<AddExperience>& type) {
  type.name("experience.add", "");
  type.field("entity", &AddExperience::entity, unit_doc).required();
  type.field("points", &AddExperience::points, "How many.").required().range(0, 1e15);
}

}  // namespace

void describe(Describer<Purse>& type) {
  type.name("Purse", "What an entity has to spend.");
  type.field("amounts", &Purse::amounts, "By currency. Only those listed regenerate.")
      .names("currency");
}

void describe(Describer<Experience>& type) {
  type.name("Experience", "Leads to levels. Each gives a point to its Abilities.");
  type.field("points", &Experience::points, "In all.").at_least(0);
  type.field("level", &Experience::level, "It rises as points are added.").range(1, 1e6);
}

void describe(Describer<Bounty>& type) {
  type.name("Bounty", "What an entity's death is worth to its enemies.");
  type.field("currencies", &Bounty::currencies, "For the killer.").names("currency");
  type.field("experience", &Bounty::experience, "Shared by the killer and those near.")
      .range(0, 1e15);
  type.field("share_radius", &Bounty::share_radius, "How near.").unit("m").at_least(0);
  type.field("score", &Bounty::score, "For the killer's team.");
}

void describe(Describer<CurrencyChanged>& type) {
  type.name("CurrencyChanged", "A Purse has changed, other than by regeneration.");
  type.field("entity", &CurrencyChanged::entity, unit_doc);
  type.field("currency", &CurrencyChanged::currency, "Which.").names("currency");
  type.field("amount", &CurrencyChanged::amount, "By how much.");
}

void describe(Describer<LevelReached>& type) {
  type.name("LevelReached", "An entity has gone up one level.");
  type.field("entity", &LevelReached::entity, "Who.");
  type.field("level", &LevelReached::level, "To which.");
}

double currency_of(const WorldView& world, Entity entity, std::string_view currency) {
  const auto* purse = world.get<Purse>(entity);
  return purse != nullptr ? purse->amounts[currency].as_number() : 0;
}

std::optional<double> currency_limit(const WorldView& world, Entity entity,
                                     std::string_view currency) {
  const Compiled& compiled = compiled_of(world);
  const auto kind = compiled.index(List::currency, currency);
  if (!kind || !compiled.currencies[*kind].max) {
    return std::nullopt;
  }
  logic::Context context{world, entity};
  return compiled.currencies[*kind].max.number(context);
}

void add_currency(World& world, Entity entity, const SharedString& currency, double amount) {
  if (const double change = change_currency(world, entity, currency.view(), amount); change != 0) {
    world.send(CurrencyChanged{entity, currency, static_cast<float>(change)});
  }
}

Result<> can_afford(const WorldView& world, Entity entity, const Value& amounts) {
  for (const auto& [currency, amount] : amounts.members()) {
    if (const double has = currency_of(world, entity, currency.view()); has < amount.as_number()) {
      return logic::refuse("{} has {:.0f} {}, and needs {:g}", entity_label(world, entity),
                           __builtin_floor(has), currency.view(), amount.as_number());
    }
  }
  return {};
}

std::uint32_t level_of(const WorldView& world, Entity entity) {
  const auto* experience = world.get<Experience>(entity);
  return experience != nullptr ? experience->level : 1;
}

Result<> add_experience(World& world, Entity entity, float points) {
  ORRERY_TRY_ASSIGN(const Experience* own, logic::need<Experience>(world, entity));
  const std::uint32_t before = own->level;
  const SharedArray<float>& levels = gameplay_file(world).levels;
  Experience& experience = *world.edit<Experience>(entity);
  experience.points += points;
  while (experience.level <= levels.size() && experience.points >= levels[experience.level - 1]) {
    world.send(LevelReached{entity, ++experience.level});
  }
  if (experience.level == before) {
    return {};
  }
  if (auto* abilities = world.edit<Abilities>(entity)) {
    abilities->points += experience.level - before;
  }
  return refresh_attributes(world, entity);
}

Result<> gameplay::pay_bounty(World& world, Entity victim, Entity killer) {
  if (!world.has<Bounty>(victim)) {
    return {};
  }
  const Bounty bounty = *world.get<Bounty>(victim);
  const Standpoint standpoint(world, victim);
  const Vec3 here = world_position(world, victim);
  if (world.alive(killer) && standpoint.counts(Whom::enemies, killer)) {
    for (const auto& [currency, amount] : bounty.currencies.members()) {
      add_currency(world, killer, currency, amount.as_number());
    }
    if (bounty.score != 0 && match_entity(world)) {
      ORRERY_TRY(add_score(world, Standpoint(world, killer).team(), bounty.score));
    }
  }
  std::vector<Entity> sharers = entities_having(world, {&type_of<Experience>()});
  std::erase_if(sharers, [&](Entity one) {
    return !standpoint.counts(Whom::enemies, one) ||
           (one != killer && (!is_living(world, one) ||
                              length(world_position(world, one) - here) >= bounty.share_radius));
  });
  for (const Entity one : sharers) {
    ORRERY_TRY(add_experience(world, one, bounty.experience / static_cast<float>(sharers.size())));
  }
  return {};
}

Result<> gameplay::step_purse(Turn& turn, Entity entity) {
  for (std::size_t i = 0; i < turn.compiled.currencies.size(); ++i) {
    const CompiledCurrency& currency = turn.compiled.currencies[i];
    const std::string_view name = turn.compiled.file.currencies[i].name.view();
    if ((currency.regeneration || currency.max) &&
        turn.world.get<Purse>(entity)->amounts.find(name) != nullptr) {
      logic::Context context{turn.world, entity};
      change_currency(turn.world, entity, name,
                      double{currency.regeneration.number(context)} * turn.seconds);
    }
  }
  return {};
}

void gameplay::register_rewards(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  logic::add_checked<Purse, check_purse>(registry);
  registry.add_component<Experience>().on_set(outdating<Experience>);
  logic::add_checked<Bounty, check_bounty>(registry).needs<Health>();
  registry.add_event<CurrencyChanged>();
  registry.add_event<LevelReached>();
  registry.add_command<MoveCurrency<false>>(
      {"currency.add", Effect::edits, "Adds to a Purse, or takes what there is.",
       R"({"entity": "Knight", "currency": "gold", "amount": 25})"},
      [](World& world, const MoveCurrency<false>& asked) {
        return move_currency(world, asked.entity, asked.currency, asked.amount, false);
      });
  registry.add_command<MoveCurrency<true>>(
      {"currency.spend", Effect::edits, "Takes from a Purse, or is refused if it has too little.",
       R"({"entity": "Knight", "currency": "gold", "amount": 25})"},
      [](World& world, const MoveCurrency<true>& asked) {
        return move_currency(world, asked.entity, asked.currency, asked.amount, true);
      });
  registry.add_command<AddExperience>(
      {"experience.add", Effect::edits, "Gives experience, and returns the level.",
       R"({"entity": "Knight", "points": 150})"},
      [](World& world, const AddExperience& asked) -> Result<Value> {
        ORRERY_TRY(add_experience(world, asked.entity, asked.points));
        return Value::object({{"level", level_of(world, asked.entity)}});
      });
  logic::add_functions(
      registry,
      {{"currency(entity, @currency) -> number", logic::Reach::own, "How much of that it has.",
        [](Context& context, Arguments of) -> Datum {
          return currency_of(context.world, of[0].entity, of[1].as_text());
        }},
       {"level_of(entity) -> number", logic::Reach::own, "By its Experience, or else 1.",
        [](Context& context, Arguments of) -> Datum {
          return static_cast<double>(level_of(context.world, of[0].entity));
        }}});
}

}  // namespace orrery
