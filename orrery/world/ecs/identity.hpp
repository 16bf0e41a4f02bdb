#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;

/// What an entity is called. Those made by a scene or a command have one; those spawned from C++
/// have none unless they are given it.
struct Identity {
  SharedString id;    ///< Unique, and the same each time the scene is loaded.
  SharedString name;  ///< For people. It may be empty, or shared with others.
};

void describe(Describer<Identity>& type);

/// The live entity that a handle, an id or a unique name stands for, tried in that order. A handle
/// costs nothing; the other two take a pass over the identities.
Result<Entity> find_entity(const WorldView& world, const Value& reference);

/// For messages: "entity 'Crate' (7v1)", or "entity 7v1".
std::string entity_label(const WorldView& world, Entity entity);

}  // namespace orrery
