#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <span>
#include <vector>

namespace orrery {

class World;
class WorldView;

/// Those of `entities` that are not below another of them, each once, in their order.
std::vector<Entity> topmost_of(const WorldView& world, std::span<const Entity> entities);

/// A scene of these entities and all below them. What they refer to elsewhere is named by its id.
Value copy_entities(const WorldView& world, std::span<const Entity> entities);

enum class PastedIds : std::uint8_t {
  fresh,
  kept,  ///< Each that no entity of the world has.
};

/// Makes the entities of a scene, and returns its roots in the order of the file. References among
/// them lead to the new entities. Any other leads to the entity with that id, or else to none.
/// After a failure, some may have been made.
Result<std::vector<Entity>> paste_entities(World& world, const Value& scene, PastedIds ids);

/// `wanted` if no entity is called that, and otherwise "Crate 2" for "Crate" or "Crate 7", with a
/// number that is above all in use.
SharedString free_name(const WorldView& world, std::string_view wanted);

}  // namespace orrery
