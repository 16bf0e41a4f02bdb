#include <orrery/sim/physics/detail/body_record.hpp>

#include <cmath>

namespace orrery::physics {
namespace {

/// A frame that mirrors is a rotation after a flip of X. This moves a rotation across that flip,
/// in either direction.
Quat across_mirror(const Affine& frame, Quat rotation) {
  return frame.determinant() < 0 ? Quat{rotation.x, -rotation.y, -rotation.z, rotation.w}
                                 : rotation;
}

}  // namespace

Pose BodyRecord::pose() const {
  const Vec3 position = parent ? frame.point(local.position) : local.position;
  if (has_character) {
    return {position};
  }
  return {position, normalize(parent ? frame.rotation() * across_mirror(frame, local.rotation)
                                     : local.rotation)};
}

Vec3 BodyRecord::world_scale() const {
  if (!parent) {
    return local.scale;
  }
  const Affine matrix = frame * local.matrix();
  return {std::copysign(length(matrix.x), frame.determinant() < 0 ? -local.scale.x : local.scale.x),
          std::copysign(length(matrix.y), local.scale.y),
          std::copysign(length(matrix.z), local.scale.z)};
}

Transform BodyRecord::local_for(const Pose& pose) const {
  Transform result = local;
  result.position = parent ? inverse(frame).point(pose.position) : pose.position;
  if (!has_character) {
    result.rotation =
        parent ? across_mirror(frame, inverse(frame.rotation()) * pose.rotation) : pose.rotation;
  }
  return result;
}

void describe(Describer<BodyRecord>& type) {
  type.name("PhysicsBody", "An entity's components as the last physics step left them.");
  type.field("entity", &BodyRecord::entity, "Null in a free slot.");
  type.field("has_collider", &BodyRecord::has_collider, "Whether it had a Collider.");
  type.field("has_body", &BodyRecord::has_body, "Whether it had a RigidBody.");
  type.field("has_character", &BodyRecord::has_character, "Whether it had a Character.");
  type.field("collider", &BodyRecord::collider, "Its Collider.");
  type.field("body", &BodyRecord::body, "Its RigidBody.");
  type.field("character", &BodyRecord::character, "Its Character.");
  type.field("local", &BodyRecord::local, "Its Transform.");
  type.field("parent", &BodyRecord::parent, "Null for a root.");
  type.field("frame", &BodyRecord::frame, "The parent's world matrix.");
  type.field("teleports", &BodyRecord::teleports, "From its WorldTransform.");
  type.field("shape_scale", &BodyRecord::shape_scale, "The world scale when its shape was made.");
  type.field("sequence", &BodyRecord::sequence, "Tells apart the bodies that have had this slot.");
  type.field("parked", &BodyRecord::parked, "Whether it has reached the edge of the world.");
}

}  // namespace orrery::physics
