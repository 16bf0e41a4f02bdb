#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

using Moved = Query<const Transform, WorldTransform, Optional<const Hierarchy>, Changed<Transform>>;

/// The WorldTransform of the nearest ancestor that has one.
std::optional<Affine> frame_above(const WorldView& world, Entity entity) {
  for (Entity above = parent_of(world, entity); above; above = parent_of(world, above)) {
    if (const auto* placed = world.get<WorldTransform>(above)) {
      return placed->matrix;
    }
  }
  return std::nullopt;
}

Affine place(const std::optional<Affine>& frame, const Transform& local) {
  return frame ? *frame * local.matrix() : local.matrix();
}

/// Stops where the matrix is already right: if anything below that moved, it is found by itself.
void refresh_below(World& world, Entity entity, std::optional<Affine> frame, bool even_if_unmoved) {
  const auto* local = world.get<Transform>(entity);
  const auto* placed = world.get<WorldTransform>(entity);
  if (local != nullptr && placed != nullptr) {
    frame = place(frame, *local);
    if (*frame != placed->matrix) {
      world.edit<WorldTransform>(entity)->matrix = *frame;
    } else if (!even_if_unmoved) {
      return;
    }
  }
  const auto* links = world.get<Hierarchy>(entity);
  for (Entity child = links != nullptr ? links->first_child : Entity(); child;
       child = world.get<Hierarchy>(child)->next) {
    refresh_below(world, child, frame, false);
  }
}

bool in_a_tree(std::span<const Hierarchy> links, std::uint32_t row) {
  return !links.empty() && (links[row].parent || links[row].first_child);
}

void place_loners(Moved& moved) {
  constexpr std::size_t grain = 4096;
  moved.parallel_each_chunk(grain, [](const Chunk& chunk) {
    const auto locals = chunk.read<Transform>();
    const auto links = chunk.read<Hierarchy>();
    std::span<const WorldTransform> placed = chunk.read<WorldTransform>();
    std::span<WorldTransform> written;
    for (std::uint32_t row = 0; row < locals.size(); ++row) {
      const Affine matrix = locals[row].matrix();
      if (matrix != placed[row].matrix && !in_a_tree(links, row)) {
        if (written.empty()) {
          placed = written = chunk.write<WorldTransform>();
        }
        written[row].matrix = matrix;
      }
    }
  });
}

void place_trees(World& world, Moved& moved) {
  std::vector<std::pair<std::uint32_t, Entity>> by_depth;
  moved.each_chunk([&](const Chunk& chunk) {
    const auto links = chunk.read<Hierarchy>();
    for (std::uint32_t row = 0; row < links.size(); ++row) {
      const Entity entity = chunk.entities()[row];
      if (in_a_tree(links, row) &&
          place(frame_above(world, entity), chunk.read<Transform>()[row]) !=
              chunk.read<WorldTransform>()[row].matrix) {
        by_depth.emplace_back(links[row].depth, entity);
      }
    }
  });
  // Parents first, so that no subtree is walked twice.
  std::ranges::sort(by_depth);
  for (const auto& [depth, entity] : by_depth) {
    refresh_below(world, entity, frame_above(world, entity), false);
  }
}

}  // namespace

void describe(Describer<Transform>& type) {
  type.name("Transform", "Where an entity is, relative to its parent.");
  type.field("position", &Transform::position, "+Y is up, and -Z is forward.").unit("m");
  type.field("rotation", &Transform::rotation, "A quaternion, [x, y, z, w].");
  type.field("scale", &Transform::scale, "Along each axis; a negative one mirrors.");
}

void describe(Describer<WorldTransform>& type) {
  type.name("WorldTransform",
            "Where an entity is in the world, worked out from its Transform and its ancestors'.");
  type.field("matrix", &WorldTransform::matrix, "From the entity's space to the world's.");
  type.field("teleports", &WorldTransform::teleports, "How often it has jumped rather than moved.");
}

Affine world_matrix(const WorldView& world, Entity entity) {
  const Entity parent = parent_of(world, entity);
  const auto* local = world.get<Transform>(entity);
  const std::optional<Affine> frame =
      parent ? std::optional(world_matrix(world, parent)) : std::nullopt;
  return local != nullptr ? place(frame, *local) : frame.value_or(Affine());
}

Vec3 world_position(const WorldView& world, Entity entity) {
  const auto* local = world.get<Transform>(entity);
  return local != nullptr && !parent_of(world, entity) ? local->position
                                                       : world_matrix(world, entity).origin;
}

void set_world_position(World& world, Entity entity, Vec3 position) {
  if (const Entity parent = parent_of(world, entity)) {
    position = inverse(world_matrix(world, parent)).point(position);
  }
  if (const auto* local = world.get<Transform>(entity);
      local != nullptr && local->position != position) {
    world.edit<Transform>(entity)->position = position;
  }
}

void set_world_rotation(World& world, Entity entity, Quat rotation) {
  if (const Entity parent = parent_of(world, entity)) {
    rotation = normalize(inverse(world_matrix(world, parent).rotation()) * rotation);
  }
  if (const auto* local = world.get<Transform>(entity);
      local != nullptr && local->rotation != rotation) {
    world.edit<Transform>(entity)->rotation = rotation;
  }
}

void refresh_world_transform(World& world, Entity entity) {
  refresh_below(world, entity, frame_above(world, entity), true);
}

void mark_teleport(World& world, Entity entity) {
  for (const Entity below : subtree_of(world, entity)) {
    if (auto* placed = world.edit<WorldTransform>(below)) {
      ++placed->teleports;
    }
  }
}

void detail::register_transforms(Registry& registry) {
  registry.add_component<WorldTransform>().is_derived();
  registry.add_component<Transform>().needs<WorldTransform>().on_set(
      [](World& world, Entity entity, const void*) {
        refresh_world_transform(world, entity);
        return Result<>();
      });
  registry.add_system("transform.loners", Stage::transforms, place_loners).only_for<Transform>();
  registry.add_system("transform.trees", Stage::transforms, place_trees)
      .after("transform.loners")
      .only_for<Hierarchy>();
}

}  // namespace orrery
