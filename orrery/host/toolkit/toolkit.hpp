#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery {

/// The commands for making a game, beside those for playing it: what the `orrery` program adds to
/// a session.
std::vector<Module> toolkit_modules(const std::shared_ptr<Screen>& screen);

}  // namespace orrery
