// 10,240 boxes in 1,024 stacks of 10. The baseline is the same scene in Jolt with nothing around
// it: no listener, no filter of groups, and its own pool of threads.

#include <bench/bench.hpp>
#include <bench/physics_peer.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::bench {
namespace {

constexpr int rounds = 120;

/// The entities are made as a scene's are, with an Identity and a Hierarchy.
class Stacks {
 public:
  Stacks(const std::shared_ptr<const Registry>& registry, unsigned threads, bool can_sleep)
      : world(registry, services(threads)) {
    add({0, -0.5F, 0}, {.half_extents = {100, 0.5F, 100}});
    for (const Vec3 place : box_places()) {
      world.add(add(place, {}), RigidBody{.can_sleep = can_sleep});
    }
  }

  /// In milliseconds.
  double tick() {
    return 1e3 * time_seconds([&] { failure = failure.and_then([&] { return world.step(); }); });
  }

  World world;
  Result<> failure;

 private:
  static std::shared_ptr<Services> services(unsigned threads) {
    auto made = std::make_shared<Services>();
    made->provide(std::make_shared<Scheduler>(threads));
    return made;
  }

  Entity add(Vec3 place, const Collider& collider) {
    const Entity entity = spawn_entity(world, {});
    world.add(entity, Transform{place});
    world.add(entity, collider);
    return entity;
  }
};

std::size_t count_sleepers(const World& world) {
  std::size_t count = 0;
  Query<const RigidBody>(world).each(
      [&](const RigidBody& body) { count += body.sleeping ? 1 : 0; });
  return count;
}

float top_of(const World& world) {
  float top = 0;
  Query<const Transform>(world).each(
      [&](const Transform& at) { top = std::max(top, at.position.y); });
  return top;
}

/// A restore is put off until physics is next needed, and leaves caches to fill again. So it is
/// timed with the tick after it, less a plain tick.
Result<> measure_restore(Stacks& stacks, Report report) {
  constexpr int restores = 31;
  std::optional<Snapshot> snapshot;
  double saving = 0;
  const auto restore_and_tick = [&] {
    saving += time_seconds([&] { snapshot = stacks.world.snapshot(); });
    stacks.tick();
    const double restoring = 1e3 * time_seconds([&] { stacks.world.restore(*snapshot); });
    return restoring + stacks.tick();
  };
  Pair times = medians(restores, restore_and_tick, [&] { return stacks.tick(); });
  times.ours -= times.baseline;
  const double forking = time_seconds([&] { keep(World(*snapshot).step().has_value()); });
  report({.name = "physics/restore",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 0.5,
          .details = Value::object({{"snapshot_ms", static_cast<float>(saving * 1e3 / restores)},
                                    {"new_fork_and_tick_ms", static_cast<float>(forking * 1e3)}})});
  return stacks.failure;
}

Result<> measure_awake(const std::shared_ptr<const Registry>& registry, unsigned threads,
                       Report report) {
  Stacks stacks(registry, threads, false);
  BareJolt bare(box_places(), threads);
  const auto bare_step = [&] { return 1e3 * time_seconds([&] { bare.step(); }); };
  const Pair times = medians(rounds, [&] { return stacks.tick(); }, bare_step);
  ORRERY_TRY(stacks.failure);
  report({.name = format_text("physics/tick, {} thread{}", threads, threads > 1 ? "s" : ""),
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 1.15,
          .details = Value::object({{"top", top_of(stacks.world)}, {"baseline_top", bare.top()}})});
  return threads == 1 ? measure_restore(stacks, report) : Result<>();
}

Result<> measure_asleep(const std::shared_ptr<const Registry>& registry, Report report) {
  Stacks sleeping(registry, 2, true);
  // Some stacks this tall sway for minutes, so those that are still at it are put to sleep.
  for (int tick = 0; tick < rounds; ++tick) {
    sleeping.tick();
  }
  Query<RigidBody>(sleeping.world).each([](RigidBody& body) { body.sleeping = true; });
  Stacks awake(registry, 2, false);
  const Pair times = medians(rounds, [&] { return sleeping.tick(); }, [&] { return awake.tick(); });
  if (count_sleepers(sleeping.world) != box_places().size()) {
    return fail("not_reached", "the stacks do not stay asleep").hint("Mend the physics.");
  }
  report({.name = "physics/asleep",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 0.03});
  return sleeping.failure.and_then([&] { return awake.failure; });
}

}  // namespace

Result<> stacked_boxes(Report report) {
  const auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_physics(*registry);
  ORRERY_TRY(registry->finish());
  ORRERY_TRY(measure_awake(registry, 1, report));
  ORRERY_TRY(measure_awake(registry, 2, report));
  return measure_asleep(registry, report);
}

}  // namespace orrery::bench
