// The order of a step.

#include <orrery/sim/physics/detail/jolt_jobs.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/workshop.hpp>
#include <orrery/sim/physics/detail/write_back.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <bit>

namespace orrery::physics {
namespace {

constexpr std::size_t max_bodies = 1 << 21;
constexpr std::uint64_t max_contacts = 1 << 21;
/// With fewer bodies awake, handing out the jobs takes longer than doing them.
constexpr std::size_t bodies_worth_threads = 64;

}  // namespace

Result<bool> Simulation::step(World& world, const Edits& edits) {
  const float seconds = game_step(world);
  awake_.clear();
  moved_.clear();

  ORRERY_TRY(make_room_for_bodies(world, edits));
  ORRERY_TRY(apply(world, edits, seconds));
  change_postures(world);
  ORRERY_TRY_ASSIGN(const bool joints_changed, joints_.update(world, *space_, table_));
  ORRERY_TRY_ASSIGN(const bool vehicles_changed, vehicles_.update(world, *space_, table_));
  if (at_rest_ && edits.empty() && !joints_changed && !vehicles_changed) {
    touches_.repeat_events(world);
    triggers_.repeat_events(world);
    return false;
  }

  ORRERY_TRY(walk_characters(world, seconds));
  ORRERY_TRY(make_room_for_contacts(world));
  ORRERY_TRY(advance(world, seconds));
  finish_drives();
  for (const Slot slot : awake_.slots()) {
    if (space_->has_triggers()) {
      moved_.insert(slot);
    }
    budget_.note_moved(slot);
  }
  ORRERY_TRY(write_results(world));
  joints_.write_results(world, *space_, awake_, seconds);
  vehicles_.write_results(world, awake_);
  joints_.send_events(world);
  touches_.send_events(world, table_, awake_);
  triggers_.send_events(world, *space_, table_, moved_);
  // The first step in which nothing is awake still empties Jolt's contact cache.
  at_rest_ = awake_.slots().empty();
  return true;
}

Result<> Simulation::make_room_for_bodies(const World& world, const Edits& edits) {
  const auto is_new = [&](const BodyRecord& record) { return !table_.find(record.entity); };
  const std::size_t count =
      table_.body_count() - edits.removed.size() + std::ranges::count_if(edits.changed, is_new);
  if (count > max_bodies) {
    return fail("physics_capacity", "{} is one of more than {} bodies",
                entity_label(world, edits.changed.back().entity), max_bodies)
        .hint("Despawn those that are no longer needed.");
  }
  // The broad phase takes its number of nodes from the capacity, and needs some to spare.
  if (2 * count > space_->capacity().bodies) {
    grow({static_cast<std::uint32_t>(std::bit_ceil(2 * count)), space_->capacity().contacts});
  }
  return {};
}

Result<> Simulation::walk_characters(World& world, float seconds) {
  if (walkers_.empty()) {
    return {};
  }
  const ScratchPool::Loan loan(workshop_.scratch, Capacity().scratch_size());
  for (auto& [slot, walker] : walkers_) {
    BodyRecord& record = table_[slot];
    if (record.parked) {
      continue;
    }
    const Result<Character> walked =
        walker.walk(record.character, record.footing, seconds, loan.allocator(), touches_);
    if (!walked) {
      return fail(walked.error()).within(entity_label(world, record.entity));
    }
    write_back<Character2D>(world, record.entity, record.flat, record.character, *walked);
    awake_.insert(slot);
    budget_.note_moved(slot);
  }
  return {};
}

Result<> Simulation::make_room_for_contacts(const World& world) {
  const std::uint64_t contacts =
      budget_.update(*space_, table_, world.services().find<Scheduler>());
  if (contacts > max_contacts) {
    return fail("physics_capacity", "too many colliders overlap, most of all around {}",
                entity_label(world, table_[budget_.most_crowded()].entity))
        .hint("Spread the bodies out as you spawn them.");
  }
  if (contacts > space_->capacity().contacts) {
    grow({space_->capacity().bodies, static_cast<std::uint32_t>(std::bit_ceil(contacts))});
  }
  return {};
}

Result<> Simulation::advance(const World& world, float seconds) {
  for (const Slot slot : forced_) {
    if (!table_[slot].parked) {
      space_->wake(slot);
      space_->body(slot).AddForce(to_jolt(table_[slot].body.force));
      space_->body(slot).AddTorque(to_jolt(table_[slot].body.torque));
      space_->body(slot).ResetSleepTimer();
    }
  }
  // Bodies fall asleep and are woken during the step, so they are collected on both sides of it.
  space_->collect_awake(awake_);
  JoltJobs jobs(awake_.slots().size() >= bodies_worth_threads ? world.services().find<Scheduler>()
                                                              : nullptr);
  const ScratchPool::Loan loan(workshop_.scratch, space_->capacity().scratch_size());
  touches_.begin_step(*space_, seconds);
  // Jolt's search for contacts that have gone takes a twentieth of a step, and misses those of
  // sleepers, so Touches does its own. Nothing that runs beside or after it needs the listener.
  space_->system().SetContactListener(&touches_);
  jobs.run_before("ContactRemovedCallbacks", [&] { space_->system().SetContactListener(nullptr); });
  if (space_->system().Update(seconds, 1, &loan.allocator(), &jobs) !=
      JPH::EPhysicsUpdateError::None) {
    return fail("physics_capacity", "there was no room for all the contacts around {}",
                entity_label(world, table_[budget_.most_crowded()].entity))
        .hint("Spread the bodies out.");
  }
  space_->collect_awake(awake_);
  return {};
}

}  // namespace orrery::physics
