#pragma once

#include <orrery/host/session/modules.hpp>

namespace orrery {

class Screen;

/// .environment files, and the env.* commands. The module keeps the screen, as view_commands does.
Module training_commands(std::shared_ptr<Screen> screen);

}  // namespace orrery
