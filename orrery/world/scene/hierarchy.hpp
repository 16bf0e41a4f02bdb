#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

inline constexpr std::uint32_t max_hierarchy_depth = 256;

/// An entity's place in the tree. Read it freely; change it only with set_parent. Despawning an
/// entity despawns its children.
struct Hierarchy {
  Entity parent;
  Entity first_child;
  Entity last_child;
  Entity previous;
  Entity next;
  std::uint32_t depth = 0;
};

void describe(Describer<Hierarchy>& type);

/// Makes `child` the last child of `parent`, or a root if that is null. Its Transform keeps its
/// values, which now count from the new parent. A cycle is refused, and nothing changes.
Result<> set_parent(World& world, Entity child, Entity parent);

/// Puts `child` just before another child of its parent's.
void move_before(World& world, Entity child, Entity sibling);

Entity parent_of(const WorldView& world, Entity entity);
std::vector<Entity> children_of(const WorldView& world, Entity entity);
/// The entity and all below it, each parent before its children.
std::vector<Entity> subtree_of(const WorldView& world, Entity entity);

}  // namespace orrery
