#pragma once

namespace orrery {

/// The whole of an exported game's `game` program: it plays the content that lies beside it, and
/// takes the flags of `orrery run`. Returns the exit status.
int run_game(int count, const char* const* given);

}  // namespace orrery
