#pragma once

#include <orrery/world/reflect/type.hpp>

namespace orrery {

class Registry;

/// Those that an Extract holds.
std::vector<const Type*> pose_view_types();

void register_pose(Registry& registry);

}  // namespace orrery
