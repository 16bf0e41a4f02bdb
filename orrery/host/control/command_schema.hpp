#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery {

/// The JSON Schema of a command's parameters, with those that every command has.
Value command_schema(const Command& command);

}  // namespace orrery
