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

Quat world_rotation(const BodyRecord& record) {
  const Quat own = record.local.rotation;
  return normalize(record.parent ? record.frame.rotation() * across_mirror(record.frame, own)
                                 : own);
}

}  // namespace

Pose BodyRecord::pose() const {
  Pose pose = {parent ? frame.point(local.position) : local.position,
               has_character || is_terrain() ? Quat() : world_rotation(*this)};
  if (flat) {
    pose.position.z = 0;
    pose.rotation = normalize(Quat{0, 0, pose.rotation.z, pose.rotation.w});
  }
  return pose;
}

bool BodyRecord::is_tilted() const {
  const Quat rotation = has_character ? Quat() : world_rotation(*this);
  return std::max(math::abs(rotation.x), math::abs(rotation.y)) > 1e-3F;
}

Vec3 BodyRecord::world_scale() const {
  Vec3 scale = local.scale;
  if (parent) {
    const Affine matrix = frame * local.matrix();
    scale = {std::copysign(length(matrix.x), frame.determinant() < 0 ? -scale.x : scale.x),
             std::copysign(length(matrix.y), scale.y), std::copysign(length(matrix.z), scale.z)};
  }
  return {scale.x, scale.y, flat ? 1 : scale.z};
}

Transform BodyRecord::local_for(const Pose& pose) const {
  Transform result = local;
  result.position = parent ? inverse(frame).point(pose.position) : pose.position;
  if (flat) {
    result.position.z = local.position.z;
  }
  if (!has_character) {
    result.rotation =
        parent ? across_mirror(frame, inverse(frame.rotation()) * pose.rotation) : pose.rotation;
  }
  return result;
}

void describe(Describer<Pose>& type) {
  type.name("PhysicsPose", "A place on a body.");
  type.field("position", &Pose::position, "From the body's origin.");
  type.field("rotation", &Pose::rotation, "From the body's axes.");
}

void describe(Describer<Footing>& type) {
  type.name("PhysicsFooting", "What a character remembers that is in no component.");
  type.field("coyote_left", &Footing::coyote_left, "How long it can still jump in the air.");
  type.field("dropping_through", &Footing::dropping_through, "A one-way collider, or null.");
}

void describe(Describer<BodyRecord>& type) {
  type.name("PhysicsBody", "An entity's components as the last physics step left them.");
  type.field("entity", &BodyRecord::entity, "Null in a free slot.");
  type.field("has_collider", &BodyRecord::has_collider, "Whether it had a Collider.");
  type.field("has_body", &BodyRecord::has_body, "Whether it had a RigidBody.");
  type.field("has_character", &BodyRecord::has_character, "Whether it had a Character.");
  type.field("flat", &BodyRecord::flat, "Whether those were the 2D ones.");
  type.field("parked", &BodyRecord::parked, "Whether it has reached the edge of the world.");
  type.field("parent", &BodyRecord::parent, "Null for a root.");
  type.field("local", &BodyRecord::local, "Its Transform.");
  type.field("body", &BodyRecord::body, "Its RigidBody.");
  type.field("frame", &BodyRecord::frame, "The parent's world matrix.");
  type.field("teleports", &BodyRecord::teleports, "From its WorldTransform.");
  type.field("collider", &BodyRecord::collider, "Its Collider.");
  type.field("outline", &BodyRecord::outline, "Its Collider2D's points.");
  type.field("character", &BodyRecord::character, "Its Character.");
  type.field("source_hash", &BodyRecord::source_hash, "Of its Collider's source.");
  type.field("shape_scale", &BodyRecord::shape_scale, "The world scale when its shape was made.");
  type.field("sequence", &BodyRecord::sequence, "Tells apart the bodies that have had this slot.");
  type.field("footing", &BodyRecord::footing, "Of a character.");
}

}  // namespace orrery::physics
