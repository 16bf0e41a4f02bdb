#pragma once

#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/joint.hpp>

// A 2D component is simulated as the 3D one that stands for it, at a Z of 0. Nothing is lost on the
// way, so a 2D component has been edited exactly when its 3D form differs from the record.

namespace orrery::physics {

constexpr Vec3 in_3d(Vec2 v) {
  return {v.x, v.y, 0};
}
constexpr Vec2 in_2d(Vec3 v) {
  return {v.x, v.y};
}

/// A polygon becomes a hull and a chain a mesh, without their points.
Collider in_3d(const Collider2D& collider);
RigidBody in_3d(const RigidBody2D& body);
Character in_3d(const Character2D& character);
Joint in_3d(const Joint2D& joint);

// Each copies the fields that a step writes.
void copy_results(const RigidBody& from, RigidBody2D& to);
void copy_results(const Character& from, Character2D& to);
void copy_results(const Joint& from, Joint2D& to);

}  // namespace orrery::physics
