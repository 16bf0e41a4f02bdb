// Agents among pillars, one to four square metres. Each has a tree that looks at a guard in every
// tick, and sends it to a new place within 20 m of its home at least every 100 ticks. What is timed
// is a whole tick. The baseline is a step of bare Jolt with 10,240 stacked boxes.

#include <bench/bench.hpp>
#include <bench/physics_peer.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/behavior/behavior.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::bench {
namespace {

constexpr unsigned crowd_threads = 2;

constexpr std::string_view townsman = R"-({"kind": "tree", "version": 1,
  "blackboard": [{"name": "home", "type": "vector"}, {"name": "fear"}],
  "root": {"selector": [
    {"while": "fear > 0.5", "flee": "home"},
    {"sequence": [
      {"succeed": {"timeout": {"move_to": "around(home, 20)"}, "seconds": "random(0, 100 / 60)"}},
      {"repeat": {"succeed": {"timeout": {"move_to": "around(home, 20)"}, "seconds": "100 / 60"}}}
    ]}]}})-";

/// The entities are made as a scene's are, with an Identity and a Hierarchy.
class Town {
 public:
  Town(const std::shared_ptr<const Registry>& registry,
       const std::shared_ptr<const Services>& services, int count)
      : world_(registry, services) {
    const int across = static_cast<int>(math::sqrt(static_cast<float>(count)));
    const auto half = static_cast<float>(across);
    world_.add(add({{half, -0.5F, half}}), Collider{.half_extents = {half + 21, 0.5F, half + 21}});
    world_.add(add({}), NavMesh{});
    Random random{1};
    for (int x = -20; x < 2 * across + 20; x += 10) {
      for (int z = -20; z < 2 * across + 20; z += 10) {
        const Vec3 place{static_cast<float>(x) + random.range(2, 8), 1.5F,
                         static_cast<float>(z) + random.range(2, 8)};
        world_.add(add({place, Quat::from_axis_angle({0, 1, 0}, random.range(0, 3))}),
                   Collider{.half_extents = {1, 1.5F, 0.6F}});
      }
    }
    for (int number = 0; number < count; ++number) {
      const int row = number / across;
      const Vec3 home{2 * static_cast<float>(number % across), 0, 2 * static_cast<float>(row)};
      const Entity entity = add({home});
      world_.add(entity, NavAgent{});
      world_.add(entity, Behavior{{"townsman.tree"}, Value::object({{"home", to_value(home)}})});
    }
  }

  /// In milliseconds.
  double tick() {
    return 1e3 * time_seconds([&] { failure = failure.and_then([&] { return world_.step(); }); });
  }

  /// What really happens in the next ticks, for each tick.
  Value census() {
    constexpr int ticks = 20;
    double moved = 0;
    double plans = 0;
    double bent = 0;
    const Query<const NavProgress> agents(world_);
    agents.each([&](const NavProgress& progress) { plans -= progress.plans; });
    for (int round = 0; round < ticks; ++round) {
      tick();
      agents.each([&](const NavProgress& progress) {
        moved += length(progress.velocity) > 0.1F ? 1 : 0;
        bent += progress.path.size() > 1 ? 1 : 0;
      });
    }
    agents.each([&](const NavProgress& progress) { plans += progress.plans; });
    return Value::object({{"agents", agents.count()},
                          {"moved", moved / ticks},
                          {"replanned", plans / ticks},
                          {"on_paths_with_corners", bent / ticks}});
  }

  Result<> failure;

 private:
  Entity add(const Transform& place) {
    const Entity entity = spawn_entity(world_, {});
    world_.add(entity, place);
    refresh_world_transform(world_, entity);
    return entity;
  }

  World world_;
};

}  // namespace

Result<> moving_agents(Report report) {
  constexpr int warm_up = 240;
  constexpr int rounds = 120;
  const Folder folder(ORRERY_BENCH_OUTPUT);
  ORRERY_TRY(folder.write("townsman.tree", townsman));
  ORRERY_TRY_ASSIGN(const auto registry, make_registry({}));
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>(crowd_threads));
  services->provide(std::make_shared<Assets>(folder, Assets::Cook()));
  services->provide(std::make_shared<ScriptHost>());

  Town town(registry, services, 10'000);
  Town city(registry, services, 100'000);
  const double first_tick = town.tick();
  for (int round = 0; round < warm_up; ++round) {
    town.tick();
    city.tick();
  }
  BareJolt bare(box_places(), crowd_threads);
  const auto bare_step = [&] { return 1e3 * time_seconds([&] { bare.step(); }); };
  const Pair times = medians(rounds, [&] { return town.tick(); }, bare_step);
  Value details = town.census();
  details.set("first_tick_with_bake_ms", static_cast<float>(first_tick));
  ORRERY_TRY(town.failure);
  report({.name = "crowd/agents",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 0.25,
          .details = details});

  const Pair scaled = medians(rounds, [&] { return city.tick(); }, [&] { return town.tick(); });
  details = city.census();
  ORRERY_TRY(city.failure);
  report({.name = "crowd/agents x10",
          .ours = scaled.ours,
          .baseline = scaled.baseline,
          .unit = "ms",
          .target = 12,
          .details = details});
  return {};
}

}  // namespace orrery::bench
