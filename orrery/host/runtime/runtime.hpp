#pragma once

#include <orrery/base/core/result.hpp>

namespace orrery {

/// The main function of orrery-runtime: plays the game that its parent, a GameProcess, sends.
Result<> serve_game();

}  // namespace orrery
