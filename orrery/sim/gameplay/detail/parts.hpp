#pragma once

#include <orrery/sim/gameplay/detail/compiled.hpp>
#include <orrery/sim/gameplay/targeting.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/transform.hpp>

// What the files of this module have in common.
//
// Actions can do anything to a world, so no pointer to a component is kept across a call that may
// run them. Every timer is a countdown in a component that scenes save.

namespace orrery::gameplay {

using Arguments = std::span<const logic::Datum>;

inline constexpr std::string_view unit_doc = "Whose.";

/// One run of the system gameplay.step.
struct Turn {
  World& world;
  const Compiled& compiled;
  float seconds = 0;
  std::optional<UnitGrid> grid;
  std::optional<std::vector<Entity>> collectors;
  std::optional<std::vector<Entity>> walkers;

  /// The living, as they were when it was first asked for in this turn.
  const UnitGrid& units();
  /// Takes this turn's time off, to the nearest tick. True if none is left.
  bool run_down(float& left) const;
};

/// Those that have any of these components, by rising handle.
std::vector<Entity> entities_having(const WorldView& world,
                                    std::initializer_list<const Type*> types);

// A map of amounts is a Value such as {"gold": 10}.

Result<> check_amounts(const Value& amounts);
Value amount_value(double amount);
void set_amount(Value& amounts, std::string_view name, double amount);

/// Turns an entity about Y, towards a point.
void face(World& world, Entity entity, Vec3 point);
/// Halts its NavAgent, or lets it go, by whether it is dead, casting or held by an effect.
void refresh_halt(World& world, Entity entity);
/// Works out its attributes again, and sets the fields that they drive.
Result<> refresh_attributes(World& world, Entity entity);
/// Has that done in the next turn.
void outdate_attributes(World& world, Entity entity);
/// All of them, by name.
Value attribute_values(const WorldView& world, Entity entity);
Result<> end_effects_at_death(World& world, Entity entity);
Result<> pay_bounty(World& world, Entity victim, Entity killer);

/// A hook for a component that attributes depend on.
template <class T, Result<> (*Check)(World&, Entity) = logic::no_further_check>
Result<> outdating(World& world, Entity entity, const void* old) {
  outdate_attributes(world, entity);
  return logic::undoing<T, Check>(world, entity, old);
}

/// The reply of a command that has none of its own.
inline Result<Value> done(const Result<>& result) {
  return result.transform([] { return Value(); });
}

Result<> step_attributes(Turn& turn, Entity entity);
Result<> step_health(Turn& turn, Entity entity);
Result<> step_effects(Turn& turn, Entity entity);
Result<> step_purse(Turn& turn, Entity entity);
Result<> step_abilities(Turn& turn, Entity entity);
Result<> step_inventory(Turn& turn, Entity entity);
Result<> step_casting(Turn& turn, Entity entity);
Result<> step_targeting(Turn& turn, Entity entity);
Result<> step_weapon(Turn& turn, Entity entity);
Result<> step_projectile(Turn& turn, Entity entity);
Result<> step_pickup(Turn& turn, Entity entity);
Result<> step_region(Turn& turn, Entity entity);
Result<> step_spawner(Turn& turn, Entity entity);
Result<> step_match(Turn& turn, Entity entity);

void register_teams(Registry& registry);
void register_health(Registry& registry);
void register_attributes(Registry& registry);
void register_effects(Registry& registry);
void register_rewards(Registry& registry);
void register_abilities(Registry& registry);
void register_inventory(Registry& registry);
void register_shops(Registry& registry);
void register_pickups(Registry& registry);
void register_targeting(Registry& registry);
void register_weapons(Registry& registry);
void register_projectiles(Registry& registry);
void register_regions(Registry& registry);
void register_spawners(Registry& registry);
void register_match(Registry& registry);
void register_player_control(Registry& registry);
void register_game_cameras(Registry& registry);
void register_health_bars(Registry& registry);
void register_unit_commands(Registry& registry);

}  // namespace orrery::gameplay
