#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

void register_guide(Registry& registry);

}  // namespace orrery
