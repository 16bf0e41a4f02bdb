#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/joint_record.hpp>
#include <orrery/sim/physics/detail/joints.hpp>
#include <orrery/sim/physics/detail/write_back.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::physics {
namespace {

JPH::BodyID id_of(const Space& space, const BodyTable& table, Entity entity) {
  const std::optional<Slot> slot = table.find(entity);
  return slot ? space.body(*slot).GetID() : JPH::BodyID();
}

/// The id may be of a body that is gone.
void wake(Space& space, JPH::BodyID id) {
  if (!id.IsInvalid() && space.bodies().IsAdded(id)) {
    space.wake(id.GetIndex());
  }
}

bool is_rigid(const Pose& pose) {
  return is_finite(pose.position) && math::abs(dot(pose.rotation, pose.rotation) - 1) < 0.01F;
}

}  // namespace

Result<bool> Joints::update(World& world, Space& space, const BodyTable& table) {
  const std::vector<JointRecord> wanted = wanted_joints(world);
  bool changed = false;
  for (auto link = links_.begin(); link != links_.end();) {
    if (std::ranges::binary_search(wanted, link->first, {}, &JointRecord::entity)) {
      ++link;
      continue;
    }
    wake(space, link->second.body);
    wake(space, link->second.other);
    link = detach(link, space);
    changed = true;
  }
  if (const auto twice = std::ranges::adjacent_find(wanted, {}, &JointRecord::entity);
      twice != wanted.end()) {
    return fail("conflicting_components", "{} has both a Joint and a Joint2D",
                entity_label(world, twice->entity))
        .hint("Remove one.");
  }
  for (const JointRecord& record : wanted) {
    const Result<bool> updated = update_one(world, space, table, record);
    if (!updated) {
      return fail(updated.error()).within(entity_label(world, record.entity));
    }
    changed |= *updated;
  }
  return changed;
}

Result<bool> Joints::update_one(World& world, Space& space, const BodyTable& table,
                                JointRecord wanted) {
  const auto found = links_.find(wanted.entity);
  const Link* link = found != links_.end() ? &found->second : nullptr;
  if (link != nullptr && link->record.joint == wanted.joint && same_hold(link->record, wanted) &&
      link->body == id_of(space, table, wanted.body) &&
      link->other == id_of(space, table, wanted.joint.other)) {
    return false;
  }
  ORRERY_TRY(check_fields(wanted.joint));
  if (Result<> bodies = check_bodies(&world, wanted, table); !bodies) {
    // A body that was never there is a mistake. One that goes is part of the game.
    if (link == nullptr || link->record.joint.other != wanted.joint.other ||
        link->record.flat != wanted.flat || bodies.error().code != "missing_body") {
      return fail(bodies.error());
    }
    break_joint(world, space, found);
    return true;
  }

  ConstraintRef old;
  if (link != nullptr && same_hold(link->record, wanted)) {
    wanted.on_body = link->record.on_body;
    wanted.on_other = link->record.on_other;
    wanted.length = link->record.length;
    old = link->constraint;
  } else {
    JointRecord holding = wanted;
    // What another type measured means nothing to this one.
    if (link != nullptr && link->record.joint.type != wanted.joint.type &&
        link->record.joint.position == wanted.joint.position) {
      holding.joint.position = 0;
    }
    ORRERY_TRY(take_hold(world, table, holding));
    holding.joint = wanted.joint;
    wanted = holding;
  }
  if (link != nullptr) {
    wake(space, link->body);
    wake(space, link->other);
    detach(found, space);
  }
  const Link& made = attach(wanted, space, table, old);
  wake(space, made.body);
  wake(space, made.other);
  return true;
}

Joints::Link& Joints::attach(const JointRecord& record, Space& space, const BodyTable& table,
                             const JPH::TwoBodyConstraint* old) {
  Link link = {.record = record,
               .body = id_of(space, table, record.body),
               .other = id_of(space, table, record.joint.other)};
  link.constraint = make_constraint(
      record, space.body(link.body.GetIndex()),
      record.joint.other ? space.body(link.other.GetIndex()) : JPH::Body::sFixedToWorld, old);
  space.system().AddConstraint(link.constraint);
  if (record.joint.other && !record.joint.collide) {
    space.filter().keep_apart(link.body.GetIndex(), link.other.GetIndex());
  }
  return links_.emplace(record.entity, std::move(link)).first->second;
}

Joints::Links::iterator Joints::detach(Links::iterator link, Space& space) {
  const auto& [record, constraint, body, other] = link->second;
  space.system().RemoveConstraint(constraint);
  if (record.joint.other && !record.joint.collide) {
    space.filter().undo_keep_apart(body.GetIndex(), other.GetIndex());
  }
  return links_.erase(link);
}

Joints::Links::iterator Joints::break_joint(World& world, Space& space, Links::iterator link) {
  const JointRecord& record = link->second.record;
  if (record.flat) {
    world.edit<Joint2D>(record.entity)->broken = true;
  } else {
    world.edit<Joint>(record.entity)->broken = true;
  }
  broken_.push_back({record.entity, record.body, record.joint.other});
  wake(space, link->second.body);
  wake(space, link->second.other);
  return detach(link, space);
}

void Joints::write_results(World& world, Space& space, const SlotSet& awake, float seconds) {
  for (auto link = links_.begin(); link != links_.end();) {
    auto& [record, constraint, body, other] = link->second;
    if (!awake.contains(body.GetIndex()) &&
        (other.IsInvalid() || !awake.contains(other.GetIndex()))) {
      ++link;
      continue;
    }
    const Joint joint = measure(record, *constraint, seconds);
    write_back<Joint2D>(world, record.entity, record.flat, record.joint, joint);
    const bool breaks = (joint.break_force > 0 && joint.force > joint.break_force) ||
                        (joint.break_torque > 0 && joint.torque > joint.break_torque);
    link = breaks ? break_joint(world, space, link) : std::next(link);
  }
}

void Joints::send_events(World& world) {
  std::ranges::sort(broken_, {}, &JointBroken::joint);
  for (const JointBroken& event : std::exchange(broken_, {})) {
    world.send(event);
  }
}

std::vector<JointRecord> Joints::records() const {
  std::vector<JointRecord> all;
  for (const auto& [entity, link] : links_) {
    all.push_back(link.record);
  }
  return all;
}

void Joints::save(JPH::StateRecorder& stream) const {
  for (const auto& [entity, link] : links_) {
    link.constraint->SaveState(stream);
  }
}

void Joints::clear(Space& space) {
  while (!links_.empty()) {
    detach(links_.begin(), space);
  }
}

bool Joints::restore(std::span<const JointRecord> records, Space& space, const BodyTable& table,
                     JPH::StateRecorder& stream) {
  for (const JointRecord& record : records) {
    if (links_.contains(record.entity) || !check_fields(record.joint) ||
        !check_bodies(nullptr, record, table) || !is_rigid(record.on_body) ||
        !is_rigid(record.on_other) || !(record.length >= 0)) {
      return false;
    }
    attach(record, space, table, nullptr).constraint->RestoreState(stream);
  }
  return true;
}

}  // namespace orrery::physics
