#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/sim/physics/detail/joint_record.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

Entity body_above(const WorldView& world, Entity entity) {
  while (entity && !world.has<RigidBody>(entity) && !world.has<RigidBody2D>(entity)) {
    entity = parent_of(world, entity);
  }
  return entity;
}

/// A rotation that takes X to `axis`.
Quat along(Vec3 axis) {
  const Vec3 helper = math::abs(axis.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
  const Vec3 third = normalize(cross(axis, helper));
  return normalize(Quat::from_axes(axis, cross(third, axis), third));
}

Pose seen_from(const Pose& body, const Pose& place) {
  const Quat back = inverse(body.rotation);
  return {back * (place.position - body.position), normalize(back * place.rotation)};
}

}  // namespace

std::vector<JointRecord> wanted_joints(const WorldView& world) {
  std::vector<JointRecord> wanted;
  const auto add = [&](Entity entity, bool flat, const Joint& joint) {
    if (!joint.broken) {
      wanted.push_back({entity, body_above(world, entity), flat, joint});
    }
  };
  Query<const Joint>(world).each(
      [&](Entity entity, const Joint& joint) { add(entity, false, joint); });
  Query<const Joint2D>(world).each(
      [&](Entity entity, const Joint2D& joint) { add(entity, true, in_3d(joint)); });
  std::ranges::sort(wanted, {}, &JointRecord::entity);
  return wanted;
}

bool same_hold(const JointRecord& a, const JointRecord& b) {
  const auto hold = [](const JointRecord& record) {
    const Joint& of = record.joint;
    return std::tie(record.body, record.flat, of.type, of.other, of.anchor, of.other_anchor,
                    of.axis);
  };
  return hold(a) == hold(b);
}

Result<> check_bodies(const WorldView* world, const JointRecord& record, const BodyTable& table) {
  const std::string_view suffix = record.flat ? "2D" : "";
  const auto is_usable = [&](Entity entity) {
    const std::optional<Slot> slot = table.find(entity);
    return slot && table[*slot].flat == record.flat;
  };
  const Entity other = record.joint.other;
  if (!is_usable(record.body)) {
    return fail("missing_body", "its Joint{0} has no RigidBody{0} to tie", suffix)
        .hint("Put the joint on the body that it ties, or on a child of that body.");
  }
  if (other && !is_usable(other)) {
    return fail("missing_body", "its Joint{} is tied to {}, which {}", suffix,
                world != nullptr ? entity_label(*world, other) : "an entity",
                world != nullptr && !world->alive(other)
                    ? "is gone"
                    : format_text("has no Collider{0} or RigidBody{0}", suffix))
        .hint("Set `other` to a body, or to null for the world.");
  }
  if (other == record.body) {
    return fail("invalid_joint", "its Joint{} ties a body to itself", suffix)
        .hint("Set `other` to another body, or to null for the world.");
  }
  return {};
}

Result<> take_hold(const WorldView& world, const BodyTable& table, JointRecord& record) {
  const Joint& joint = record.joint;
  const Vec3 kept = {1, 1, record.flat ? 0.0F : 1.0F};
  const Affine matrix = world_matrix(world, record.entity);
  const bool about_z = record.flat && joint.type != JointType::slider;
  const Vec3 axis = normalize(about_z ? Vec3{0, 0, 1} : matrix.direction(joint.axis) * kept);
  const Pose own = {matrix.point(joint.anchor) * kept, along(axis)};
  Pose far = own;
  if (joint.type == JointType::distance) {
    const Affine other = joint.other ? world_matrix(world, joint.other) : Affine();
    far.position = other.point(joint.other_anchor) * kept;
  } else if (joint.type == JointType::hinge) {
    far.rotation = own.rotation * Quat::from_axis_angle({1, 0, 0}, -joint.position);
  } else if (joint.type == JointType::slider) {
    far.position -= axis * joint.position;
  }
  const auto is_in_world = [](Vec3 v) {
    return is_finite(v) && clamp_axes(v, 2 * world_edge) == v;
  };
  if (!(length(axis) > 0.5F) || !is_in_world(own.position) || !is_in_world(far.position) ||
      !math::is_finite(dot(far.rotation, far.rotation))) {
    return fail("bad_scale", "its Transform flattens its joint, or puts it out of the world")
        .hint("Give it a finite Transform, with no zero in its scale.");
  }
  record.on_body = seen_from(table[*table.find(record.body)].pose(), own);
  record.on_other = seen_from(joint.other ? table[*table.find(joint.other)].pose() : Pose(), far);
  record.length = length(far.position - own.position);
  return {};
}

}  // namespace orrery::physics
