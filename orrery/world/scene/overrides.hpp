#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

// How the entities that a prefab or a model made differ from it.

namespace orrery {

class WorldView;

struct Origin {
  /// The outermost entity whose Prefab or Model made this one. It may be the entity itself.
  Entity owner;
  Value components;  ///< As they were made.
};

/// The owner is null for an entity that is all the scene's own.
Origin origin_of(const WorldView& world, Entity entity);

/// Of an entity that has a Prefab and is no part of another: {"components", "overrides"}, as a
/// scene file has them, less the position and rotation that every instance has of its own.
Result<Value> overrides_of(const WorldView& world, Entity instance);

/// `prefab`, which is the body of the instance's file, with those overrides made part of it.
Result<Value> with_overrides(const WorldView& world, Entity instance, Value prefab);

}  // namespace orrery
