#pragma once

#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/nav/detail/surface.hpp>

namespace orrery {
class Registry;
}

namespace orrery::nav {

struct PlacedSurface {
  Entity entity;
  std::shared_ptr<const Surface> surface;
};

/// The surfaces that the world has now, by rising handle. They are baked if they must be, and are
/// good until the next call. Only a command, or a system that takes the World, may ask.
Result<std::span<const PlacedSurface>> surfaces_of(World& world);

/// The agent's own. Else, of those that reach `position`, the smallest that fits it, or the
/// largest. Null if there is none.
const PlacedSurface* choose_surface(std::span<const PlacedSurface> surfaces, const NavAgent& agent,
                                    Vec3 position);

/// The surface's costs, with the agent's own in `storage` if it has any.
AreaCosts costs_for(const Surface& surface, const NavAgent& agent, std::vector<float>& storage);

void register_atlas(Registry& registry);

}  // namespace orrery::nav
