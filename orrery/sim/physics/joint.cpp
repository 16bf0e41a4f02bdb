#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/sim/physics/joint.hpp>

namespace orrery {
namespace {

using physics::as_place;
using physics::max_force;
using physics::max_size;

Result<> check_limits(const Joint& joint) {
  const bool may_be_equal = joint.type == JointType::distance || joint.type == JointType::ball;
  if (joint.type == JointType::fixed) {
    return fail("invalid_joint", "a fixed joint has no limits").hint("Use another type.");
  }
  if (joint.min > joint.max || (joint.min == joint.max && !may_be_equal)) {
    return fail("invalid_joint", "a joint's min of {} must be below its max of {}", joint.min,
                joint.max)
        .hint(R"(Swap them, or use the type "fixed" for one that does not move.)");
  }
  if (joint.type == JointType::distance && joint.max < 0) {
    return fail("invalid_joint", "a distance joint cannot be {} m long", joint.max)
        .hint("Give it a max of 0 or more.");
  }
  // 3.1416 is what people write for pi.
  if ((joint.type == JointType::hinge || joint.type == JointType::ball) &&
      std::max(-joint.min, joint.max) > 3.1416F) {
    return fail("invalid_joint", "a joint's angles of {} and {} must be within pi of 0", joint.min,
                joint.max)
        .hint("They are in radians. Without `limited` it turns freely.");
  }
  return {};
}

Result<> check_joint(const Joint& joint) {
  if (length(joint.axis) < 1e-4F) {
    return fail("invalid_joint", "a joint's axis cannot be zero")
        .hint("Give the direction that it turns about or slides along.");
  }
  const bool rigid = joint.type == JointType::fixed;
  if (((rigid || joint.type == JointType::distance) &&
       (joint.motor_force > 0 || joint.friction > 0)) ||
      (rigid && joint.spring_frequency > 0)) {
    return fail("invalid_joint", "a {} joint has no {}", rigid ? "fixed" : "distance",
                rigid ? "spring, motor or friction" : "motor or friction")
        .hint("Use a hinge or a slider, or set those fields to 0.");
  }
  return joint.limited ? check_limits(joint) : Result<>();
}

Result<> check_joint_2d(const Joint2D& joint) {
  return check_joint(physics::in_3d(joint));
}

template <class T>
void describe_ends(Describer<T>& type) {
  type.field("type", &T::type, "What movement it allows.");
  type.field("other", &T::other, "The body that it is tied to. Null is the world.");
  as_place(type.field("anchor", &T::anchor, "Where it is, in this entity's space."));
  as_place(type.field("other_anchor", &T::other_anchor,
                      "A distance joint's far end, in the other's space or the world's.")
               .only_for({"distance"}));
  type.field("axis", &T::axis, "What it turns about or slides along, in this entity's space.")
      .range(-max_size, max_size);
  type.field("limited", &T::limited, "Whether min and max hold.");
  type.field("min", &T::min, "The least angle, travel or length, in radians or metres.")
      .range(-max_size, max_size);
  type.field("max", &T::max, "The greatest.").range(-max_size, max_size);
}

template <class T>
void describe_forces(Describer<T>& type) {
  type.field("spring_frequency", &T::spring_frequency, "Above 0, a spring pulls it to its target.")
      .unit("Hz")
      .range(0, 1000);
  type.field("spring_damping", &T::spring_damping, "0 swings on, and 1 just does not overshoot.")
      .range(0, 100);
  type.field("spring_target", &T::spring_target,
             "The angle, travel or length at rest. A length of 0 is the one that it began with.")
      .range(-max_size, max_size);
  type.field("motor_speed", &T::motor_speed, "What the motor drives it at, in rad/s or m/s.")
      .range(-max_angular_speed, max_angular_speed);
  type.field("motor_force", &T::motor_force,
             "The most that the motor, or else the spring, gives, in N m or N. 0 is no motor.")
      .range(0, max_force);
  type.field("friction", &T::friction, "Resists it while it has no motor or spring, in N m or N.")
      .range(0, max_force);
  type.field("break_force", &T::break_force, "It breaks at a greater force. 0 is never.")
      .unit("N")
      .range(0, max_force);
  type.field("break_torque", &T::break_torque, "It breaks at a greater torque. 0 is never.")
      .unit("N m")
      .range(0, max_force);
  type.field("collide", &T::collide, "Whether its two bodies collide with each other.");
  type.field("iterations", &T::iterations, "More make a chain under a heavy load stretch less.")
      .range(10, 250);
  type.field("broken", &T::broken, "It holds nothing. Clear it to take hold again.");
  type.field("position", &T::position,
             "Its angle, travel or length. A new hinge or slider counts its pose as this.");
  type.field("force", &T::force, "What it bore in the last step.").unit("N");
  type.field("torque", &T::torque, "Likewise.").unit("N m");
}

}  // namespace

void describe(Describer<JointType>& type) {
  type.name("JointType", "What movement a Joint allows.");
  type.values({"fixed", "distance", "ball", "hinge", "slider"});
}

void describe(Describer<Joint>& type) {
  type.name("Joint", "Ties this entity's RigidBody, or an ancestor's, to another or to the world.");
  describe_ends(type);
  type.field("swing", &Joint::swing, "How far a limited ball joint leans from its axis.")
      .only_for({"ball"})
      .unit("rad")
      .range(0, 3.1416);
  describe_forces(type);
  type.check<check_joint>();
}

void describe(Describer<JointType2D>& type) {
  type.name("JointType2D", "What movement a Joint2D allows.");
  type.values({"fixed", "distance", "hinge", "slider"});
}

void describe(Describer<Joint2D>& type) {
  type.name("Joint2D",
            "Ties this entity's RigidBody2D, or an ancestor's, to another or to the world.");
  describe_ends(type);
  describe_forces(type);
  type.check<check_joint_2d>();
}

}  // namespace orrery
