#include <orrery/sim/physics/detail/flat.hpp>

#include <array>

namespace orrery::physics {
namespace {

/// A value that is out of range stays so, for the check to find.
template <class To, std::size_t Count>
To translate(auto value, const std::array<To, Count>& table) {
  return std::to_underlying(value) < Count ? table[std::to_underlying(value)] : To{0xff};
}

}  // namespace

Collider in_3d(const Collider2D& collider) {
  using enum ColliderShape;
  return {
      .shape = translate(collider.shape, std::array{box, sphere, capsule, hull, mesh}),
      .half_extents = {collider.size.x / 2, collider.size.y / 2, 1},
      .radius = collider.radius,
      .height = collider.height,
      .offset = in_3d(collider.offset),
      .rotation = collider.angle == 0 ? Quat() : Quat::from_axis_angle({0, 0, 1}, collider.angle),
      .friction = collider.friction,
      .restitution = collider.restitution,
      .trigger = collider.trigger,
      .one_way = collider.one_way,
      .stay_events = collider.stay_events,
      .layer = collider.layer,
      .mask = collider.mask};
}

RigidBody in_3d(const RigidBody2D& body) {
  return {.motion = body.motion,
          .mass = body.mass,
          .density = body.density,
          .center_of_mass_offset = in_3d(body.center_of_mass_offset),
          .velocity = in_3d(body.velocity),
          .angular_velocity = {0, 0, body.angular_velocity},
          .force = in_3d(body.force),
          .torque = {0, 0, body.torque},
          .continuous = body.continuous,
          .gravity_scale = body.gravity_scale,
          .linear_damping = body.linear_damping,
          .angular_damping = body.angular_damping,
          .lock_position = body.lock_x ? (body.lock_y ? Axes::xyz : Axes::xz)
                                       : (body.lock_y ? Axes::yz : Axes::z),
          .lock_rotation = body.fixed_rotation ? Axes::xyz : Axes::xy,
          .can_sleep = body.can_sleep,
          .sleeping = body.sleeping};
}

Character in_3d(const Character2D& character) {
  return {.radius = character.width / 2,
          .height = character.height,
          .crouch_height = character.crouch_height,
          .move = {character.move, 0, 0},
          .jump = character.jump,
          .crouch = character.crouch,
          .drop = character.drop,
          .jump_speed = character.jump_speed,
          .coyote_time = character.coyote_time,
          .gravity_scale = character.gravity_scale,
          .max_slope = character.max_slope,
          .step_height = character.step_height,
          .mass = character.mass,
          .push_force = character.push_force,
          .stay_events = character.stay_events,
          .layer = character.layer,
          .mask = character.mask,
          .velocity = in_3d(character.velocity),
          .grounded = character.grounded,
          .crouched = character.crouched,
          .ground = character.ground,
          .wall_normal = in_3d(character.wall_normal)};
}

Joint in_3d(const Joint2D& joint) {
  using enum JointType;
  return {.type = translate(joint.type, std::array{fixed, distance, hinge, slider}),
          .other = joint.other,
          .anchor = in_3d(joint.anchor),
          .other_anchor = in_3d(joint.other_anchor),
          .axis = joint.type == JointType2D::slider ? in_3d(joint.axis) : Vec3{0, 0, 1},
          .limited = joint.limited,
          .min = joint.min,
          .max = joint.max,
          .spring_frequency = joint.spring_frequency,
          .spring_damping = joint.spring_damping,
          .spring_target = joint.spring_target,
          .motor_speed = joint.motor_speed,
          .motor_force = joint.motor_force,
          .friction = joint.friction,
          .break_force = joint.break_force,
          .break_torque = joint.break_torque,
          .collide = joint.collide,
          .iterations = joint.iterations,
          .broken = joint.broken,
          .position = joint.position,
          .force = joint.force,
          .torque = joint.torque};
}

void copy_results(const RigidBody& from, RigidBody2D& to) {
  to.velocity = in_2d(from.velocity);
  to.angular_velocity = from.angular_velocity.z;
  to.sleeping = from.sleeping;
}

void copy_results(const Character& from, Character2D& to) {
  to.jump = from.jump;
  to.drop = from.drop;
  to.velocity = in_2d(from.velocity);
  to.grounded = from.grounded;
  to.crouched = from.crouched;
  to.ground = from.ground;
  to.wall_normal = in_2d(from.wall_normal);
}

void copy_results(const Joint& from, Joint2D& to) {
  to.broken = from.broken;
  to.position = from.position;
  to.force = from.force;
  to.torque = from.torque;
}

}  // namespace orrery::physics
