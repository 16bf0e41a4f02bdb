// Minds in rings of eleven, each of whom sees the ten others, and whose rings stand among walls.
// They think in every tick, six times as often as by default, and keep moving, so no belief stays
// as it was. What is timed is a whole tick. The baseline is a step of bare Jolt with 10,240 stacked
// boxes.

#include <bench/bench.hpp>
#include <bench/physics_peer.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::bench {
namespace {

constexpr std::string_view party_facts = R"-({"kind": "facts", "version": 1, "facts": [
  {"name": "guest"}, {"name": "rude", "half_life": 5}, {"name": "bore", "half_life": 5},
  {"name": "met", "momentary": true}, {"name": "near", "momentary": true}]})-";

constexpr std::string_view party_guest = R"-({"kind": "mind", "version": 1, "think_seconds": 0,
  "senses": {"sight": 9, "angle": 6.3, "attention": 10},
  "inferences": [{"name": "manners", "from": "rude", "infer": "bore"}],
  "appraisals": [{"name": "offence", "fact": "rude", "goal": "mingle", "helps": -0.1}],
  "needs": [{"name": "company", "rate": 0.2, "start": "random(0, 1)"}],
  "goals": [{"name": "mingle", "wants": ["met"], "rest": 8}],
  "motives": [{"name": "liking", "goal": "mingle", "about": "guest", "strength": "need('company') * trust(target)"}],
  "inhibitions": [{"name": "tedium", "of": ["greet"], "strength": "believes('bore', target) / 2"}],
  "actions": [
    {"name": "approach", "gives": ["near"], "at": "around(home, 3.5)", "within": 0.3},
    {"name": "greet", "needs": ["near"], "gives": ["met"], "seconds": 0.2, "relieves": [{"need": "company", "by": 0.3}],
     "do": {"if": "chance(0.1)", "then": {"mind.signal": {"fact": "rude", "subject": "=self", "object": "=target"}}}}],
  "traits": [{"name": "home", "type": "vector"}]})-";

class Party {
 public:
  Party(const std::shared_ptr<const Registry>& registry,
        const std::shared_ptr<const Services>& services, int count)
      : world_(registry, services) {
    constexpr int ring = 11;
    const int across = static_cast<int>(math::sqrt(static_cast<float>(count) / ring)) + 1;
    for (int number = 0; number < count; ++number) {
      const int row = number / ring / across;
      const Vec3 home{20 * static_cast<float>(number / ring % across), 0,
                      20 * static_cast<float>(row)};
      if (number % ring == 0) {
        world_.add(add({home + Vec3{5, 1.5F, 0}}), Collider{.half_extents = {0.2F, 1.5F, 5}});
        world_.add(add({home + Vec3{0, 1.5F, 5}}), Collider{.half_extents = {5, 1.5F, 0.2F}});
        // Each sight line that crosses it is tested against it, and passes over.
        world_.add(add({home + Vec3{0, 0.2F, 0}, Quat::from_axis_angle({1, 0, 0}, 0.15F)}),
                   Collider{.half_extents = {1, 0.45F, 2}});
      }
      const float angle = 2 * math::pi_f * static_cast<float>(number % ring) / ring;
      const Entity entity = add({home + Vec3{math::cos(angle), 0, math::sin(angle)} * 3});
      world_.add(entity, NavAgent{.speed = 1.4F});
      world_.add(entity, Noticeable{Value::object({{"guest", true}})});
      world_.add(entity, Mind{{"guest.mind"},
                              Value::object({{"home", Value::array({home.x, home.y, home.z})}})});
    }
  }

  /// In milliseconds.
  double tick() {
    return 1e3 * time_seconds([&] { failure = failure.and_then([&] { return world_.step(); }); });
  }

  /// What they really perceive and do.
  Value census() {
    const std::vector<Entity> minds = Query<With<Mind>>(world_).entities();
    double seen = 0;
    double intent = 0;
    for (const Entity entity : minds) {
      const Value report = inspect_mind(world_, entity).value_or(Value());
      intent += report["intention"].is_null() ? 0 : 1;
      for (const Value& belief : report["beliefs"].items()) {
        seen += belief["in_sight"].as_boolean() && belief["fact"].as_string() == "at" ? 1 : 0;
      }
    }
    return Value::object(
        {{"minds", minds.size()},
         {"seen_by_each", static_cast<float>(seen / static_cast<double>(minds.size()))},
         {"with_a_goal", intent}});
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

Result<> thinking_minds(Report report) {
  constexpr unsigned threads = 2;
  constexpr int warm_up = 300;
  constexpr int rounds = 120;
  const Folder folder(ORRERY_BENCH_OUTPUT);
  ORRERY_TRY(folder.write("config/game.facts", party_facts));
  ORRERY_TRY(folder.write("guest.mind", party_guest));
  ORRERY_TRY_ASSIGN(const auto registry, make_registry({}));
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>(threads));
  services->provide(std::make_shared<Assets>(folder, Assets::Cook()));
  services->provide(std::make_shared<ScriptHost>());

  // The nearest multiples of eleven above 1,000 and 10,000.
  Party small(registry, services, 1001);
  Party large(registry, services, 10'010);
  for (int round = 0; round < warm_up; ++round) {
    small.tick();
    large.tick();
  }
  BareJolt bare(box_places(), threads);
  const Pair times = medians(
      rounds, [&] { return small.tick(); },
      [&] { return 1e3 * time_seconds([&] { bare.step(); }); });
  ORRERY_TRY(small.failure);
  report({.name = "crowd/minds",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 0.25,
          .details = small.census()});
  const Pair scaled = medians(rounds, [&] { return large.tick(); }, [&] { return small.tick(); });
  ORRERY_TRY(large.failure);
  report({.name = "crowd/minds x10",
          .ours = scaled.ours,
          .baseline = scaled.baseline,
          .unit = "ms",
          .target = 12,
          .details = large.census()});
  return {};
}

}  // namespace orrery::bench
