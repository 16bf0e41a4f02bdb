#pragma once

#include <orrery/world/reflect/type.hpp>

namespace orrery {

class Registry;

/// Those that an Extract holds.
std::vector<const Type*> terrain_view_types();

void register_terrain(Registry& registry);

}  // namespace orrery
