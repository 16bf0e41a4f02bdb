#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/spawner.hpp>

#include <kits/moba/detail/parts.hpp>
#include <kits/moba/lanes.hpp>

#include <cmath>

namespace orrery::moba {
namespace {

/// A corner counts as passed this far before it, so that a crowd does not queue for it.
constexpr float corner_reach = 3;
constexpr float creep_spacing = 1.1F;

/// A lane as one side walks it.
class Way {
 public:
  Way(const WorldView& world, Entity lane, bool reversed) {
    if (const auto* found = world.get<Lane>(lane)) {
      points_.assign(found->points.begin(), found->points.end());
    }
    if (reversed) {
      std::ranges::reverse(points_);
    }
  }

  explicit operator bool() const { return !points_.empty(); }

  /// How far along it the nearest point to a place is.
  [[nodiscard]] float progress(Vec3 place) const {
    float best = 0;
    float least = HUGE_VALF;
    float passed = 0;
    for (std::size_t i = 1; i < points_.size(); ++i) {
      const Vec3 leg = points_[i] - points_[i - 1];
      const float along =
          std::clamp(dot(place - points_[i - 1], normalize(leg)), 0.0F, length(leg));
      if (const float off = length(points_[i - 1] + normalize(leg) * along - place); off < least) {
        least = off;
        best = passed + along;
      }
      passed += length(leg);
    }
    return best;
  }

  [[nodiscard]] Vec3 corner_after(float progress) const {
    std::size_t next = 0;
    for (; next + 1 < points_.size() && progress >= 0; ++next) {
      progress -= length(points_[next + 1] - points_[next]);
    }
    return points_[next];
  }

 private:
  std::vector<Vec3> points_;
};

Result<> send_wave(World& world, Entity entity, const CreepWaves& waves) {
  const Vec3 here = world_position(world, entity);
  const Way way(world, waves.lane, waves.reversed);
  const Vec3 goal = way ? way.corner_after(way.progress(here) + corner_reach) : here;
  const Vec3 ahead = normalize(goal - here, {0, 0, -1});
  std::vector<AssetRef> prefabs(waves.wave.begin(), waves.wave.end());
  if (waves.extra_after && !is_living(world, waves.extra_after)) {
    prefabs.insert_range(prefabs.begin(), waves.extra);
  }
  auto place = static_cast<float>(prefabs.size());
  for (const AssetRef& prefab : prefabs) {
    ORRERY_TRY_ASSIGN(const Entity creep,
                      spawn_prefab(world, prefab.path, here + ahead * (--place * creep_spacing),
                                   Quat::look_along(ahead)));
    world.add(creep, Team{team_of(world, entity)});
    world.add(creep, Creep());
    world.add(creep, LaneWalker{waves.lane, waves.reversed, goal, here});
    if (!waves.effect.empty()) {
      ORRERY_TRY(add_effect(world, {creep, waves.effect, entity}, static_cast<float>(waves.sent)));
    }
  }
  return {};
}

Result<> send_waves(World& world, Query<With<CreepWaves>>& senders) {
  const auto* match = world.get<MatchState>(match_entity(world));
  if (game_step(world) == 0 || (match != nullptr && match->over)) {
    return {};
  }
  for (const Entity entity : senders.entities()) {
    if (CreepWaves& waves = *world.edit<CreepWaves>(entity); count_down(world, waves.wait)) {
      waves.wait = waves.every;
      ++waves.sent;
      ORRERY_TRY(send_wave(world, entity, CreepWaves(waves)));
    }
  }
  return {};
}

void guide_walkers(World& world, Query<With<LaneWalker>>& walkers) {
  struct Side {
    Entity lane;
    bool reversed = false;
    Way way;
    Vec3 front;
    float furthest = 0;
  };
  if (!is_time_to_look(world)) {
    return;
  }
  std::vector<Side> sides;
  std::vector<std::pair<Entity, std::size_t>> others;
  for (const Entity entity : walkers.entities()) {
    const LaneWalker& walker = *world.get<LaneWalker>(entity);
    auto side = std::ranges::find_if(sides, [&](const Side& one) {
      return one.lane == walker.lane && one.reversed == walker.reversed;
    });
    if (side == sides.end()) {
      const Way way(world, walker.lane, walker.reversed);
      if (!way) {
        continue;
      }
      side = sides.insert(side, {walker.lane, walker.reversed, way, way.corner_after(-1)});
    }
    const Vec3 here = world_position(world, entity);
    const float progress = side->way.progress(here);
    if (const Vec3 goal = side->way.corner_after(progress + corner_reach); goal != walker.goal) {
      world.edit<LaneWalker>(entity)->goal = goal;
    }
    if (!world.has<Creep>(entity)) {
      others.emplace_back(entity, side - sides.begin());
    } else if (progress > side->furthest && is_living(world, entity)) {
      side->furthest = progress;
      side->front = here;
    }
  }
  for (const auto& [entity, side] : others) {
    if (world.get<LaneWalker>(entity)->front != sides[side].front) {
      world.edit<LaneWalker>(entity)->front = sides[side].front;
    }
  }
}

}  // namespace

void describe(Describer<Lane>& type) {
  type.name("Lane", "A way from one base to the other.");
  type.field("points", &Lane::points, "Its corners, in the world.").unit("m");
}

void describe(Describer<LaneWalker>& type) {
  type.name("LaneWalker", "Is told where its lane leads. A behaviour tree does the walking.");
  type.field("lane", &LaneWalker::lane, "It has a Lane.");
  type.field("reversed", &LaneWalker::reversed, "It walks from the last point to the first.");
  type.field("goal", &LaneWalker::goal, "The next corner, from wherever it is.");
  type.field("front", &LaneWalker::front, "Unless it is a creep: where its side's leading one is.");
}

void describe(Describer<Creep>& type) {
  type.name("Creep", "One of a wave.");
}

void describe(Describer<CreepWaves>& type) {
  type.name("CreepWaves", "Sends creeps of its Team down a lane, until the match is over.");
  type.field("lane", &CreepWaves::lane, "It has a Lane.");
  type.field("reversed", &CreepWaves::reversed, "They walk from its last point to its first.");
  type.field("wave", &CreepWaves::wave, "Prefabs, the foremost first.").asset(AssetKind::text);
  type.field("extra", &CreepWaves::extra, "More, that lead a wave.").asset(AssetKind::text);
  type.field("extra_after", &CreepWaves::extra_after, "The building that must fall first.");
  type.field("effect", &CreepWaves::effect, "Each gets it, with the wave's number as its level.")
      .names("effect");
  type.field("every", &CreepWaves::every, "Between waves.").unit("s").above(0);
  type.field("wait", &CreepWaves::wait, "Until the next.").unit("s").at_least(0);
  type.field("sent", &CreepWaves::sent, "How many waves have gone.");
}

void register_lanes(Registry& registry) {
  registry.add_component<Lane>().sent_to(Audience::everyone);
  registry.add_component<LaneWalker>().needs<Transform>();
  registry.add_component<Creep>().sent_to(Audience::everyone);
  logic::add_checked<CreepWaves>(registry).needs<Transform>();
  registry.add_system("moba.waves", Stage::gameplay, send_waves).after("gameplay.control");
  registry.add_system("moba.lanes", Stage::gameplay, guide_walkers).after("moba.waves");
}

}  // namespace orrery::moba
