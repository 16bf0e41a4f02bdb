#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/shape_library.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <Jolt/Geometry/RayAABox.h>

namespace orrery::physics {

Probe::Probe(const World& world, const Simulation* simulation, BodyWatch watch,
             ShapeLibrary& shapes)
    : world_(&world), simulation_(simulation), watch_(std::move(watch)), shapes_(shapes) {
  watch_.ignore_rigid_bodies();
}

const BodyRecord* Probe::recorded(Entity entity) const {
  const std::optional<Slot> slot =
      simulation_ != nullptr ? simulation_->table().find(entity) : std::nullopt;
  return slot ? &simulation_->table()[*slot] : nullptr;
}

Result<> Probe::refresh(World& world, const PlacedEntities& placed) {
  Result<> outcome;
  std::optional<std::size_t> current;
  const auto begin_chunk = [&](std::size_t index) {
    strays_.resize(std::max(strays_.size(), index + 1));
    strays_[index].clear();
    current = index;
  };
  const auto compare = [&](const BodyParts& parts) {
    const BodyRecord* record = recorded(parts.entity);
    if (outcome && (record == nullptr || !parts.looks_like(*record))) {
      outcome = make_stray(parts).transform(
          [&](Stray stray) { strays_[*current].push_back(std::move(stray)); });
    }
  };
  if (watch_.visit(world, placed, shapes_, {begin_chunk, compare}) || current) {
    strays_.resize(watch_.chunk_count());
    strayed_.clear();
    for (const std::vector<Stray>& chunk : strays_) {
      for (const Stray& stray : chunk) {
        strayed_.push_back(stray.target.entity);
      }
    }
    std::ranges::sort(strayed_);
  }
  return outcome;
}

Result<Probe::Stray> Probe::make_stray(const BodyParts& parts) const {
  // This watch does not see a RigidBody change, so it must have no say.
  BodyParts seen = parts;
  seen.body = nullptr;
  seen.body_2d = nullptr;
  if (!seen.is_2d() && !seen.is_3d()) {
    return Stray{{parts.entity}};
  }
  ORRERY_TRY_ASSIGN(const BodyRecord record, checked_record(*world_, seen, recorded(parts.entity)));
  ORRERY_TRY_ASSIGN(const ShapeRef shape, shape_for(record));
  const Pose pose = record.pose();
  const JPH::Quat rotation = to_jolt(pose.rotation);
  const JPH::Vec3 center = to_jolt(pose.position) + rotation * shape->GetCenterOfMass();
  return Stray{{parts.entity, {center, rotation, shape, JPH::BodyID()}, Traits::of(record)},
               bounds_of(*shape, pose)};
}

Result<BodyRecord> Probe::record_of(Entity entity) const {
  Affine frame;
  BodyParts parts = BodyParts::of(*world_, entity, frame);
  if (parts.terrain != nullptr) {
    parts.source_hash = heights_hash(world_->services(), *parts.terrain);
  } else if (parts.collider != nullptr && !parts.collider->source.path.empty()) {
    parts.source_hash = shapes_.source_hash(world_->services(), parts.collider->source.path.view());
  }
  return checked_record(*world_, parts, recorded(entity));
}

Result<ShapeRef> Probe::shape_for(const BodyRecord& record) const {
  if (const BodyRecord* old = recorded(record.entity); old != nullptr && same_shape(*old, record)) {
    return simulation_->space().body(*simulation_->table().find(record.entity)).GetShape();
  }
  Result<ShapeRef> shape = shapes_.shape(*world_, record);
  return shape || !record.entity ? shape
                                 : fail(shape.error()).within(entity_label(*world_, record.entity));
}

std::optional<Target> Probe::target_in(Slot slot) const {
  const JPH::Body& body = simulation_->space().body(slot);
  const Entity entity = entity_of(body);
  if (body.GetObjectLayer() == layer::ghost || std::ranges::binary_search(strayed_, entity) ||
      !is_body(*world_, entity)) {
    return std::nullopt;
  }
  return Target{entity, body.GetTransformedShape(), simulation_->space().traits(body)};
}

void Probe::each_along(const JPH::AABox& box, Vec3 way,
                       FunctionRef<float(const Target&)> visit) const {
  const JPH::RayInvDirection inverse_way(to_jolt(way));
  for (const std::vector<Stray>& chunk : strays_) {
    for (const auto& [target, bounds] : chunk) {
      const JPH::Vec3 margin = box.GetExtent() + JPH::Vec3::sReplicate(0.01F);
      if (target.shape.mShape != nullptr &&
          JPH::RayAABox(box.GetCenter(), inverse_way, bounds.mMin - margin, bounds.mMax + margin) <=
              1) {
        visit(target);
      }
    }
  }
  if (simulation_ != nullptr) {
    simulation_->space().each_along(box, way, [&](const JPH::Body& body) {
      const std::optional<Target> target = target_in(body.GetID().GetIndex());
      return target ? visit(*target) : 1;
    });
  }
}

void Probe::each(FunctionRef<void(const Target&)> visit) const {
  for (const std::vector<Stray>& chunk : strays_) {
    for (const Stray& stray : chunk) {
      if (stray.target.shape.mShape != nullptr) {
        visit(stray.target);
      }
    }
  }
  for (const Slot slot :
       simulation_ != nullptr ? simulation_->table().slots() : std::vector<Slot>()) {
    if (const std::optional<Target> target = target_in(slot)) {
      visit(*target);
    }
  }
}

}  // namespace orrery::physics
