#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/detail/polygon.hpp>

namespace orrery {
namespace {

using physics::as_place;
using physics::as_size;

Result<> check_collider(const Collider2D& collider) {
  switch (collider.shape) {
    case ColliderShape2D::capsule:
      return physics::check_capsule("Collider2D", collider.radius, collider.height);
    case ColliderShape2D::polygon:
      return physics::check_polygon(collider.points.view());
    case ColliderShape2D::chain:
      if (collider.trigger) {
        return fail("invalid_shape", "a chain has no inside, so it is no trigger")
            .hint(R"(Use the shape "polygon".)");
      }
      return physics::check_chain(collider.points.view());
    default:
      return {};
  }
}

Result<> check_body(const RigidBody2D& body) {
  if (body.lock_x && body.lock_y && body.fixed_rotation) {
    return fail("out_of_range", "a RigidBody2D cannot have lock_x, lock_y and fixed_rotation")
        .hint(R"(Set its motion to "static" instead.)");
  }
  return {};
}

Result<> check_character(const Character2D& character) {
  return physics::check_capsule("Character2D", character.width / 2, character.height);
}

}  // namespace

void describe(Describer<ColliderShape2D>& type) {
  type.name("ColliderShape2D", "The form of a Collider2D.");
  type.values({"box", "circle", "capsule", "polygon", "chain"});
}

void describe(Describer<Collider2D>& type) {
  type.name("Collider2D",
            "A solid shape or a trigger in the XY plane. It is static without a RigidBody2D.");
  type.field("shape", &Collider2D::shape, "Its form, which the entity's world scale stretches.");
  as_size(
      type.field("size", &Collider2D::size, "A box's whole width and height.").only_for({"box"}));
  as_size(type.field("radius", &Collider2D::radius, "Of a circle or a capsule.")
              .only_for({"circle", "capsule"}));
  as_size(type.field("height", &Collider2D::height, "Of a whole capsule, along Y.")
              .only_for({"capsule"}));
  as_place(type.field("offset", &Collider2D::offset, "Where it is, in the entity's space."));
  type.field("angle", &Collider2D::angle, "How far it is turned, anticlockwise.")
      .unit("rad")
      .range(-1000, 1000);
  as_place(type.field("points", &Collider2D::points,
                      "A polygon's corners, in either direction, or those of a chain of lines.")
               .only_for({"polygon", "chain"}));
  physics::describe_surface(type);
  type.check<check_collider>();
}

void describe(Describer<RigidBody2D>& type) {
  type.name("RigidBody2D", "Makes an entity move by physics in the XY plane, and turn about Z.");
  physics::describe_motion(type, "kg/m²");
  type.field("lock_x", &RigidBody2D::lock_x, "It cannot move sideways.");
  type.field("lock_y", &RigidBody2D::lock_y, "It cannot move up or down.");
  type.field("fixed_rotation", &RigidBody2D::fixed_rotation, "It cannot turn.");
  physics::describe_sleep(type);
  type.check<check_body>();
}

void describe(Describer<Character2D>& type) {
  type.name("Character2D",
            "A platform game's character: an upright capsule with its feet at the origin.");
  type.field("width", &Character2D::width, "Of its capsule.").unit("m").range(0.02, 200);
  physics::describe_walking(type, "The speed at which it wants to walk; right is positive.");
  type.check<check_character>();
}

}  // namespace orrery
