#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

Module scenario_commands(std::shared_ptr<Screen> screen);

}  // namespace orrery
