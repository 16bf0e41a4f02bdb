#pragma once

#include <orrery/world/reflect/type.hpp>

namespace orrery {

class Registry;

/// Those that an Extract holds.
std::vector<const Type*> pose_view_types();

/// What a model needs to be drawn. sim/animation adds the components that move it.
void register_pose(Registry& registry);

}  // namespace orrery
