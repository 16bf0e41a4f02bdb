#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

/// Relative to the nearest ancestor that has one.
struct Transform {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const Transform&) const = default;
  [[nodiscard]] Affine matrix() const { return Affine::from_parts(position, rotation, scale); }
};

/// Where an entity is in the world. It follows a Transform that a system wrote at the end of the
/// tick, and one that a scene or a command set at once.
struct WorldTransform {
  Affine matrix;
  /// The view does not blend between two ticks in which this differs.
  std::uint32_t teleports = 0;
};

void describe(Describer<Transform>& type);
void describe(Describer<WorldTransform>& type);

/// From the Transforms of the entity and its ancestors as they are now, for use in mid-tick.
Affine world_matrix(const WorldView& world, Entity entity);

/// The origin of that, for less.
Vec3 world_position(const WorldView& world, Entity entity);

/// Sets the Transform that puts an entity at a place in the world, or turns it so. As after any
/// system's write, its WorldTransform follows at the end of the tick.
void set_world_position(World& world, Entity entity, Vec3 position);
void set_world_rotation(World& world, Entity entity, Quat rotation);

/// Brings the WorldTransforms of the entity, and of those below it, up to date now.
void refresh_world_transform(World& world, Entity entity);

/// Has the entity, and those below it, drawn at their next place with no movement towards it.
void mark_teleport(World& world, Entity entity);

}  // namespace orrery
