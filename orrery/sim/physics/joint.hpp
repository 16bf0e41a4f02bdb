#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

enum class JointType : std::uint8_t { fixed, distance, ball, hinge, slider };

/// Ties the RigidBody of this entity, or of its nearest ancestor that has one, to `other`. It takes
/// hold of both where they are in its first step. docs/joints.md has the rules.
struct Joint {
  JointType type = JointType::fixed;
  Entity other;
  Vec3 anchor;
  Vec3 other_anchor;
  Vec3 axis{0, 1, 0};
  bool limited = false;
  float min = -1;
  float max = 1;
  float swing = 1;
  float spring_frequency = 0;
  float spring_damping = 1;
  float spring_target = 0;
  float motor_speed = 0;
  float motor_force = 0;
  float friction = 0;
  float break_force = 0;
  float break_torque = 0;
  bool collide = false;
  std::uint32_t iterations = 10;
  // Each step writes these.
  bool broken = false;
  float position = 0;
  float force = 0;
  float torque = 0;

  bool operator==(const Joint&) const = default;
};

enum class JointType2D : std::uint8_t { fixed, distance, hinge, slider };

/// A Joint for a RigidBody2D. A hinge turns about Z.
struct Joint2D {
  JointType2D type = JointType2D::fixed;
  Entity other;
  Vec2 anchor;
  Vec2 other_anchor;
  Vec2 axis{1, 0};
  bool limited = false;
  float min = -1;
  float max = 1;
  float spring_frequency = 0;
  float spring_damping = 1;
  float spring_target = 0;
  float motor_speed = 0;
  float motor_force = 0;
  float friction = 0;
  float break_force = 0;
  float break_torque = 0;
  bool collide = false;
  std::uint32_t iterations = 10;
  // Each step writes these.
  bool broken = false;
  float position = 0;
  float force = 0;
  float torque = 0;
};

void describe(Describer<JointType>& type);
void describe(Describer<Joint>& type);
void describe(Describer<JointType2D>& type);
void describe(Describer<Joint2D>& type);

}  // namespace orrery
