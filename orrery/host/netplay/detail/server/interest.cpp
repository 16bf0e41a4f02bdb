#include <orrery/host/netplay/detail/server/interest.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/cameras.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t most_viewpoints = 16;

/// Only these are hidden by distance. The rest is scenery, or belongs to one of them.
bool moves_about(const World& world, Entity entity) {
  return world.has<RigidBody>(entity) || world.has<RigidBody2D>(entity) ||
         world.has<Character>(entity) || world.has<Character2D>(entity) ||
         world.has<NavAgent>(entity);
}

PlayerSet members_of(Audience audience, PlayerSet owners, PlayerSet team, PlayerSet predictors) {
  const PlayerSet sets[] = {0, owners, owners | predictors, owners | team, UINT64_MAX};
  return sets[std::to_underlying(audience)];
}

}  // namespace

Clearance Gate::clearance_for(PlayerSet player) const {
  const auto bit = [&](Audience audience, PlayerSet members) {
    return (members & player) != 0 ? clearance_of(audience) : 0;
  };
  return static_cast<Clearance>(clearance_of(Audience::everyone) | bit(Audience::owner, owners) |
                                bit(Audience::predictor, owners | predictors) |
                                bit(Audience::team, owners | team));
}

void Interest::follow(std::uint32_t id) {
  places_.resize(std::max<std::size_t>(places_.size(), id + 1));
  if (places_[id] == 0) {
    gates_.push_back({id});
    places_[id] = static_cast<std::uint32_t>(gates_.size());
  }
}

const Gate* Interest::gate_of(std::uint32_t id) const {
  return id < places_.size() && places_[id] > 0 ? &gates_[places_[id] - 1] : nullptr;
}

void Interest::find_viewpoints(const World& world) {
  std::array<std::vector<Vec3>, max_players + 1> cameras;
  std::array<std::vector<Vec3>, max_players + 1> roots;
  std::vector<Entity> owned = Query<With<Owner>>(world).entities();
  std::ranges::sort(owned);
  teams_ = {};
  for (const Entity root : owned) {
    const std::uint32_t player = net::player_of(world, root);
    for (const Entity entity : player != 0 ? subtree_of(world, root) : std::vector<Entity>()) {
      std::vector<Vec3>& places = world.has<Camera>(entity) ? cameras[player] : roots[player];
      if ((world.has<Camera>(entity) || entity == root) && world.has<Transform>(entity) &&
          places.size() < most_viewpoints) {
        places.push_back(world_position(world, entity));
      }
      if (teams_[player].empty()) {
        teams_[player] = orrery::team_of(world, entity);
      }
    }
  }
  for (std::uint32_t player = 1; player <= max_players; ++player) {
    if (std::vector<Vec3>& found = cameras[player].empty() ? roots[player] : cameras[player];
        !found.empty()) {
      viewpoints_[player] = std::move(found);
    }
  }
}

PlayerSet Interest::allies_of(const World& world, const SharedString& team, PlayerSet players) {
  if (team.empty()) {
    return 0;
  }
  for (const auto& [known, allies] : allies_) {
    if (known == team) {
      return allies;
    }
  }
  PlayerSet allies = 0;
  for (std::uint32_t player = 1; player <= max_players; ++player) {
    allies |=
        (players & only(player)) != 0 && are_allied(world, teams_[player], team) ? only(player) : 0;
  }
  return allies_.emplace_back(team, allies).second;
}

/// It starts from its parent's, so that nobody gets a child without that.
Gate Interest::judge_entity(const World& world, Entity entity, PlayerSet players) {
  const Entity parent = parent_of(world, entity);
  Gate gate = parent ? judge_entity(world, parent, players) : Gate();
  gate.id = first_entity_id + entity.index;
  if (const auto* owner = world.get<Owner>(entity)) {
    gate.owners = only(net::player_named(owner->agent.view()));
  }
  if (const auto* team = world.get<Team>(entity)) {
    gate.team = allies_of(world, team->name, players);
  }
  const auto* marked = world.get<Networked>(entity);
  if (marked != nullptr) {
    gate.predicted_by = marked->predicted_by;
    gate.priority = marked->priority;
  }
  gate.predictors = members_of(gate.predicted_by, gate.owners, gate.team, 0);
  if (marked != nullptr) {
    gate.admitted &= members_of(marked->to, gate.owners, gate.team, gate.predictors);
    gate.spectated &= marked->to == Audience::everyone;
  }
  const float range = marked != nullptr && marked->range > 0 ? marked->range : range_;
  if (!gate.placed && (marked != nullptr || (range > 0 && moves_about(world, entity)))) {
    const auto* placed = world.get<WorldTransform>(entity);
    gate.placed = true;
    gate.place = placed != nullptr ? placed->matrix.origin : Vec3();
    gate.range = placed != nullptr && (marked == nullptr || !marked->everywhere) ? range : 0;
  }
  return gate;
}

void Interest::judge(const World& world, const Census& census, PlayerSet players) {
  find_viewpoints(world);
  allies_.clear();
  Query<const Networked>(world).each([&](Entity marked, const Networked& networked) {
    const bool may_hide = networked.to != Audience::everyone || networked.range > 0 || range_ > 0;
    for (const Entity entity : may_hide ? subtree_of(world, marked) : std::vector<Entity>()) {
      follow(first_entity_id + entity.index);
    }
  });
  std::vector<std::pair<PlayerSet, std::vector<Entity>>> fogged;
  for (PlayerSet left = has_fog(world) ? players : 0; left != 0; left &= ~fogged.back().first) {
    const SharedString& team = teams_[std::countr_zero(left) + 1];
    auto& [mates, hidden] = fogged.emplace_back(0, hidden_from(world, team));
    for (std::uint32_t player = 1; player <= max_players; ++player) {
      mates |= teams_[player] == team ? only(player) : 0;
    }
    for (const Entity entity : hidden) {
      follow(first_entity_id + entity.index);
    }
  }
  std::array<PlayerSet, max_players + 1> watchers{};
  for (Gate& gate : gates_) {
    const Subject& subject = census.subjects()[gate.id];
    gate = subject.entity && subject.record != nullptr
               ? judge_entity(world, subject.entity, players)
               : Gate{gate.id};
  }
  for (const auto& [mates, hidden] : fogged) {
    for (const Entity entity : hidden) {
      gates_[places_[first_entity_id + entity.index] - 1].admitted &= ~mates;
    }
  }
  // To predict another player's entity, a client needs that player's input.
  for (const Gate& gate : gates_) {
    if (gate.owners != 0) {
      watchers[std::countr_zero(gate.owners) + 1] |= gate.predictors & gate.admitted;
    }
  }
  for (Gate& gate : gates_) {
    if (gate.id < first_entity_id) {
      gate.predictors = gate.admitted =
          gate.id == 0 ? UINT64_MAX : only(gate.id) | watchers[gate.id];
      gate.spectated = gate.id == 0;
    }
  }
}

}  // namespace orrery::netplay
