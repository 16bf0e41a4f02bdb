#pragma once

#include <string_view>

namespace orrery {

struct Game;

/// The one argument with which a C++ game's own program acts as orrery-runtime.
inline constexpr std::string_view runtime_flag = "--runtime";

/// The main function of orrery-runtime: plays the world that its parent, a GameProcess, sends.
/// Returns the exit status.
int run_runtime(const Game* game = nullptr);

}  // namespace orrery
