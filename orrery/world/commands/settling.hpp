#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery {

class Registry;
class World;

/// Brings up to date what follows from several entities, which no one component's hook can see. It
/// runs after each command that edits, and after a scene is loaded, so it must be quick when
/// nothing has changed. Its error fails that command.
using Settler = Result<> (*)(World& world);

/// They run in the order of their names.
void add_settler(Registry& registry, std::string_view name, Settler settler);
Result<> settle(World& world);

}  // namespace orrery
