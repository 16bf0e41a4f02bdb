#pragma once

#include <orrery/sim/script/detail/script_code.hpp>

// How what a scene or an older script left in Script.state becomes what a script is given.

namespace orrery {
class World;
class WorldView;
}  // namespace orrery

namespace orrery::detail {

/// `given`, with the defaults that it lacks, the rest read as their kinds, and all of it in the one
/// form that comes back from any language.
Result<Value> starting_state(const WorldView& world, Entity entity, const ScriptCode& code,
                             const Value& given);

/// Logs the keys that look like slips for those that the script declares.
void warn_of_misspellings(const World& world, Entity entity, const ScriptCode& code,
                          const Value& given);

/// Makes the starting state the Script's.
Result<> complete_state(World& world, Entity entity);

/// For a script that has not started. A handle that stands for an entity becomes one now, because
/// as text it would name another after a save and a load.
void pin_handles(World& world, Entity entity);

/// Fails if a key's default has become another kind of thing than the value that it holds.
Result<> check_compatible(const ScriptCode& before, const ScriptCode& now, const Value& state);

/// What `migrate` starts from: the defaults, and those values that still fit them.
Value compatible_state(const ScriptCode& code, const Value& old);

}  // namespace orrery::detail
