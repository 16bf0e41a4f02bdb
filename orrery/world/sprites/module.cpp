#include <orrery/world/sprites/module.hpp>

namespace orrery {

void register_sprites(Registry& /*registry*/) {}

}  // namespace orrery
