#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/detail/geometry.hpp>

namespace orrery {
namespace {

using physics::as_place;
using physics::as_size;

constexpr std::size_t max_parts = 4096;

/// For a Collider, or a part of one.
template <class T>
Result<> check_convex(std::string_view name, const T& convex) {
  if (convex.shape == ColliderShape::capsule) {
    return physics::check_capsule(name, convex.radius, convex.height);
  }
  return convex.shape == ColliderShape::hull ? physics::check_hull(convex.points.view())
                                             : Result<>();
}

Result<> check_part(const ColliderPart& part) {
  if (part.shape > ColliderShape::hull) {
    return fail("invalid_shape", "a part of a compound Collider must be convex")
        .hint("Use box, sphere, capsule, cylinder or hull.");
  }
  return check_convex("ColliderPart", part);
}

Result<> check_heights(const SharedArray<SharedArray<float>>& rows) {
  const std::size_t columns = rows.empty() ? 0 : rows[0].size();
  if (!std::ranges::all_of(rows, [&](const auto& row) { return row.size() == columns; })) {
    return fail("invalid_shape", "the rows of Collider.heights differ in length")
        .hint(format_text("Give each {} numbers, as the first has.", columns));
  }
  return physics::check_grid(columns, rows.size());
}

Result<> check_own_geometry(const Collider& collider) {
  switch (collider.shape) {
    case ColliderShape::mesh:
      if (collider.points.empty() || collider.points.size() % 3 != 0) {
        return fail("invalid_shape", "a mesh Collider has {} points", collider.points.size())
            .hint("Give three for each triangle, or name a model as its source.");
      }
      return {};
    case ColliderShape::height_field:
      return check_heights(collider.heights);
    case ColliderShape::compound:
      if (collider.parts.empty() || collider.parts.size() > max_parts) {
        return fail("invalid_shape", "a compound Collider has {} parts", collider.parts.size())
            .hint(format_text("Give it 1 to {}, or name a model as its source.", max_parts));
      }
      return {};
    default:
      return check_convex("Collider", collider);
  }
}

Result<> check_collider(const Collider& collider) {
  if (collider.trigger && physics::is_hollow(collider.shape)) {
    return fail("invalid_shape", "a mesh or a height field has no inside, so it is no trigger")
        .hint(R"(Use the shape "hull" or "compound".)");
  }
  if (collider.source.path.empty()) {
    return check_own_geometry(collider);
  }
  if (collider.shape < ColliderShape::hull) {
    return fail("invalid_shape", "a Collider of this shape does not use its source")
        .hint(R"(Set its shape to "hull", "mesh", "compound" or "height_field".)");
  }
  return {};
}

Result<> check_body(const RigidBody& body) {
  if (body.lock_position == Axes::xyz && body.lock_rotation == Axes::xyz) {
    return fail("out_of_range", "a RigidBody cannot have all six axes locked")
        .hint(R"(Set its motion to "static" instead.)");
  }
  return {};
}

Result<> check_character(const Character& character) {
  return physics::check_capsule("Character", character.radius, character.height);
}

template <class T>
void describe_form(Describer<T>& type) {
  type.field("shape", &T::shape, "Its form, which the entity's world scale stretches.");
  as_size(type.field("half_extents", &T::half_extents,
                     "Half the size of a box, or of a height field along X and Z.")
              .only_for({"box", "height_field"}));
  as_size(type.field("radius", &T::radius, "Of a sphere, a capsule or a cylinder.")
              .only_for({"sphere", "capsule", "cylinder"}));
  as_size(type.field("height", &T::height,
                     "Of a whole capsule or cylinder, along Y, or of white in a height image.")
              .only_for({"capsule", "cylinder", "height_field"}));
  as_place(type.field("offset", &T::offset, "Where it is, in the entity's space."));
  type.field("rotation", &T::rotation, "How it is turned, in the entity's space.");
  as_place(type.field("points", &T::points,
                      "What a hull is wrapped around, or three for each triangle of a mesh.")
               .only_for({"hull", "mesh"}));
}

}  // namespace

void describe(Describer<ColliderShape>& type) {
  type.name("ColliderShape", "The form of a Collider.");
  type.values({"box", "sphere", "capsule", "cylinder", "hull", "mesh", "height_field", "compound"});
}

void describe(Describer<ColliderPart>& type) {
  type.name("ColliderPart", "One convex piece of a compound Collider.");
  describe_form(type);
  type.check<check_part>();
}

void describe(Describer<Collider>& type) {
  type.name("Collider", "A solid shape, or a trigger. It is static unless there is a RigidBody.");
  describe_form(type);
  as_place(type.field("heights", &Collider::heights,
                      "A height field's rows, from -Z to +Z, each from -X to +X.")
               .only_for({"height_field"}));
  type.field("parts", &Collider::parts, "The pieces of a compound.").only_for({"compound"});
  type.field("source", &Collider::source,
             "A model or a mesh, in place of points or parts; an image, in place of heights.")
      .only_for({"hull", "mesh", "height_field", "compound"})
      .asset(AssetKind::geometry);
  physics::describe_surface(type);
  type.check<check_collider>();
}

void describe(Describer<Motion>& type) {
  type.name("Motion", "What moves a RigidBody.");
  type.values({"dynamic", "kinematic", "static"});
}

void describe(Describer<Axes>& type) {
  type.name("Axes", "Some of the world's axes.");
  type.values({"none", "x", "y", "xy", "z", "xz", "yz", "xyz"});
}

void describe(Describer<RigidBody>& type) {
  type.name("RigidBody", "Makes an entity move by physics. With no Collider it touches nothing.");
  physics::describe_motion(type, "kg/m³");
  type.field("lock_position", &RigidBody::lock_position, "It cannot move along these.");
  type.field("lock_rotation", &RigidBody::lock_rotation, "It cannot turn about these.");
  physics::describe_sleep(type);
  type.check<check_body>();
}

void describe(Describer<Character>& type) {
  type.name("Character",
            "An upright capsule that walks, jumps and pushes, with its feet at the origin.");
  type.field("radius", &Character::radius, "Of its capsule.").unit("m").range(0.01, 100);
  physics::describe_walking(
      type, "The velocity at which it wants to walk, in world space. Y is ignored.");
  type.check<check_character>();
}

void describe(Describer<PhysicsDebug>& type) {
  type.name("PhysicsDebug", "While any entity has one, physics is drawn as lines over the scene.");
  type.field("shapes", &PhysicsDebug::shapes, "Each collider and character.");
  type.field("contacts", &PhysicsDebug::contacts, "Where bodies that are awake touch.");
  type.field("joints", &PhysicsDebug::joints, "Each joint's anchors and axis, and each wheel.");
}

}  // namespace orrery
