// From the components to Jolt.

#include <orrery/sim/physics/detail/mass.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/workshop.hpp>
#include <orrery/sim/physics/detail/write_back.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::physics {
namespace {

/// Whether an edit asks for sleep. Any other edit wakes a body. `old` is null for a new one.
bool asks_for_sleep(const BodyRecord* old, const BodyRecord& wanted) {
  const RigidBody& body = wanted.body;
  if (wanted.motion() != Motion::dynamic || !body.sleeping || !body.can_sleep) {
    return false;
  }
  return old != nullptr ? !old->body.sleeping
                        : body.velocity == Vec3() && body.angular_velocity == Vec3();
}

}  // namespace

bool same_settings(const BodyRecord& a, const BodyRecord& b) {
  const auto settings = [](const BodyRecord& record) {
    const RigidBody& body = record.body;
    const Collider& collider = record.collider;
    const Character& character = record.character;
    return std::tie(record.flat, record.has_body, body.motion, body.mass, body.density,
                    body.continuous, body.gravity_scale, body.linear_damping, body.angular_damping,
                    body.lock_position, body.lock_rotation, body.can_sleep, collider.friction,
                    collider.restitution, collider.trigger, collider.one_way, collider.stay_events,
                    collider.layer, collider.mask, character.stay_events, character.layer,
                    character.mask);
  };
  return settings(a) == settings(b) && same_shape(a, b);
}

Result<> Simulation::apply(World& world, const Edits& edits, float seconds) {
  std::vector<Slot> leaving = edits.removed;
  std::vector<NewBody> arriving;
  std::vector<Slot> sleepers;
  for (const Slot slot : edits.removed) {
    disturb(slot);
    table_.remove(slot);
  }
  for (const BodyRecord& wanted : edits.changed) {
    const std::optional<Slot> found = table_.find(wanted.entity);
    const Slot slot = found ? *found : table_.add(wanted.entity);
    if (asks_for_sleep(found ? &table_[slot] : nullptr, wanted)) {
      sleepers.push_back(slot);
    }
    if (found && !table_[slot].parked && same_settings(table_[slot], wanted)) {
      edit_in_place(slot, wanted, seconds);
      continue;
    }
    Result<ShapeRef> shape;
    if (found && same_shape(table_[slot], wanted)) {
      shape = space_->body(slot).GetShape();
    } else if (!arriving.empty() && same_shape(table_[arriving.back().slot], wanted)) {
      shape = arriving.back().shape;
    } else {
      shape = workshop_.shapes.shape(world, wanted);
    }
    if (const Result<> usable =
            shape.and_then([&](auto& made) { return check_mass(wanted, *made); });
        !usable) {
      return fail(usable.error()).within(entity_label(world, wanted.entity));
    }
    if (found) {
      disturb(slot);
      // A fork may have the new version of a reloaded source already, and so other bounds.
      if (table_[slot].source_hash != wanted.source_hash) {
        disturbed_.emplace_back(JPH::Vec3::sZero(), 2 * world_edge);
      }
      leaving.push_back(slot);
    }
    table_.replace(slot, wanted);
    table_.renumber(slot);
    arriving.push_back({slot, *shape});
  }
  for (const NewBody& body : arriving) {
    moved_.insert(body.slot);
  }
  replace_bodies(leaving, arriving);
  for (const NewBody& body : arriving) {
    // A dynamic one wakes what it touches by itself.
    if (table_[body.slot].motion() == Motion::fixed) {
      disturb(body.slot);
    }
  }
  wake_disturbed();
  for (const Slot slot : sleepers) {
    put_to_sleep(world, slot);
  }
  return {};
}

void Simulation::replace_bodies(std::span<const Slot> leaving, std::vector<NewBody> arriving) {
  for (const Slot slot : leaving) {
    walkers_.erase(slot);
    forced_.erase(slot);
    budget_.forget(slot);
  }
  space_->remove(leaving);
  std::ranges::sort(arriving, {}, &NewBody::slot);
  space_->add(table_, arriving);
  for (const NewBody& body : arriving) {
    budget_.note_moved(body.slot);
    note_force(body.slot);
    if (table_[body.slot].has_character) {
      walkers_.try_emplace(body.slot, *space_, body.slot, table_[body.slot]);
    }
  }
}

void Simulation::change_postures(World& world) {
  std::vector<Slot> leaving;
  std::vector<NewBody> arriving;
  for (const auto& [slot, walker] : walkers_) {
    BodyRecord& record = table_[slot];
    if (record.character.crouch == record.character.crouched ||
        (record.character.crouched && !walker.has_room_to_stand(record.character))) {
      continue;
    }
    Character changed = record.character;
    changed.crouched = changed.crouch;
    write_back<Character2D>(world, record.entity, record.flat, record.character, changed);
    disturb(slot);
    table_.renumber(slot);
    leaving.push_back(slot);
    arriving.push_back({slot, make_character_shape(changed, changed.crouched)});
  }
  replace_bodies(leaving, std::move(arriving));
  wake_disturbed();
}

void Simulation::put_to_sleep(World& world, Slot slot) {
  BodyRecord& record = table_[slot];
  space_->bodies().DeactivateBody(space_->body(slot).GetID());
  RigidBody stopped = record.body;
  stopped.velocity = stopped.angular_velocity = {};
  write_back<RigidBody2D>(world, record.entity, record.flat, record.body, stopped);
}

void Simulation::note_force(Slot slot) {
  const BodyRecord& record = table_[slot];
  if (record.motion() == Motion::dynamic &&
      (record.body.force != Vec3() || record.body.torque != Vec3())) {
    forced_.insert(slot);
  } else {
    forced_.erase(slot);
  }
}

void Simulation::wake_disturbed() {
  for (const JPH::AABox& box : std::exchange(disturbed_, {})) {
    space_->wake_around(box);
  }
}

void Simulation::edit_in_place(Slot slot, const BodyRecord& wanted, float seconds) {
  BodyRecord& record = table_[slot];
  const Pose old_pose = record.pose();
  const Pose pose = wanted.pose();
  const bool moved = pose.position != old_pose.position || pose.rotation != old_pose.rotation;
  const bool jumped = wanted.teleports != record.teleports;
  const bool pushed = wanted.body != record.body;
  table_.replace(slot, wanted);
  note_force(slot);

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
