#include <orrery/sim/fog/detail/lookout.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {

bool has_fog(const WorldView& world) {
  return Query<With<FogOfWar>>(world).count() > 0;
}

std::vector<Entity> hidden_from(const WorldView& world, const SharedString& team) {
  std::vector<Entity> hidden;
  std::optional<fog::Lookout> lookout;
  for (const Entity entity : has_fog(world) ? fog::concealable(world) : std::vector<Entity>()) {
    // One that is new has no Concealment until the next tick.
    if (!world.has<Concealment>(entity) && !lookout) {
      lookout.emplace(world);
    }
    if (!(lookout && !world.has<Concealment>(entity)
              ? lookout->sees(team, entity)
              : is_seen_by(world, team, entity) ||
                    are_allied(world, team, team_of(world, entity)))) {
      hidden.append_range(subtree_of(world, entity));
    }
  }
  std::ranges::sort(hidden);
  hidden.erase(std::ranges::unique(hidden).begin(), hidden.end());
  return hidden;
}

std::vector<bool> points_seen(const WorldView& world, const SharedString& team,
                              std::span<const Vec3> points) {
  std::vector<bool> seen(points.size(), true);
  if (!points.empty() && has_fog(world)) {
    const fog::Lookout lookout(world);
    std::ranges::transform(points, seen.begin(), [&](Vec3 at) { return lookout.sees(team, at); });
  }
  return seen;
}

SharedString shown_team(const WorldView& world) {
  const auto* fog = world.get<FogOfWar>(fog::fog_entity(world));
  return fog != nullptr ? fog->shown : SharedString();
}

Veil::Veil() = default;
Veil::~Veil() = default;

World& Veil::without(World& world, std::span<const Entity> hidden) {
  if (copy_ != nullptr && &copy_->schema() == &world.schema()) {
    copy_->restore(world.snapshot());
  } else {
    copy_ = std::make_unique<World>(world.snapshot());
  }
  for (const Entity entity : hidden) {
    if (const Entity parent = parent_of(world, entity);
        parent && !std::ranges::binary_search(hidden, parent)) {
      std::ignore = set_parent(*copy_, entity, {});
    }
  }
  for (const Entity entity : hidden) {
    copy_->erase(entity);
  }
  return *copy_;
}

World& Veil::seen_by(World& world, const SharedString& team) {
  if (!has_fog(world)) {
    return world;
  }
  World& copy = without(world, hidden_from(world, team));
  copy.edit_resource<Input>() = {};
  Query<Concealment>(copy).each([&](Concealment& concealment) { concealment.seen_by = {team}; });
  Query<FogOfWar>(copy).each([&](FogOfWar& fog) { fog.shown = team; });
  return copy;
}

}  // namespace orrery
