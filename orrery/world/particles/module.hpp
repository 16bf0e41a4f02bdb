#pragma once

#include <orrery/world/reflect/type.hpp>

namespace orrery {

class Registry;

/// Those that an Extract holds.
std::vector<const Type*> particle_view_types();

void register_particles(Registry& registry);

}  // namespace orrery
