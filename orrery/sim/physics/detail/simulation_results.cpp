// From Jolt to the components.

#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

/// Whether it keeps its place in the world when the step moves its parent.
bool moves_freely(const BodyRecord& record) {
  return record.has_character || record.motion() == Motion::dynamic;
}

RigidBody with_velocities(RigidBody component, const JPH::Body& body) {
  component.velocity = clamp_axes(from_jolt(body.GetLinearVelocity()), max_speed);
  component.angular_velocity = clamp_axes(from_jolt(body.GetAngularVelocity()), max_angular_speed);
  return component;
}

}  // namespace

Result<> Simulation::write_results(World& world) {
  std::vector<Slot> followers;
  for (Slot slot = 0; slot < table_.size(); ++slot) {
    if (!awake_.contains(slot)) {
      continue;
    }
    BodyRecord& record = table_[slot];
    if (!moves_freely(record) && record.body.velocity == Vec3() &&
        record.body.angular_velocity == Vec3()) {
      continue;
    }
    const Pose pose = simulated_pose(slot);
    if (!is_finite(pose.position) || !math::is_finite(dot(pose.rotation, pose.rotation))) {
      return fail("physics_unstable", "the motion of {} is no longer finite",
                  entity_label(world, record.entity))
          .hint("Bring the masses and sizes of the bodies that touch it closer to its own.");
    }
    if (const Vec3 inside = clamp_axes(pose.position, world_edge); inside != pose.position) {
      park(world, slot, {inside, pose.rotation});
    }
    if (record.motion() == Motion::dynamic || (record.parked && record.has_body)) {
      write_back(world, record.entity, record.body,
                 with_velocities(record.body, space_->body(slot)));
    }
    if (record.parent && moves_freely(record)) {
      followers.push_back(slot);
    } else {
      write_pose(world, slot, record.frame);
    }
    if (const auto* links = world.get<Hierarchy>(record.entity);
        links != nullptr && links->first_child) {
      for (const Entity below : subtree_of(world, record.entity)) {
        const std::optional<Slot> other = table_.find(below);
        if (other && *other != slot && moves_freely(table_[*other])) {
          followers.push_back(*other);
        }
      }
    }
  }
  write_followers(world, std::move(followers));
  return {};
}

/// A Transform that counts from a parent is written after the parent's, even for a sleeping body.
void Simulation::write_followers(World& world, std::vector<Slot> followers) {
  std::ranges::sort(followers, {}, [&](Slot slot) {
    return std::pair(world.get<Hierarchy>(table_[slot].entity)->depth, slot);
  });
  Entity parent;
  Affine frame;
  for (const Slot slot : followers) {
    if (table_[slot].parent != parent) {
      parent = table_[slot].parent;
      frame = world_matrix(world, parent);
    }
    write_pose(world, slot, frame);
  }
}

Pose Simulation::simulated_pose(Slot slot) const {
  if (table_[slot].has_character) {
    return {walkers_.at(slot).position()};
  }
  const JPH::Body& body = space_->body(slot);
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

void Simulation::write_pose(World& world, Slot slot, const Affine& frame) {
  BodyRecord& record = table_[slot];
  // EditFinder counts on a record changing only along with one of its entity's pages.
  const bool frame_moved = std::exchange(record.frame, frame) != frame;
  const Transform local = record.local_for(simulated_pose(slot));
  if (frame_moved || local != record.local) {
    *world.edit<Transform>(record.entity) = record.local = local;
  }
}

/// Stops a body at the edge of the world, until it is next edited.
void Simulation::park(World& world, Slot slot, const Pose& pose) {
  BodyRecord& record = table_[slot];
  record.parked = true;
  const JPH::BodyID id = space_->body(slot).GetID();
  space_->bodies().DeactivateBody(id);
  space_->bodies().SetObjectLayer(id, layer_of(record));
  space_->bodies().SetPosition(id, to_jolt(pose.position), JPH::EActivation::DontActivate);
  if (record.has_character) {
    walkers_.at(slot).teleport(pose.position);
    Character stopped = record.character;
    stopped.velocity = {};
    write_back(world, record.entity, record.character, stopped);
  }
}

}  // namespace orrery::physics
