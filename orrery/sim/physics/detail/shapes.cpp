#include <orrery/sim/physics/detail/shapes.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace orrery::physics {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

ShapeRef make_box(Vec3 half_extents) {
  // Jolt rounds a box's edges, which is faster. A thin box must have room for that.
  const float thinnest = std::min({half_extents.x, half_extents.y, half_extents.z});
  return new JPH::BoxShape(to_jolt(half_extents),
                           std::min(JPH::cDefaultConvexRadius, thinnest / 10));
}

ShapeRef make_capsule(float radius, float height) {
  const float half_cylinder = height / 2 - radius;
  if (half_cylinder <= 0) {
    return new JPH::SphereShape(radius);
  }
  return new JPH::CapsuleShape(half_cylinder, radius);
}

ShapeRef make_centred(const Collider& collider, Vec3 scale) {
  switch (collider.shape) {
    case ColliderShape::box:
      return make_box(collider.half_extents * scale);
    case ColliderShape::sphere:
      return new JPH::SphereShape(collider.radius * std::max({scale.x, scale.y, scale.z}));
    case ColliderShape::capsule:
      return make_capsule(collider.radius * std::max(scale.x, scale.z), collider.height * scale.y);
  }
  std::unreachable();
}

ShapeRef shifted(const ShapeRef& shape, Vec3 offset) {
  if (offset == Vec3()) {
    return shape;
  }
  return new JPH::RotatedTranslatedShape(to_jolt(offset), JPH::Quat::sIdentity(), shape);
}

}  // namespace

JPH::RefConst<JPH::Shape> make_shape(const BodyRecord& record) {
  if (record.has_character) {
    const Character& character = record.character;
    return shifted(make_capsule(character.radius, character.height), {0, character.height / 2, 0});
  }
  if (!record.has_collider) {
    return new JPH::EmptyShape();
  }
  // Adding zero turns -0 into 0, so that equal offsets make shapes that are equal bit for bit.
  return shifted(make_centred(record.collider, abs(record.shape_scale)),
                 record.collider.offset * record.shape_scale + Vec3());
}

bool same_shape(const BodyRecord& a, const BodyRecord& b) {
  return a.has_collider == b.has_collider && a.collider == b.collider &&
         a.shape_scale == b.shape_scale && a.has_character == b.has_character &&
         a.character.radius == b.character.radius && a.character.height == b.character.height;
}

}  // namespace orrery::physics
