#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <vector>

namespace orrery {

class World;

/// Makes a scene's entities in a world that is running, whole or not at all, and returns one for
/// each entry. Unlike a paste, it keeps every name and id, so no entity here may have those ids. A
/// reference to something outside the scene leads to the entity with that id, or else to none.
Result<std::vector<Entity>> spawn_trees(World& world, const Value& scene);

/// What an entry that has no id is called in a prefab, and in a cell: its name, or its number.
std::vector<std::string> entry_keys(std::span<const Value> entries);

}  // namespace orrery
