#pragma once

#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/schema.hpp>
#include <orrery/world/reflect/convert.hpp>

// Changing entities from data. Scenes, commands and scripts all come through here, so they refuse
// the same things in the same words.

namespace orrery {

class WorldView;

/// Spawns an entity with an Identity, a Hierarchy and the defaults of `types`. Without an id it
/// gets one that follows from its name and from the ids before it.
Entity spawn_entity(World& world, Identity identity, std::span<const Type* const> types = {});

/// The types that {"Transform": {...}, ...} gives a value. Derived components are refused.
Result<std::vector<const Type*>> component_types(const Schema& schema, const Value& components);

/// Merges {"Transform": {"position": [0, 1, 0]}, "RigidBody": null} into an entity, field by field.
/// A component that it lacks is added, and one set to null is removed. Everything is checked, and
/// the assets that it names are loaded, before anything changes.
Result<> set_components(World& world, Entity entity, const Value& components,
                        EntityReader read_entity);
/// Likewise, with entities named as find_entity takes them.
Result<> set_components(World& world, Entity entity, const Value& components);

/// Adds or replaces one component whose fields are already checked: loads its assets, stores it,
/// and runs its hook.
Result<> store_component(World& world, Entity entity, const ComponentInfo& component,
                         const void* value);

/// Loads every asset that a component names, for a world that did not come through here.
Result<> load_assets(const WorldView& world);
/// For a world that an earlier version of the game saved: removes each component that names a file,
/// or a mesh, which the game no longer has, and those that need it. Gives an error for each asset.
std::vector<Error> drop_lost_assets(World& world);

/// The entity's components by name, apart from the derived ones.
Value components_value(const WorldView& world, Entity entity,
                       EntityWriter write_entity = write_handle);

/// {"entity", "id", "name", "parent", "world_position", "components"}: an entity in a reply.
Value entity_value(const WorldView& world, Entity entity);

/// The entities that were made from an asset on behalf of the one that has this, such as a model's
/// nodes. A scene file holds only the ways in which they differ from how they were made.
struct Expansion {
  struct Part {
    SharedString key;  ///< Its id is the owner's, a slash, and this.
    Entity entity;
    // As it was made.
    SharedString name;
    Entity parent;
    Value components;
  };

  SharedArray<Part> parts;
};

void describe(Describer<Expansion::Part>& type);
void describe(Describer<Expansion>& type);

}  // namespace orrery
