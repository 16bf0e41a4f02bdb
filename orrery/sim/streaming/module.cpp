#include <orrery/sim/streaming/module.hpp>

namespace orrery {

void register_streaming(Registry& /*registry*/) {}

}  // namespace orrery
