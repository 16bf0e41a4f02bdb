#pragma once

#include <orrery/world/scene/editing.hpp>

namespace orrery::detail {

/// What a Prefab made, as it made it, so that a save can hold only the differences. It is apart
/// from Expansion because a prefab's root may have a Model.
struct Instance {
  SharedArray<Expansion::Part> parts;
  Value components;  ///< The owner's own.
};

void describe(Describer<Instance>& type);

/// Visits the parts of an entity, and their parts, each with the key that it has among the entity's
/// overrides. Some may have been despawned.
void visit_parts(const WorldView& world, Entity owner,
                 FunctionRef<void(std::string_view key, const Expansion::Part&)> visit);

/// The live part with this key, or else the only one with this name. Null if there is none.
Entity find_part(const WorldView& world, Entity owner, std::string_view key);

/// What the ids of an entity's parts start with.
std::string part_prefix(const WorldView& world, Entity owner);

/// Through the world's SceneLibrary, if it has one.
Result<Value> read_scene_file(const WorldView& world, std::string_view path);

/// What set_components must be given to turn `made` into the entity's components now.
Value changed_components(const WorldView& world, Entity entity, const Value& made,
                         EntityWriter write_entity);

/// The "overrides" of an entity's entry in a scene.
Value save_overrides(const WorldView& world, Entity owner);
/// Likewise, with the entities that they refer to written otherwise than by id.
Value save_overrides(const WorldView& world, Entity owner, EntityWriter write_entity);
/// How an instance's own components differ from its prefab's, apart from where it stands.
Value own_overrides(const WorldView& world, Entity instance, EntityWriter write_entity);
/// Fails unless the entity has a Prefab, and is no part of another's.
Result<> check_is_instance(const WorldView& world, Entity entity);

/// What each entry of a prefab is called among an instance's overrides.
std::vector<std::string> part_keys(std::span<const Value> entries);

/// A scene of `roots` and all below them. What they refer to elsewhere is named by its id.
Value save_trees(const WorldView& world, std::span<const Entity> roots);

}  // namespace orrery::detail
