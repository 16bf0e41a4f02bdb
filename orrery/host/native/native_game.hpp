#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>

#include <stop_token>

// Building a project's C++ game, with CMake and Ninja, in its cache.

namespace orrery {

/// Whether the project has a CMakeLists.txt that calls orrery_add_game.
bool has_native_game(const Project& project);

/// The C and C++ files of such a project, as paths in it, sorted. Those in scripts/ are left out.
std::vector<std::string> native_game_sources(const Project& project);

enum class NativeProgram : std::uint8_t {
  project,  ///< All of `orrery` and of orrery-runtime, with the game.
  shipped,  ///< What an export names `game`.
  python,   ///< The library that the Python package loads.
};

struct NativeBuildOptions {
  std::string program_folder;  ///< The engine's; if empty, programs_folder().
  Log log;                     ///< Hears of a build that takes more than a moment.
  std::stop_token cancel;
};

struct NativeBuild {
  std::string program;   ///< An absolute path.
  std::string compiler;  ///< "Clang" or "GCC".
  std::string compiler_version;
};

/// Brings the program up to date, if the project is trusted. Nothing if it has no C++ game. Any
/// number of processes may do this at once.
Result<std::optional<NativeBuild>> build_native_game(const Project& project, NativeProgram program,
                                                     const NativeBuildOptions& options = {});

/// The `project` program that the last good build left. Empty if there is none, or no trust.
std::string last_native_game(const Project& project);

}  // namespace orrery
