#pragma once

namespace orrery {

struct Game;

/// The whole of an exported game's `game` program: it plays the content that lies beside it, and
/// takes the flags of `orrery run`. Returns the exit status. `make` gives the C++ game, if it is
/// one.
int run_game(int count, const char* const* given, Game (*make)() = nullptr);

}  // namespace orrery
