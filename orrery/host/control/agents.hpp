#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery {

/// The agent.* commands, which say who may sign in to a served session.
void register_agents(Registry& registry);

}  // namespace orrery
