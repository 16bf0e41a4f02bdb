// From Jolt to the components.

#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/write_back.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

/// With fewer bodies awake, it is quicker to look each up than to go through the chunks.
constexpr std::size_t bodies_worth_chunks = 256;
constexpr std::uint32_t look_ahead = 12;

/// Whether it keeps its place in the world when the step moves its parent.
bool moves_freely(const BodyRecord& record) {
  return record.has_character || record.motion() == Motion::dynamic;
}

RigidBody with_results(RigidBody component, const JPH::Body& body) {
  component.velocity = clamp_axes(from_jolt(body.GetLinearVelocity()), max_speed);
  component.angular_velocity = clamp_axes(from_jolt(body.GetAngularVelocity()), max_angular_speed);
  component.sleeping = !body.IsActive();
  return component;
}

bool is_sound(const Pose& pose) {
  return is_finite(pose.position) && math::is_finite(dot(pose.rotation, pose.rotation));
}

}  // namespace

Result<> Simulation::write_results(World& world) {
  // Not a vector<bool>, since threads write beside each other.
  std::vector<std::uint8_t> written;
  if (awake_.slots().size() >= std::max(bodies_worth_chunks, table_.body_count() / 8)) {
    written.resize(table_.size());
    Query<Transform, RigidBody>(world).parallel_each_chunk(
        1024, [&](const Chunk& chunk) { write_plain_bodies(chunk, written); });
  }
  std::vector<Slot> rest;
  std::ranges::copy_if(awake_.slots(), std::back_inserter(rest),
                       [&](Slot slot) { return written.empty() || written[slot] == 0; });
  std::ranges::sort(rest);
  std::vector<Slot> followers;
  for (const Slot slot : rest) {
    ORRERY_TRY(write_result(world, slot, followers));
  }
  write_followers(world, std::move(followers));
  return {};
}

/// Does what write_result would, for dynamic bodies that are in no tree and well inside the world.
void Simulation::write_plain_bodies(const Chunk& chunk, std::span<std::uint8_t> written) {
  const auto entities = chunk.entities();
  const auto links = chunk.read<Hierarchy>();
  std::span<Transform> locals;
  std::span<RigidBody> bodies;
  for (std::uint32_t row = 0; row < entities.size(); ++row) {
    const Slot slot = *table_.find(entities[row]);
    // The step has pushed the records out of the cache, and waiting for each is most of the work.
    if (row + look_ahead < entities.size()) {
      const Slot next = *table_.find(entities[row + look_ahead]);
      __builtin_prefetch(&table_[next].local, 1);
      __builtin_prefetch(&table_[next].body.angular_velocity, 1);
      __builtin_prefetch(&table_[next].body.sleeping, 1);
      __builtin_prefetch(&space_->body(next));
      __builtin_prefetch(space_->body(*table_.find(entities[row + look_ahead / 2]))
                             .GetMotionPropertiesUnchecked());
    }
    if (!awake_.contains(slot) ||
        (!links.empty() && (links[row].parent || links[row].first_child))) {
      continue;
    }
    const JPH::Body& body = space_->body(slot);
    const Pose pose = pose_of(body);
    if (!body.IsDynamic() || !is_sound(pose) ||
        clamp_axes(pose.position, world_edge) != pose.position) {
      continue;
    }
    BodyRecord& record = table_[slot];
    if (const RigidBody now = with_results(record.body, body); now != record.body) {
      bodies = bodies.empty() ? chunk.write<RigidBody>() : bodies;
      bodies[row] = record.body = now;
    }
    if (const Transform now = {pose.position, pose.rotation, record.local.scale};
        now != record.local) {
      locals = locals.empty() ? chunk.write<Transform>() : locals;
      locals[row] = record.local = now;
    }
    written[slot] = 1;
  }
}

Result<> Simulation::write_result(World& world, Slot slot, std::vector<Slot>& followers) {
  BodyRecord& record = table_[slot];
  if (!moves_freely(record) && record.body.velocity == Vec3() &&
      record.body.angular_velocity == Vec3()) {
    return {};
  }
  const Pose pose = simulated_pose(slot);
  if (!is_sound(pose)) {
    return fail("physics_unstable", "the motion of {} is no longer finite",
                entity_label(world, record.entity))
        .hint("Bring the masses and sizes of the bodies that touch it closer to its own.");
  }
  if (const Vec3 inside = clamp_axes(pose.position, world_edge); inside != pose.position) {
    park(world, slot, {inside, pose.rotation});
  }
  if (record.motion() == Motion::dynamic || (record.parked && record.has_body)) {
    write_back<RigidBody2D>(world, record.entity, record.flat, record.body,
                            with_results(record.body, space_->body(slot)));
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
  return pose_of(space_->body(slot));
}

void Simulation::write_pose(World& world, Slot slot, const Affine& frame) {
  BodyRecord& record = table_[slot];
  // BodyWatch counts on a record changing only along with one of its entity's pages.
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
    write_back<Character2D>(world, record.entity, record.flat, record.character, stopped);
  }
}

}  // namespace orrery::physics
