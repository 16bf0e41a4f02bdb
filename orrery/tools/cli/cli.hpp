#pragma once

namespace orrery {

struct Game;

/// The `orrery` program. Returns 0 for success, 1 for a failure that the output explains, and 2 for
/// wrong usage. With a game, it is the program of that game's project.
int run_cli(int count, const char* const* arguments, const Game* game = nullptr);

}  // namespace orrery
