#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/player_control.hpp>
#include <orrery/sim/gameplay/region.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/physics/components.hpp>

namespace orrery {

void describe(Describer<Region>& type) {
  type.name("Region", "A trigger with no physics. It knows whose origins are in it.");
  type.field("half_extents", &Region::half_extents, "Of its box, which its Transform scales.")
      .unit("m")
      .at_least(0);
  type.field("radius", &Region::radius, "Above 0, it is a ball.").unit("m").at_least(0);
  type.field("having", &Region::having,
             "Who counts. By default, those with Health, PlayerControl, NavAgent or Character.")
      .names("component");
  type.field("team", &Region::team, "The only one that counts.").names("team");
  type.field("occupants", &Region::occupants, "The dead are not among them.");
}

void describe(Describer<RegionEntered>& type) {
  type.name("RegionEntered", "An entity has come into a Region.");
  type.field("region", &RegionEntered::region, "Which.");
  type.field("entity", &RegionEntered::entity, "Who.");
}

void describe(Describer<RegionExited>& type) {
  type.name("RegionExited", "An entity has left a Region, died, or gone.");
  type.field("region", &RegionExited::region, "Which.");
  type.field("entity", &RegionExited::entity, "Who.");
}

Result<> gameplay::step_region(Turn& turn, Entity entity) {
  World& world = turn.world;
  const Region region = *world.get<Region>(entity);
  std::vector<Entity> inside;
  if (!region.having.empty()) {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component,
                      world.schema().component(region.having.view()));
    inside = entities_having(world, {component->type});
  } else {
    if (!turn.walkers) {
      turn.walkers = entities_having(world, {&type_of<Health>(), &type_of<PlayerControl>(),
                                             &type_of<NavAgent>(), &type_of<Character>()});
    }
    inside = *turn.walkers;
  }
  const Affine to_local = inverse(world_matrix(world, entity));
  std::erase_if(inside, [&](Entity one) {
    const Vec3 at = abs(to_local.point(world_position(world, one)));
    const bool within = region.radius > 0 ? length(at) <= region.radius
                                          : max(at, region.half_extents) == region.half_extents;
    return !within || one == entity || !is_living(world, one) ||
           (!region.team.empty() && team_of(world, one) != region.team);
  });
  if (std::ranges::equal(inside, region.occupants)) {
    return {};
  }
  for (const Entity one : region.occupants) {
    if (!std::ranges::binary_search(inside, one)) {
      world.send(RegionExited{entity, one});
    }
  }
  for (const Entity one : inside) {
    if (!std::ranges::contains(region.occupants, one)) {
      world.send(RegionEntered{entity, one});
    }
  }
  world.edit<Region>(entity)->occupants = std::move(inside);
  return {};
}

void gameplay::register_regions(Registry& registry) {
  logic::add_checked<Region>(registry).needs<Transform>();
  registry.add_event<RegionEntered>();
  registry.add_event<RegionExited>();
}

}  // namespace orrery
