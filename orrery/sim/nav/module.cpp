#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/move.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

Result<> paint_navigation(World& world, Overlay& overlay) {
  NavDebug wanted{false, false};
  Query<const NavDebug>(world).each([&](const NavDebug& one) {
    wanted = {wanted.surfaces || one.surfaces, wanted.paths || one.paths};
  });
  return wanted.surfaces || wanted.paths ? draw_navigation(world, wanted, overlay) : Result<>();
}

}  // namespace

void register_navigation(Registry& registry) {
  registry.add_component<NavProgress>().sent_to(Audience::predictor).is_derived();
  registry.add_component<NavAgent>()
      .sent_to(Audience::predictor)
      .needs<Transform>()
      .needs<NavProgress>();
  registry.add_component<NavMesh>().needs<Transform>();
  registry.add_component<NavGrid>().needs<Transform>();
  registry.add_component<NavArea>().needs<Transform>();
  registry.add_component<NavObstacle>().needs<Transform>();
  registry.add_component<NavLink>().needs<Transform>();
  registry.add_component<NavDebug>();
  registry.add_event<NavArrived>();
  registry.add_event<NavUnreachable>();
  registry.add_event<NavLinkTaken>();
  registry.add_painter("navigation", paint_navigation);
  nav::register_atlas(registry);
  nav::register_movement(registry);
  nav::register_nav_commands(registry);
}

}  // namespace orrery
