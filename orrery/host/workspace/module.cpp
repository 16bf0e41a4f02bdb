#include <orrery/host/workspace/module.hpp>

namespace orrery {

void register_workspace(Registry& /*registry*/) {}

}  // namespace orrery
