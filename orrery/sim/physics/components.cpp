#include <orrery/sim/physics/components.hpp>

namespace orrery {
namespace {

constexpr double max_size = 100'000;
constexpr double min_mass = 1e-6;
constexpr double max_mass = 1e9;

Result<> check_capsule(std::string_view component, float radius, float height) {
  if (height < 2 * radius) {
    return fail("out_of_range", "{}.height must be at least twice the radius of {}, not {}",
                component, radius, height)
        .hint("A capsule's height includes its round ends: raise it, or lower the radius.");
  }
  return {};
}

Result<> check_collider(const Collider& collider) {
  return collider.shape == ColliderShape::capsule
             ? check_capsule("Collider", collider.radius, collider.height)
             : Result<>();
}

Result<> check_character(const Character& character) {
  return check_capsule("Character", character.radius, character.height);
}

}  // namespace

void describe(Describer<ColliderShape>& type) {
  type.name("ColliderShape", "The form of a Collider.");
  type.values({"box", "sphere", "capsule"});
}

void describe(Describer<Collider>& type) {
  type.name("Collider", "A solid shape, or a trigger. It is static unless there is a RigidBody.");
  type.field("shape", &Collider::shape, "Its form, which the entity's world scale stretches.");
  type.field("half_extents", &Collider::half_extents, "Half a box's size along each axis.")
      .unit("m")
      .above(0)
      .at_most(max_size);
  type.field("radius", &Collider::radius, "Of a sphere or a capsule.")
      .unit("m")
      .above(0)
      .at_most(max_size);
  type.field("height", &Collider::height, "A capsule's whole height, along Y.")
      .unit("m")
      .above(0)
      .at_most(max_size);
  type.field("offset", &Collider::offset, "Where its centre is, in the entity's space.")
      .unit("m")
      .range(-max_size, max_size);
  type.field("friction", &Collider::friction, "Two colliders use the geometric mean of theirs.")
      .range(0, 100);
  type.field("restitution", &Collider::restitution,
             "How much speed a bounce keeps. Two colliders use the greater of theirs.")
      .range(0, 1);
  type.field("trigger", &Collider::trigger,
             "It blocks nothing, and sends TriggerEntered and TriggerExited.");
  type.check<check_collider>();
}

void describe(Describer<Motion>& type) {
  type.name("Motion", "What moves a RigidBody.");
  type.values({"dynamic", "kinematic", "static"});
}

void describe(Describer<RigidBody>& type) {
  type.name("RigidBody", "Makes an entity move by physics. With no Collider it touches nothing.");
  type.field("motion", &RigidBody::motion,
             "Gravity and contacts move a dynamic body; only its velocity and its Transform move a "
             "kinematic one.");
  type.field("mass", &RigidBody::mass, "Spread evenly through its Collider.")
      .unit("kg")
      .range(min_mass, max_mass);
  type.field("velocity", &RigidBody::velocity, "Of its centre, in world space.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  type.field("angular_velocity", &RigidBody::angular_velocity, "About each axis of the world.")
      .unit("rad/s")
      .range(-max_angular_speed, max_angular_speed);
  type.field("continuous", &RigidBody::continuous,
             "Sweeps its path, so that it cannot pass through a thin wall between two ticks.");
  type.field("gravity_scale", &RigidBody::gravity_scale, "Times 9.81 m/s², downwards.")
      .range(-1000, 1000);
  type.field("linear_damping", &RigidBody::linear_damping, "How fast its velocity decays.")
      .unit("1/s")
      .range(0, 1000);
  type.field("angular_damping", &RigidBody::angular_damping, "How fast its spin decays.")
      .unit("1/s")
      .range(0, 1000);
}

void describe(Describer<Character>& type) {
  type.name("Character",
            "An upright capsule that walks, jumps and pushes, with its feet at the origin.");
  type.field("radius", &Character::radius, "Of its capsule.").unit("m").range(0.01, 100);
  type.field("height", &Character::height, "From feet to head.").unit("m").range(0.02, 1000);
  type.field("move", &Character::move,
             "The velocity at which it wants to walk, in world space. Y is ignored.")
      .unit("m/s")
      .range(-1000, 1000);
  type.field("jump", &Character::jump,
             "The next step clears this, and jumps if the character is on the ground.");
  type.field("jump_speed", &Character::jump_speed, "Upwards, as it leaves the ground.")
      .unit("m/s")
      .range(0, 1000);
  type.field("gravity_scale", &Character::gravity_scale, "Times 9.81 m/s², downwards.")
      .range(0, 1000);
  type.field("max_slope", &Character::max_slope, "It slides down ground that is steeper.")
      .unit("rad")
      .range(0.02, 1.57);
  type.field("step_height", &Character::step_height, "It walks up and down steps this high.")
      .unit("m")
      .range(0, 100);
  type.field("mass", &Character::mass, "It weighs on the body that it stands on.")
      .unit("kg")
      .range(0, max_mass);
  type.field("push_force", &Character::push_force, "The most that it pushes a body with.")
      .unit("N")
      .range(0, 1e9);
  type.field("velocity", &Character::velocity,
             "How it moved in the last step. Set Y to throw it upwards.")
      .unit("m/s")
      .range(-max_speed, max_speed);
  type.field("grounded", &Character::grounded,
             "Whether the last step left it on ground that it can walk on.");
  type.check<check_character>();
}

}  // namespace orrery
