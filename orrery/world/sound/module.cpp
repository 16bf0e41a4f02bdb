#include <orrery/world/sound/module.hpp>

namespace orrery {

void register_sound(Registry& /*registry*/) {}

}  // namespace orrery
