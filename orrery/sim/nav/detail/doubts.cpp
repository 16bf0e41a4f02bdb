#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {

std::vector<NavDoubt> navigation_doubts(World& world) {
  using namespace nav;
  const auto surfaces = surfaces_of(world);
  if (!surfaces) {
    return {{{}, surfaces.error()}};
  }
  std::vector<NavDoubt> doubts;
  const auto doubt = [&](Entity entity, std::string_view code, std::string_view what,
                         const char* hint) {
    // A crowd shares its faults.
    if (std::ranges::count(doubts, hint, [](const NavDoubt& one) { return one.error.hint; }) < 3) {
      doubts.push_back(
          {entity, fail(code, "{}: {}", entity_label(world, entity), what).hint(hint).error()});
    }
  };
  for (const auto& [entity, surface] : *surfaces) {
    if (surface->patches.empty()) {
      doubt(entity, "no_floor", "it has nowhere to stand",
            surface->is_grid ? "Give it 'rows' or a 'size'."
                             : "Give the ground a Collider, with no RigidBody that moves.");
    }
  }
  for (const Entity entity : Query<With<NavAgent>>(world).entities()) {
    const NavAgent& agent = *world.get<NavAgent>(entity);
    const Vec3 position = world_position(world, entity);
    const PlacedSurface* placed = choose_surface(*surfaces, agent, position);
    const Surface* surface = placed != nullptr ? placed->surface.get() : nullptr;
    if (surface != nullptr && !surface->patches.empty() &&
        !footing(*surface, surface->inward(position))) {
      doubt(entity, "no_floor", "its NavAgent is on no floor, and cannot move",
            "Put its origin on the ground. nav.nearest finds a place.");
    } else if (surface != nullptr && !surface->is_grid && agent.radius > 1.5F * surface->radius) {
      doubt(entity, "collider_size", "its NavAgent is wider than any NavMesh allows for",
            "Add a NavMesh with its agent_radius, or it will brush through walls.");
    }
  }
  for (const Entity entity : Query<With<NavLink>>(world).entities()) {
    if (world.get<NavLink>(entity)->open &&
        std::ranges::none_of(*surfaces, [&](const PlacedSurface& placed) {
          return std::ranges::contains(placed.surface->links, entity, &BakedLink::entity);
        })) {
      doubt(entity, "no_floor", "an end of its NavLink is on no floor",
            "Move the entity, or 'end', nearer to one.");
    }
  }
  return doubts;
}

}  // namespace orrery
