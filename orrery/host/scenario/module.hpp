#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

/// The commands for trying a game out: scenario.run, script.eval and replay.save.
Module scenario_commands(std::shared_ptr<Screen> screen);

}  // namespace orrery
