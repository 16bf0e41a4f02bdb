#pragma once

#include <span>
#include <string_view>

namespace orrery {

/// One thing that a script can define, call or read.
struct ScriptApiEntry {
  std::string_view name;  ///< "world.find", "entity:despawn", "entity.alive", "on_create"
  std::string_view signature;
  std::string_view doc;
  /// One that starts with "function" goes in a file whose table is `Script`; any other goes in its
  /// fixed_update. A test runs them all.
  std::string_view example;
};

/// All that the engine gives a script, callbacks first. Each of Lua's own libraries is one entry.
std::span<const ScriptApiEntry> script_api();

}  // namespace orrery
