#pragma once

#include <orrery/host/project/project.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery::detail {

struct Agent {
  SharedString name;
  SharedString key;
  Role role = Role::player;

  bool operator==(const Agent&) const = default;
};

void describe(Describer<Agent>& type);

/// Those who may sign in, sorted by name. The list is a file that only this user can read or write,
/// so one that came with a downloaded project lets nobody in.
Result<std::vector<Agent>> read_agents(const Project& project);

}  // namespace orrery::detail
