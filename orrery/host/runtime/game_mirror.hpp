#pragma once

#include <orrery/host/native/native_game.hpp>
#include <orrery/host/session/modules.hpp>

// A C++ game, for a process that must not load its code. The game's program describes it, as a
// child, and a module of data stands in for it.

namespace orrery {

/// Builds the project's game, and gives a module with its components, resources and events. Each of
/// its commands runs in a child, on a copy of the world. A world that has it cannot step.
///
/// Faults go to the options' log. The module is then of the last good build, or else adds nothing.
Module mirror_native_game(const Project& project, const NativeBuildOptions& options);

/// Fails with `restart_needed` unless `schema` mirrors each type that `program` now has.
Result<> check_mirrored(const Schema& schema, const std::string& program,
                        const std::stop_token& cancel);

}  // namespace orrery
