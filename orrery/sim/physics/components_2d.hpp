#pragma once

#include <orrery/sim/physics/components.hpp>

// Physics in the XY plane. An entity's Z is kept and ignored, and 2D never touches 3D.
// docs/physics-2d.md has the rules.

namespace orrery {

enum class ColliderShape2D : std::uint8_t { box, circle, capsule, polygon, chain };

struct Collider2D {
  ColliderShape2D shape = ColliderShape2D::box;
  Vec2 size{1, 1};
  float radius = 0.5F;
  float height = 2;
  Vec2 offset;
  float angle = 0;
  SharedArray<Vec2> points;
  float friction = 0.5F;
  float restitution = 0;
  bool trigger = false;
  bool one_way = false;
  bool stay_events = false;
  SharedString layer;
  LayerMask mask;
};

struct RigidBody2D {
  Motion motion = Motion::dynamic;
  float mass = 1;
  float density = 0;
  Vec2 center_of_mass_offset;
  Vec2 velocity;
  float angular_velocity = 0;
  Vec2 force;
  float torque = 0;
  bool continuous = false;
  float gravity_scale = 1;
  float linear_damping = 0;
  float angular_damping = 0.05F;
  bool lock_x = false;
  bool lock_y = false;
  bool fixed_rotation = false;
  bool can_sleep = true;
  bool sleeping = false;
};

/// A platform game's character: an upright capsule with its feet at the entity's origin.
struct Character2D {
  float width = 0.7F;
  float height = 1.8F;
  float crouch_height = 1;
  float move = 0;
  bool jump = false;
  bool crouch = false;
  bool drop = false;
  float jump_speed = 5;
  float coyote_time = 0.1F;
  float gravity_scale = 1;
  float max_slope = 0.8F;
  float step_height = 0.3F;
  float mass = 70;
  float push_force = 500;
  bool stay_events = false;
  SharedString layer;
  LayerMask mask;
  // Each step writes these.
  Vec2 velocity;
  bool grounded = false;
  bool crouched = false;
  Entity ground;
  Vec2 wall_normal;
};

void describe(Describer<ColliderShape2D>& type);
void describe(Describer<Collider2D>& type);
void describe(Describer<RigidBody2D>& type);
void describe(Describer<Character2D>& type);

}  // namespace orrery
