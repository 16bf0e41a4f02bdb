#include <orrery/sim/animation/module.hpp>

namespace orrery {

void register_animation(Registry& /*registry*/) {}

}  // namespace orrery
