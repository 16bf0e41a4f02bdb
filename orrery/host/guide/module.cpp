#include <orrery/host/guide/module.hpp>

namespace orrery {

void register_guide(Registry& /*registry*/) {}

}  // namespace orrery
