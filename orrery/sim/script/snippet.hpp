#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <vector>

// A snippet is a Lua expression, or statements that may end in `return`. It has the library and the
// limits of a script, and no `self`. Reading a global that does not exist is an error.

namespace orrery {

class World;

struct SnippetOptions {
  std::string_view name = "snippet";  ///< Stands for the file in errors.
  bool read_only = false;             ///< As `update` is. The world's hash stays the same.
};

/// A name for which Lua gives nil if there is no such thing: an entity's in world.find, or a key of
/// a table in a component.
struct NameLookup {
  std::string name;
  Result<> found;  ///< The error suggests the nearest name.
};

struct SnippetOutcome {
  Result<Value> value;               ///< As plain_value gives it. Several values come as a list.
  std::vector<std::string> printed;  ///< Up to 1,000 lines, which do not go to the log.
  std::vector<NameLookup> lookups;   ///< Of a snippet that is read-only.
};

/// Runs between two ticks. What a snippet changed before it failed stays changed, and no log has
/// its changes, so give one that writes a fork.
SnippetOutcome run_snippet(World& world, std::string_view code, const SnippetOptions& options = {});

/// Checks the syntax, and runs nothing.
Result<> check_snippet(std::string_view code, std::string_view name = "snippet");

/// A script's data as a component's fields are written: a vector is a list, and an entity a handle.
Value plain_value(const Value& value);

}  // namespace orrery
