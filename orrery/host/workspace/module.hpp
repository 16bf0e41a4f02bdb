#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

void register_workspace(Registry& registry);

}  // namespace orrery
