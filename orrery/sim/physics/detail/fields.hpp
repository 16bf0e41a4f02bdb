#pragma once

#include <orrery/sim/physics/components.hpp>

// The fields and rules that 2D and 3D components have in common.

namespace orrery::physics {

inline constexpr double max_size = 100'000;
inline constexpr double min_mass = 1e-6;
inline constexpr double max_mass = 1e9;
inline constexpr double max_force = 1e12;

inline void as_size(FieldDescriber field) {
  field.unit("m").above(0).at_most(max_size);
}

inline void as_place(FieldDescriber field) {
  field.unit("m").range(-max_size, max_size);
}

inline Result<> check_capsule(std::string_view component, float radius, float height) {
  if (height < 2 * radius) {
    return fail("out_of_range", "{}.height must be at least twice the radius of {}, not {}",
                component, radius, height)
        .hint("A capsule's height includes its round ends: raise it, or make it thinner.");
  }
  return {};
}

template <class T>
void describe_layers(Describer<T>& type) {
  type.field("stay_events", &T::stay_events,
             "Sends CollisionStayed or TriggerStayed in each tick of a touch.");
  type.field("layer", &T::layer, R"(One from config/physics.json. Empty means "default".)");
  type.field("mask", &T::mask,
             R"(The layers that it meets. Empty means all, and "!name" leaves one out.)");
}

template <class T>
void describe_surface(Describer<T>& type) {
  type.field("friction", &T::friction, "Two colliders use the geometric mean of theirs.")
      .range(0, 100);
  type.field("restitution", &T::restitution,
             "How much speed a bounce keeps. Two colliders use the greater of theirs.")
      .range(0, 1);
  type.field("trigger", &T::trigger,
             "It blocks nothing, and sends TriggerEntered and TriggerExited.");
  type.field("one_way", &T::one_way, "It blocks only what lands on it from its own +Y side.");
  describe_layers(type);
}

template <class T>
void describe_motion(Describer<T>& type, std::string_view density_unit) {
  type.field("motion", &T::motion,
             "Gravity and contacts move a dynamic body; only its velocity and its Transform move a "
             "kinematic one.");
  type.field("mass", &T::mass, "Spread evenly through its collider.")
      .unit("kg")
      .range(min_mass, max_mass);
  type.field("density", &T::density, "Above 0, the mass comes from this and the collider's size.")
      .unit(density_unit)
      .range(0, max_mass);
  as_place(type.field("center_of_mass_offset", &T::center_of_mass_offset,
                      "From the collider's own centre, in the entity's space."));
  type.field("velocity", &T::velocity, "Of its centre of mass, in world space.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  type.field("angular_velocity", &T::angular_velocity, "Anticlockwise, in world space.")
      .unit("rad/s")
      .range(-max_angular_speed, max_angular_speed);
  type.field("force", &T::force, "Pushes it in every step, in world space, until it is set to 0.")
      .unit("N")
      .range(-max_force, max_force);
  type.field("torque", &T::torque, "Turns it likewise.").unit("N m").range(-max_force, max_force);
  type.field("continuous", &T::continuous,
             "Sweeps its path, so that it cannot pass through a thin wall between two ticks.");
  type.field("gravity_scale", &T::gravity_scale, "Times 9.81 m/s², downwards.").range(-1000, 1000);
  type.field("linear_damping", &T::linear_damping, "How fast its velocity decays.")
      .unit("1/s")
      .range(0, 1000);
  type.field("angular_damping", &T::angular_damping, "How fast its spin decays.")
      .unit("1/s")
      .range(0, 1000);
}

template <class T>
void describe_sleep(Describer<T>& type) {
  type.field("can_sleep", &T::can_sleep, "Whether it stops being simulated when it comes to rest.");
  type.field("sleeping", &T::sleeping,
             "Each step writes it. Set it to put a dynamic body to sleep, or to wake it.");
}

template <class T>
void describe_walking(Describer<T>& type, std::string_view move) {
  type.field("height", &T::height, "From feet to head.").unit("m").range(0.02, 1000);
  type.field("crouch_height", &T::crouch_height, "Its height while it is crouched.")
      .unit("m")
      .range(0.02, 1000);
  type.field("move", &T::move, move).unit("m/s").range(-1000, 1000);
  type.field("jump", &T::jump,
             "The next step clears this, and jumps if the character is on the ground.");
  type.field("crouch", &T::crouch, "It crouches while this is set, and rises once there is room.");
  type.field("drop", &T::drop,
             "The next step clears this, and falls through the one-way ground that it is on.");
  type.field("jump_speed", &T::jump_speed, "Upwards, as it leaves the ground.")
      .unit("m/s")
      .range(0, 1000);
  type.field("coyote_time", &T::coyote_time, "It can still jump this long after leaving an edge.")
      .unit("s")
      .range(0, 10);
  type.field("gravity_scale", &T::gravity_scale, "Times 9.81 m/s², downwards.").range(0, 1000);
  type.field("max_slope", &T::max_slope, "It slides down ground that is steeper.")
      .unit("rad")
      .range(0.02, 1.57);
  type.field("step_height", &T::step_height, "It walks up and down steps this high.")
      .unit("m")
      .range(0, 100);
  type.field("mass", &T::mass, "It weighs on the body that it stands on.")
      .unit("kg")
      .range(0, max_mass);
  type.field("push_force", &T::push_force, "The most that it pushes a body with.")
      .unit("N")
      .range(0, 1e9);
  describe_layers(type);
  type.field("velocity", &T::velocity, "How it moved in the last step. Set Y to throw it upwards.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  type.field("grounded", &T::grounded,
             "Whether the last step left it on ground that it can walk on.");
  type.field("crouched", &T::crouched, "Whether the last step left it crouching.");
  type.field("ground", &T::ground, "What it stands on, if it is grounded.");
  type.field("wall_normal", &T::wall_normal,
             "Away from the wall that it pressed on in the last step, or else 0.");
}

}  // namespace orrery::physics
