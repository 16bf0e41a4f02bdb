#include <orrery/sim/physics/detail/joint_record.hpp>
#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/detail/workshop.hpp>
#include <orrery/world/ecs/game_time.hpp>

namespace orrery::physics {
namespace {

bool is_filled(const SavedState& state) {
  return !state.format.empty();
}

bool may_have_joints(const WorldView& world) {
  return std::ranges::any_of(world.storage().archetypes, [](const auto& archetype) {
    return archetype.has(type_of<Joint>()) || archetype.has(type_of<Joint2D>());
  });
}

}  // namespace

void add_workshop(Registry& registry) {
  start_jolt();
  registry.shared<std::shared_ptr<Workshop>>() = std::make_shared<Workshop>();
}

PhysicsSubsystem::PhysicsSubsystem() = default;
PhysicsSubsystem::~PhysicsSubsystem() = default;

PhysicsSubsystem& PhysicsSubsystem::of(World& world) {
  auto& subsystem = world.subsystem<PhysicsSubsystem>();
  if (subsystem.workshop_ == nullptr) {
    subsystem.workshop_ = *registry_of(world).find_shared<std::shared_ptr<Workshop>>();
  }
  subsystem.catch_up(world);
  return subsystem;
}

ShapeLibrary& PhysicsSubsystem::shapes() const {
  return workshop_->shapes;
}

Result<> PhysicsSubsystem::step(World& world) {
  // A state that was left in the world would show when it had last been saved.
  if (is_filled(world.resource<SavedState>())) {
    world.edit_resource<SavedState>() = {};
  }
  if (!world.resource<SavedTerrains>().terrains.empty()) {
    world.edit_resource<SavedTerrains>() = {};
  }
  probe_.reset();
  if (game_step(world) == 0) {
    return {};
  }
  Result<> stepped = simulate(world);
  if (!stepped) {
    watch_ = {};
  }
  if (!stepped || (simulation_ != nullptr && simulation_->table().body_count() == 0)) {
    simulation_.reset();
    saved_.reset();
  }
  return stepped;
}

Result<> PhysicsSubsystem::simulate(World& world) {
  const BodyTable none;
  ORRERY_TRY_ASSIGN(const Edits edits,
                    find_edits(world, *placed_, watch_, workshop_->shapes,
                               simulation_ != nullptr ? simulation_->table() : none));
  if (simulation_ == nullptr) {
    // A joint with no body is a mistake to report.
    if (edits.empty() && (!may_have_joints(world) || wanted_joints(world).empty())) {
      return {};
    }
    simulation_ = std::make_unique<Simulation>(*workshop_);
  }
  ORRERY_TRY_ASSIGN(const bool changed, simulation_->step(world, edits));
  if (changed) {
    saved_.reset();
    watch_.accept(world, *placed_);
    simulation_->place_wheels(world);
  }
  return {};
}

Result<const Probe*> PhysicsSubsystem::probe(World& world) {
  if (probe_ == nullptr) {
    probe_ = std::make_unique<Probe>(world, simulation_.get(), watch_, workshop_->shapes);
  }
  if (const Result<> refreshed = probe_->refresh(world, *placed_); !refreshed) {
    probe_.reset();
    return fail(refreshed.error());
  }
  return probe_.get();
}

Probe PhysicsSubsystem::unrefreshed_probe(const World& world) const {
  return {world, simulation_.get(), {}, workshop_->shapes};
}

void PhysicsSubsystem::save(World& world) {
  if (behind_ || simulation_ == nullptr || is_filled(world.resource<SavedState>())) {
    return;
  }
  if (!saved_) {
    saved_ = simulation_->save();
    saved_terrains_ = simulation_->save_terrains();
  }
  world.edit_resource<SavedState>() = *saved_;
  if (!saved_terrains_.terrains.empty()) {
    world.edit_resource<SavedTerrains>() = saved_terrains_;
  }
}

void PhysicsSubsystem::restore(World& world) {
  placed_.emplace(world);
  behind_ = true;
}

void PhysicsSubsystem::catch_up(const World& world) {
  if (!std::exchange(behind_, false)) {
    return;
  }
  watch_ = {};
  saved_.reset();
  probe_.reset();
  const auto& state = world.resource<SavedState>();
  if (!is_filled(state)) {
    simulation_.reset();
    return;
  }
  if (simulation_ == nullptr) {
    simulation_ = std::make_unique<Simulation>(*workshop_);
  }
  simulation_->restore(state, world.resource<SavedTerrains>(), world.services());
}

}  // namespace orrery::physics
