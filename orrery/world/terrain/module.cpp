#include <orrery/world/terrain/module.hpp>

namespace orrery {

std::vector<const Type*> terrain_view_types() {
  return {};
}

void register_terrain(Registry& /*registry*/) {}

}  // namespace orrery
