#pragma once

#include <orrery/world/ecs/query_base.hpp>

// Which callbacks are due, at each point of a tick.

namespace orrery {
struct Overlay;
}

namespace orrery::detail {

struct ScriptCode;

/// Starts the scripts that are `waiting`, and then runs timers, fixed_update and systems.
Result<> step_scripts(World& world, const QueryBase& waiting, const QueryBase& running);
/// An event goes to each entity that its fields name, or to every script if they name none.
Result<> deliver_events(World& world, const QueryBase& running);
Result<> run_updates(World& world, const QueryBase& running, double seconds, Overlay& overlay);
Result<> run_on_destroy(World& world, Entity entity);

/// Brings the state of a script that started as another version up to this one.
Result<> migrate_script(World& world, Entity entity, const ScriptCode& code);

/// By rising index, which for a scene's entities is the order of the file.
std::vector<Entity> in_turn(const QueryBase& query);

}  // namespace orrery::detail
