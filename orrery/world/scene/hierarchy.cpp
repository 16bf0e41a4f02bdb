#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

Hierarchy links_of(const WorldView& world, Entity entity) {
  const auto* links = world.get<Hierarchy>(entity);
  return links != nullptr ? *links : Hierarchy();
}

void unlink(World& world, Entity child) {
  const Hierarchy links = links_of(world, child);
  if (!links.parent) {
    return;
  }
  // While a tree is being despawned, the parent may be gone, or may have let go of the child.
  const Hierarchy above = links_of(world, links.parent);
  if (links.previous) {
    world.edit<Hierarchy>(links.previous)->next = links.next;
  } else if (above.first_child == child) {
    world.edit<Hierarchy>(links.parent)->first_child = links.next;
  }
  if (links.next) {
    world.edit<Hierarchy>(links.next)->previous = links.previous;
  } else if (above.last_child == child) {
    world.edit<Hierarchy>(links.parent)->last_child = links.previous;
  }
  *world.edit<Hierarchy>(child) = {.first_child = links.first_child,
                                   .last_child = links.last_child};
}

void link(World& world, Entity child, Entity parent) {
  world.add(parent, type_of<Hierarchy>());
  world.add(child, type_of<Hierarchy>());
  const Entity previous = std::exchange(world.edit<Hierarchy>(parent)->last_child, child);
  (previous ? world.edit<Hierarchy>(previous)->next : world.edit<Hierarchy>(parent)->first_child) =
      child;
  Hierarchy& links = *world.edit<Hierarchy>(child);
  links.parent = parent;
  links.previous = previous;
}

/// A hook further down may despawn this entity again, which ends it at once. So its parent lets go
/// of it first, while it still points up for the hooks that ask where they are.
void leave_tree(World& world, Entity entity) {
  if (const Hierarchy links = links_of(world, entity); links.parent) {
    unlink(world, entity);
    world.edit<Hierarchy>(entity)->parent = links.parent;
  }
  while (links_of(world, entity).first_child) {
    for (const Entity child : children_of(world, entity)) {
      if (parent_of(world, child) == entity) {
        world.despawn(child);
        unlink(world, child);
      }
    }
  }
  unlink(world, entity);
}

}  // namespace

void describe(Describer<Hierarchy>& type) {
  type.name("Hierarchy", "An entity's place in the tree of parents and children.");
  type.field("parent", &Hierarchy::parent, "Null for a root.");
  type.field("first_child", &Hierarchy::first_child, "Null if it has none.");
  type.field("last_child", &Hierarchy::last_child, "Null if it has none.");
  type.field("previous", &Hierarchy::previous, "The sibling before it.");
  type.field("next", &Hierarchy::next, "The sibling after it.");
  type.field("depth", &Hierarchy::depth, "How many ancestors it has.");
}

Result<> set_parent(World& world, Entity child, Entity parent) {
  ORRERY_ASSERT(world.alive(child) && (!parent || world.alive(parent)), "both entities are alive");
  if (parent_of(world, child) == parent) {
    return {};
  }
  const std::vector<Entity> moved = subtree_of(world, child);
  if (std::ranges::contains(moved, parent)) {
    return fail("hierarchy_cycle", "{} cannot be the parent of {}, which would be its own ancestor",
                entity_label(world, parent), entity_label(world, child))
        .hint("Choose a parent that is not below the child.");
  }
  const std::uint32_t old_depth = links_of(world, child).depth;
  const std::uint32_t new_depth = parent ? links_of(world, parent).depth + 1 : 0;
  for (const Entity entity : moved) {
    if (links_of(world, entity).depth - old_depth + new_depth > max_hierarchy_depth) {
      return fail("too_deep", "{} would have more than {} ancestors", entity_label(world, entity),
                  max_hierarchy_depth)
          .hint("Flatten the hierarchy.");
    }
  }
  unlink(world, child);
  if (parent) {
    link(world, child, parent);
  }
  for (const Entity entity : moved) {
    Hierarchy& links = *world.edit<Hierarchy>(entity);
    links.depth = entity == child ? new_depth : links.depth - old_depth + new_depth;
  }
  refresh_world_transform(world, child);
  return {};
}

void move_before(World& world, Entity child, Entity sibling) {
  const Hierarchy old = links_of(world, child);
  ORRERY_ASSERT(old.parent && old.parent == parent_of(world, sibling) && child != sibling,
                "they are two children of one parent");
  unlink(world, child);
  const Entity previous = std::exchange(world.edit<Hierarchy>(sibling)->previous, child);
  (previous ? world.edit<Hierarchy>(previous)->next
            : world.edit<Hierarchy>(old.parent)->first_child) = child;
  *world.edit<Hierarchy>(child) = {old.parent, old.first_child, old.last_child,
                                   previous,   sibling,         old.depth};
}

Entity parent_of(const WorldView& world, Entity entity) {
  return links_of(world, entity).parent;
}

std::vector<Entity> children_of(const WorldView& world, Entity entity) {
  std::vector<Entity> children;
  for (Entity child = links_of(world, entity).first_child; child;
       child = links_of(world, child).next) {
    children.push_back(child);
  }
  return children;
}

std::vector<Entity> subtree_of(const WorldView& world, Entity entity) {
  std::vector<Entity> all = {entity};
  for (std::size_t i = 0; i < all.size(); ++i) {
    all.append_range(children_of(world, all[i]));
  }
  return all;
}

void detail::register_hierarchy(Registry& registry) {
  registry.add_component<Hierarchy>().is_derived().on_remove(leave_tree);
}

}  // namespace orrery
