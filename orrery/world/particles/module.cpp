#include <orrery/world/particles/module.hpp>

namespace orrery {

std::vector<const Type*> particle_view_types() {
  return {};
}

void register_particles(Registry& /*registry*/) {}

}  // namespace orrery
