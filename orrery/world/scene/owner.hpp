#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;

/// Gives an entity, and those below it that have no Owner of their own, to an agent.
struct Owner {
  SharedString agent;
};

void describe(Describer<Owner>& type);

/// Empty if nobody owns it.
std::string_view owner_of(const WorldView& world, Entity entity);

}  // namespace orrery
