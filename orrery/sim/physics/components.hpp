#pragma once

#include <orrery/world/reflect/describe.hpp>

// Any field may be set at any time, and takes effect in the next step. docs/physics.md has the
// rules.

namespace orrery {

/// Along -Y, in m/s².
inline constexpr float gravity = 9.81F;
/// In m/s and rad/s. A faster body is slowed to these.
inline constexpr float max_speed = 10'000;
inline constexpr float max_angular_speed = 1'000;
/// In metres from the origin, along each axis. A body that gets there stops, and touches nothing.
inline constexpr float world_edge = 1'000'000;

/// Names of layers. Empty stands for all of them, and "!name" leaves one out.
using LayerMask = SharedArray<SharedString>;

enum class ColliderShape : std::uint8_t {
  box,
  sphere,
  capsule,
  cylinder,
  hull,
  mesh,
  height_field,
  compound,
};

/// One convex piece of a compound Collider.
struct ColliderPart {
  ColliderShape shape = ColliderShape::box;
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
  float radius = 0.5F;
  float height = 2;
  Vec3 offset;
  Quat rotation;
  SharedArray<Vec3> points;

  bool operator==(const ColliderPart&) const = default;
};

/// Static, unless the entity has a RigidBody. The entity's world scale applies to it.
struct Collider {
  ColliderShape shape = ColliderShape::box;
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
  float radius = 0.5F;
  float height = 2;
  Vec3 offset;
  Quat rotation;
  SharedArray<Vec3> points;
  SharedArray<SharedArray<float>> heights;
  SharedArray<ColliderPart> parts;
  AssetRef source;
  float friction = 0.5F;
  float restitution = 0;
  bool trigger = false;
  bool one_way = false;
  bool stay_events = false;
  SharedString layer;
  LayerMask mask;

  bool operator==(const Collider&) const = default;
};

/// `fixed` is "static" in files and scripts.
enum class Motion : std::uint8_t { dynamic, kinematic, fixed };

/// A set of the world's axes, one bit for each.
enum class Axes : std::uint8_t { none, x, y, xy, z, xz, yz, xyz };

struct RigidBody {
  Motion motion = Motion::dynamic;
  float mass = 1;
  float density = 0;
  Vec3 center_of_mass_offset;
  Vec3 velocity;
  Vec3 angular_velocity;
  Vec3 force;
  Vec3 torque;
  bool continuous = false;
  float gravity_scale = 1;
  float linear_damping = 0;
  float angular_damping = 0.05F;
  Axes lock_position = Axes::none;
  Axes lock_rotation = Axes::none;
  bool can_sleep = true;
  bool sleeping = false;

  bool operator==(const RigidBody&) const = default;
};

/// An upright capsule with its feet at the entity's origin. Rotation and scale do not affect it.
struct Character {
  float radius = 0.35F;
  float height = 1.8F;
  float crouch_height = 1;
  Vec3 move;
  bool jump = false;
  bool crouch = false;
  bool drop = false;
  float jump_speed = 5;
  float coyote_time = 0;
  float gravity_scale = 1;
  float max_slope = 0.8F;
  float step_height = 0.3F;
  float mass = 70;
  float push_force = 500;
  bool stay_events = false;
  SharedString layer;
  LayerMask mask;
  // Each step writes these.
  Vec3 velocity;
  bool grounded = false;
  bool crouched = false;
  Entity ground;
  Vec3 wall_normal;

  bool operator==(const Character&) const = default;
};

/// While any entity has one, the window and screenshots show these as lines.
struct PhysicsDebug {
  bool shapes = true;
  bool contacts = true;
  bool joints = true;
};

void describe(Describer<ColliderShape>& type);
void describe(Describer<ColliderPart>& type);
void describe(Describer<Collider>& type);
void describe(Describer<Motion>& type);
void describe(Describer<Axes>& type);
void describe(Describer<RigidBody>& type);
void describe(Describer<Character>& type);
void describe(Describer<PhysicsDebug>& type);

}  // namespace orrery
