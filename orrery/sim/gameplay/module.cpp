#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/attributes.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/inventory.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/module.hpp>
#include <orrery/sim/gameplay/pickup.hpp>
#include <orrery/sim/gameplay/projectile.hpp>
#include <orrery/sim/gameplay/region.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/weapon.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

using namespace gameplay;

struct Pass {
  const Type& (*component)();
  Result<> (*step)(Turn&, Entity);
};

constexpr Pass passes[] = {
    {type_of<MatchState>, step_match},      {type_of<Spawner>, step_spawner},
    {type_of<Attributes>, step_attributes}, {type_of<Health>, step_health},
    {type_of<Effects>, step_effects},       {type_of<Purse>, step_purse},
    {type_of<Abilities>, step_abilities},   {type_of<Inventory>, step_inventory},
    {type_of<Casting>, step_casting},       {type_of<Targeting>, step_targeting},
    {type_of<Weapon>, step_weapon},         {type_of<Projectile>, step_projectile},
    {type_of<Pickup>, step_pickup},         {type_of<Region>, step_region}};

/// A system's parameter, with a query for each pass.
struct PassQueries {
  explicit PassQueries(World& world) {
    for (const Pass& pass : passes) {
      queries.push_back(*QueryBase::make(world, {{&pass.component(), Term::Kind::with}}));
    }
  }
  static void declare(Access& /*access*/) {}

  std::vector<QueryBase> queries;
};

Result<> step_gameplay(World& world, PassQueries& having) {
  const float seconds = game_step(world);
  std::optional<Turn> turn;
  for (std::size_t i = 0; i < std::size(passes) && seconds > 0; ++i) {
    for (const Entity entity : having.queries[i].entities()) {
      if (!turn) {
        ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
        turn.emplace(world, *compiled, seconds);
      }
      if (world.get(entity, passes[i].component()) == nullptr) {
        continue;
      }
      if (const Result<> stepped = passes[i].step(*turn, entity); !stepped) {
        return fail(stepped.error()).within(entity_label(world, entity));
      }
    }
  }
  return {};
}

}  // namespace

void register_gameplay(Registry& registry) {
  for (const auto add : {register_catalogue,   register_teams,          register_attributes,
                         register_health,      register_effects,        register_rewards,
                         register_abilities,   register_inventory,      register_shops,
                         register_pickups,     register_targeting,      register_weapons,
                         register_projectiles, register_regions,        register_spawners,
                         register_match,       register_player_control, register_game_cameras,
                         register_health_bars, register_unit_commands}) {
    add(registry);
  }
  SystemInfo& step =
      registry.add_system("gameplay.step", Stage::gameplay, step_gameplay).after("nav.move");
  for (const Pass& pass : passes) {
    step.subjects.push_back(&pass.component());
  }
}

}  // namespace orrery
