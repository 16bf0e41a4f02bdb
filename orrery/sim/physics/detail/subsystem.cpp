#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::physics {
namespace {

bool is_filled(const SavedState& state) {
  return !state.format.empty();
}

}  // namespace

PhysicsSubsystem::PhysicsSubsystem() = default;
PhysicsSubsystem::~PhysicsSubsystem() = default;

Result<> PhysicsSubsystem::step(World& world, ScratchPool& scratch) {
  // A state that was left in the world would show when it had last been saved.
  if (is_filled(world.resource<SavedState>())) {
    world.edit_resource<SavedState>() = {};
  }
  const Edits edits =
      simulation_ != nullptr ? finder_->find(simulation_->table()) : finder_->find(BodyTable());
  for (const BodyRecord& record : edits.changed) {
    if (const Result<> checked = check_record(record); !checked) {
      finder_.emplace(world);
      return fail(checked.error()).within(entity_label(world, record.entity));
    }
  }
  if (edits.empty() && (simulation_ == nullptr || simulation_->at_rest())) {
    return {};
  }
  if (simulation_ == nullptr) {
    simulation_ = std::make_unique<Simulation>(SavedState());
  }
  saved_.reset();
  ORRERY_TRY(simulation_->step(world, edits, scratch));
  if (simulation_->table().body_count() == 0) {
    simulation_.reset();
  }
  return {};
}

void PhysicsSubsystem::save(World& world) {
  if (simulation_ == nullptr || is_filled(world.resource<SavedState>())) {
    return;
  }
  if (!saved_) {
    saved_ = simulation_->save();
  }
  world.edit_resource<SavedState>() = *saved_;
}

void PhysicsSubsystem::restore(World& world) {
  finder_.emplace(world);
  saved_.reset();
  simulation_.reset();
  if (const auto& state = world.resource<SavedState>(); is_filled(state)) {
    simulation_ = std::make_unique<Simulation>(state);
  }
}

}  // namespace orrery::physics
