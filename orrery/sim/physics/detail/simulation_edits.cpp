// From the components to Jolt.

#include <orrery/sim/physics/detail/shapes.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>

namespace orrery::physics {
namespace {

/// A scale that is taken from a turning parent's matrix wavers in its last digits.
bool nearly_equal(Vec3 a, Vec3 b) {
  const Vec3 excess = abs(a - b) - abs(a) * 1e-4F;
  return std::max({excess.x, excess.y, excess.z}) <= 0;
}

/// Whether the Jolt body that was made for `old` will do for `wanted`.
bool can_keep_body(const BodyRecord& old, const BodyRecord& wanted) {
  RigidBody settings = wanted.body;
  settings.velocity = old.body.velocity;
  settings.angular_velocity = old.body.angular_velocity;
  return !old.parked && same_shape(old, wanted) && old.has_body == wanted.has_body &&
         settings == old.body;
}

}  // namespace

void Simulation::apply(const Edits& edits, float seconds) {
  std::vector<Slot> leaving = edits.removed;
  std::vector<Slot> arriving;
  for (const Slot slot : edits.removed) {
    disturb(slot);
    table_.remove(slot);
  }
  for (BodyRecord wanted : edits.changed) {
    std::optional<Slot> slot = table_.find(wanted.entity);
    if (slot) {
      if (nearly_equal(table_[*slot].shape_scale, wanted.shape_scale)) {
        wanted.shape_scale = table_[*slot].shape_scale;
      }
      if (can_keep_body(table_[*slot], wanted)) {
        edit_in_place(*slot, wanted, seconds);
        continue;
      }
      disturb(*slot);
      leaving.push_back(*slot);
    } else {
      slot = table_.add(wanted.entity);
    }
    wanted.sequence = (table_[*slot].sequence + 1) % 256;
    table_[*slot] = wanted;
    arriving.push_back(*slot);
  }

  for (const Slot slot : leaving) {
    walkers_.erase(slot);
    budget_.forget(slot);
  }
  space_->remove(leaving);
  std::ranges::sort(arriving);
  add_bodies(arriving);
  for (const Slot slot : arriving) {
    moved_.insert(slot);
    // One that is awake wakes what it touches by itself.
    if (table_[slot].motion() == Motion::fixed) {
      disturb(slot);
    }
  }
  for (const JPH::AABox& box : std::exchange(disturbed_, {})) {
    space_->wake_around(box);
  }
}

void Simulation::add_bodies(std::span<const Slot> slots) {
  space_->add(table_, slots);
  for (const Slot slot : slots) {
    budget_.note_moved(slot);
    if (table_[slot].has_character) {
      walkers_.try_emplace(slot, *space_, slot, table_[slot]);
    }
  }
}

void Simulation::edit_in_place(Slot slot, const BodyRecord& wanted, float seconds) {
  BodyRecord& record = table_[slot];
  const Pose old_pose = record.pose();
  const Pose pose = wanted.pose();
  const bool moved = pose.position != old_pose.position || pose.rotation != old_pose.rotation;
  const bool jumped = wanted.teleports != record.teleports;
  const bool pushed = wanted.body != record.body;
  const std::uint32_t sequence = record.sequence;
  record = wanted;
  record.sequence = sequence;

  if (pushed && record.motion() != Motion::fixed) {
    set_velocities(space_->body(slot), record);
    space_->bodies().ActivateBody(space_->body(slot).GetID());
  }
  if (!moved) {
    return;
  }
  if (record.has_body && record.motion() == Motion::kinematic && !jumped &&
      length(pose.position - old_pose.position) < max_speed * seconds) {
    drive(slot, pose, seconds);
  } else {
    teleport(slot, pose);
  }
}

/// Has what touches the body, where it is now, woken once all the edits are made.
void Simulation::disturb(Slot slot) {
  if (table_[slot].is_solid()) {
    disturbed_.push_back(space_->body(slot).GetWorldSpaceBounds());
  }
}

void Simulation::teleport(Slot slot, const Pose& pose) {
  disturb(slot);
  space_->bodies().SetPositionAndRotation(space_->body(slot).GetID(), to_jolt(pose.position),
                                          to_jolt(pose.rotation), JPH::EActivation::Activate);
  disturb(slot);
  if (table_[slot].has_character) {
    walkers_.at(slot).teleport(pose.position);
  }
  moved_.insert(slot);
  budget_.note_moved(slot);
}

void Simulation::drive(Slot slot, Pose target, float seconds) {
  // Its own velocities move it on from where it was put, as they would a dynamic body.
  const RigidBody& own = table_[slot].body;
  target.position += own.velocity * seconds;
  if (const float spin = length(own.angular_velocity); spin > 0) {
    target.rotation = normalize(Quat::from_axis_angle(own.angular_velocity / spin, spin * seconds) *
                                target.rotation);
  }
  JPH::Body& body = space_->body(slot);
  body.MoveKinematic(to_jolt(target.position), to_jolt(target.rotation), seconds);
  space_->bodies().ActivateBody(body.GetID());
  drives_.push_back({slot, target});
}

void Simulation::finish_drives() {
  for (const auto& [slot, target] : std::exchange(drives_, {})) {
    JPH::Body& body = space_->body(slot);
    space_->bodies().SetPositionAndRotation(body.GetID(), to_jolt(target.position),
                                            to_jolt(target.rotation), JPH::EActivation::Activate);
    set_velocities(body, table_[slot]);
  }
}

}  // namespace orrery::physics
