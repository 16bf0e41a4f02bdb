#pragma once

#include <orrery/sim/physics/components.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::physics {

/// A body's place in the BodyTable, and the index in its Jolt id.
using Slot = std::uint32_t;

/// The source of the Collider that stands for a Terrain. No asset has this name.
inline constexpr std::string_view terrain_source = "builtin:terrain";

/// A place in the world, or on a body.
struct Pose {
  Vec3 position;
  Quat rotation;

  bool operator==(const Pose&) const = default;
};

/// What a character remembers that is in no component.
struct Footing {
  float coyote_left = 0;
  Entity dropping_through;
};

/// An entity's components as the last step left them. A component that differs from its record has
/// been edited since, and the record alone is enough to make the entity's Jolt body again.
struct BodyRecord {
  // What each step reads and writes comes first, to share cache lines.
  Entity entity;  ///< Null in a free slot.
  bool has_collider = false;
  bool has_body = false;
  bool has_character = false;
  bool flat = false;    ///< Its components are the 2D ones, and these are their 3D forms.
  bool parked = false;  ///< It has reached the edge of the world.
  Entity parent;
  Transform local;
  RigidBody body;
  Affine frame;  ///< The parent's world matrix.
  std::uint32_t teleports = 0;
  Collider collider;
  SharedArray<Vec2> outline;  ///< A Collider2D's points.
  Character character;

  // These come from no component.
  std::uint64_t source_hash = 0;  ///< Of the geometry that the Collider's source had.
  Vec3 shape_scale{1, 1, 1};      ///< The world scale when its shape was made.
  std::uint32_t sequence = 0;     ///< Tells apart the Jolt bodies that have had this slot.
  Footing footing;

  [[nodiscard]] Motion motion() const {
    if (has_character) {
      return Motion::kinematic;
    }
    return has_body ? body.motion : Motion::fixed;
  }
  [[nodiscard]] bool is_terrain() const {
    return collider.shape == ColliderShape::height_field &&
           collider.source.path.view() == terrain_source;
  }
  [[nodiscard]] bool is_trigger() const { return has_collider && collider.trigger && !parked; }
  [[nodiscard]] bool is_solid() const {
    return (has_character || (has_collider && !collider.trigger)) && !parked;
  }

  [[nodiscard]] Pose pose() const;
  /// Negative along an axis that is mirrored.
  [[nodiscard]] Vec3 world_scale() const;
  /// The Transform that gives this pose within `frame`. A character keeps its rotation, and what is
  /// flat keeps its Z.
  [[nodiscard]] Transform local_for(const Pose& pose) const;
  /// Whether it is turned about X or Y, which 2D cannot follow.
  [[nodiscard]] bool is_tilted() const;
};

void describe(Describer<Pose>& type);
void describe(Describer<Footing>& type);
void describe(Describer<BodyRecord>& type);

/// Brings each coordinate to within `limit` of zero.
constexpr Vec3 clamp_axes(Vec3 v, float limit) {
  return max(min(v, {limit, limit, limit}), {-limit, -limit, -limit});
}

}  // namespace orrery::physics
