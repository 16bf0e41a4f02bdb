#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the toolchains of scripts are found, for other builds to find theirs alike. `programs` is the
// folder of the engine's programs.

namespace orrery {

/// An absolute path, or nothing if there is no such program.
std::string find_tool(const std::string& programs, std::string_view name);

/// All that a toolchain gets of an environment, as "NAME=value".
std::vector<std::string> tool_environment(const std::string& programs);

}  // namespace orrery
