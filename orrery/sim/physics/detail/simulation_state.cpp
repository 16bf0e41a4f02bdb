// Saving a simulation, and making it again.

#include <orrery/base/core/hash.hpp>
#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/mass.hpp>
#include <orrery/sim/physics/detail/recorder.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/terrain_shape.hpp>
#include <orrery/sim/physics/detail/workshop.hpp>
#include <orrery/world/terrain/height_field.hpp>

#include <bit>

namespace orrery::physics {
namespace {

/// Change it with Jolt's version, and with anything that gives a record a different body.
constexpr std::string_view format = "2, Jolt 5.5.0";
static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5 && JPH_VERSION_PATCH == 0);

Capacity capacity_for(const SavedState& state, Capacity present) {
  const auto at_least = [](std::uint32_t least, std::size_t wanted) {
    return std::max(least, static_cast<std::uint32_t>(std::bit_ceil(wanted)));
  };
  // Each contact of capacity gives the cache room for more than this many saved bytes.
  constexpr std::size_t saved_bytes_per_contact = 128;
  return {at_least(present.bodies, 2 * state.bodies.size()),
          at_least(present.contacts, state.jolt.size() / saved_bytes_per_contact)};
}

bool has_same_body(const BodyRecord& a, const BodyRecord& b) {
  return a.entity == b.entity && a.sequence == b.sequence && a.parked == b.parked &&
         same_settings(a, b);
}

}  // namespace

Simulation::Simulation(Workshop& workshop) : workshop_(workshop) {
  start_afresh({});
}

SavedState Simulation::save() const {
  SavedState state = {.format = format,
                      .bodies = table_.records(),
                      .joints = joints_.records(),
                      .vehicles = vehicles_.records(),
                      .jolt = save_jolt(),
                      .at_rest = at_rest_};
  state.checksum = hash_bytes(state.jolt.view());
  touches_.save(state);
  triggers_.save(state);
  return state;
}

SavedTerrains Simulation::save_terrains() const {
  std::vector<SavedTerrain> terrains;
  for (Slot slot = 0; slot < table_.size(); ++slot) {
    if (table_[slot].entity && table_[slot].is_terrain()) {
      terrains.push_back({table_[slot].entity, field_of(*space_->body(slot).GetShape()).form()});
    }
  }
  return {std::move(terrains)};
}

std::vector<std::byte> Simulation::save_jolt() const {
  using enum JPH::EStateRecorderState;
  Recorder recorder;
  // Jolt would save constraints by their places in its list, which depend on history.
  space_->system().SaveState(recorder, Global | Bodies | Contacts);
  for (const auto& [slot, walker] : walkers_) {
    walker.save(recorder);
  }
  joints_.save(recorder);
  vehicles_.save(recorder);
  return std::move(recorder.written);
}

void Simulation::restore(const SavedState& state, const SavedTerrains& terrains,
                         const Services& services) {
  bool usable = state.format.view() == format && state.checksum == hash_bytes(state.jolt.view());
  if (usable) {
    const Capacity present = space_->capacity();
    if (const Capacity needed = capacity_for(state, present);
        needed.bodies > present.bodies || needed.contacts > present.contacts) {
      start_afresh(needed);
    }
    joints_.clear(*space_);
    vehicles_.clear(*space_);
    usable = match_bodies(state.bodies.view(), terrains, services) &&
             restore_jolt(state.jolt.view(), state.joints.view(), state.vehicles.view());
  }
  if (!usable) {
    start_afresh({});
  }
  at_rest_ = usable && state.at_rest;
  touches_.restore(state);
  triggers_.restore(state);
}

bool Simulation::match_bodies(std::span<const BodyRecord> records, const SavedTerrains& terrains,
                              const Services& services) {
  std::vector<Slot> leaving;
  std::vector<NewBody> arriving;
  for (Slot slot = 0; slot < std::max<std::size_t>(table_.size(), records.size()); ++slot) {
    const bool had = slot < table_.size() && table_[slot].entity;
    const bool has = slot < records.size() && records[slot].entity;
    if (had && has && has_same_body(table_[slot], records[slot])) {
      continue;
    }
    if (had) {
      leaving.push_back(slot);
    }
    if (!has) {
      continue;
    }
    const BodyRecord* last = arriving.empty() ? nullptr : &records[arriving.back().slot];
    if (!check_record(records[slot], last)) {
      return false;
    }
    Result<ShapeRef> shape;
    if (last != nullptr && same_shape(*last, records[slot])) {
      shape = arriving.back().shape;
    } else if (records[slot].is_terrain()) {
      const auto* saved =
          std::ranges::find(terrains.terrains, records[slot].entity, &SavedTerrain::entity);
      if (saved == terrains.terrains.end() || records[slot].has_character ||
          records[slot].has_body) {
        return false;
      }
      shape = terrain_shape(services, saved->form);
    } else {
      shape = workshop_.shapes.shape(services, records[slot]);
    }
    if (!shape || !check_mass(records[slot], **shape)) {
      return false;
    }
    arriving.push_back({slot, *shape});
  }
  if (!table_.assign(records)) {
    return false;
  }
  replace_bodies(leaving, std::move(arriving));
  return true;
}

bool Simulation::restore_jolt(std::span<const std::byte> jolt, std::span<const JointRecord> joints,
                              std::span<const VehicleRecord> vehicles) {
  Recorder recorder;
  recorder.unread = jolt;
  if (!space_->system().RestoreState(recorder)) {
    return false;
  }
  forced_.clear();
  for (Slot slot = 0; slot < table_.size(); ++slot) {
    if (table_[slot].entity) {
      budget_.note_moved(slot);
      note_force(slot);
    }
  }
  for (auto& [slot, walker] : walkers_) {
    walker.restore(recorder);
  }
  return joints_.restore(joints, *space_, table_, recorder) &&
         vehicles_.restore(vehicles, *space_, table_, recorder) && !recorder.IsFailed() &&
         recorder.unread.empty();
}

void Simulation::start_afresh(Capacity capacity) {
  start_jolt();
  if (space_ != nullptr) {
    joints_.clear(*space_);
    vehicles_.clear(*space_);
  }
  walkers_.clear();
  forced_.clear();
  table_ = {};
  budget_ = {};
  space_ = std::make_unique<Space>(capacity);
}

void Simulation::grow(Capacity capacity) {
  const std::vector<std::byte> jolt = save_jolt();
  const std::vector<JointRecord> joints = joints_.records();
  const std::vector<VehicleRecord> vehicles = vehicles_.records();
  std::vector<NewBody> bodies;
  for (const Slot slot : table_.slots()) {
    bodies.push_back({slot, space_->body(slot).GetShape()});
  }
  BodyTable table = std::move(table_);
  PairBudget budget = std::move(budget_);
  start_afresh(capacity);
  table_ = std::move(table);
  budget_ = std::move(budget);
  replace_bodies({}, std::move(bodies));
  const bool restored = restore_jolt(jolt, joints, vehicles);
  ORRERY_ASSERT(restored, "Jolt reads what it has just written");
}

}  // namespace orrery::physics
