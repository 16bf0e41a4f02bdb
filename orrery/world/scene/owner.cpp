#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>

namespace orrery {

void describe(Describer<Owner>& type) {
  type.name("Owner", "Lets an agent with the role of player edit this entity, and those below it.");
  type.field("agent", &Owner::agent, "The name that the agent signs in with.");
}

std::string_view owner_of(const WorldView& world, Entity entity) {
  for (; entity; entity = parent_of(world, entity)) {
    if (const auto* owner = world.get<Owner>(entity)) {
      return owner->agent.view();
    }
  }
  return {};
}

}  // namespace orrery
