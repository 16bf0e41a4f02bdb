#pragma once

#include <orrery/base/core/result.hpp>

#include <string>

namespace orrery {

class Registry;

/// The Python package's _commands.pyi: a typed method for each command.
std::string command_stubs(const Registry& registry);

/// Writes a wheel of `staged`, which has the folder orrery/, into `folder`, and gives its path. The
/// same files give the same bytes.
Result<std::string> write_wheel(const std::string& staged, const std::string& checkout,
                                const std::string& folder);

}  // namespace orrery
