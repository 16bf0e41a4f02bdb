#include <orrery/world/pose/module.hpp>

namespace orrery {

std::vector<const Type*> pose_view_types() {
  return {};
}

void register_pose(Registry& /*registry*/) {}

}  // namespace orrery
