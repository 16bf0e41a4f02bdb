#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

struct Purse {
  Value amounts = Value::object();
};

struct Experience {
  float points = 0;
  std::uint32_t level = 1;
};

/// What an entity's death is worth to its enemies.
struct Bounty {
  Value currencies = Value::object();
  float experience = 0;
  float share_radius = 0;
  float score = 0;
};

struct CurrencyChanged {
  Entity entity;
  SharedString currency;
  float amount = 0;
};

struct LevelReached {
  Entity entity;
  std::uint32_t level = 1;
};

void describe(Describer<Purse>& type);
void describe(Describer<Experience>& type);
void describe(Describer<Bounty>& type);
void describe(Describer<CurrencyChanged>& type);
void describe(Describer<LevelReached>& type);

double currency_of(const WorldView& world, Entity entity, std::string_view currency);
/// The most that the entity can hold, if the currency has a `max`.
std::optional<double> currency_limit(const WorldView& world, Entity entity,
                                     std::string_view currency);
/// The sum stays between 0 and that. It does nothing to an entity with no Purse.
void add_currency(World& world, Entity entity, const SharedString& currency, double amount);
/// Refuses unless the entity has each amount of a map such as {"gold": 10}.
Result<> can_afford(const WorldView& world, Entity entity, const Value& amounts);

/// It is 1 with no Experience.
std::uint32_t level_of(const WorldView& world, Entity entity);
/// Each new level gives a point to its Abilities.
Result<> add_experience(World& world, Entity entity, float points);

}  // namespace orrery
