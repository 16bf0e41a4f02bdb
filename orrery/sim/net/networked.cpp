#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/net/detail/parts.hpp>
#include <orrery/sim/net/networked.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/visual/cameras.hpp>

namespace orrery {
namespace {

Result<> check_networked(const Networked& networked) {
  if (networked.predicted_by == Audience::predictor) {
    return fail("unknown_value", "Networked.predicted_by cannot be 'predictor'")
        .hint("Give nobody, owner, team or everyone.");
  }
  return {};
}

}  // namespace

void describe(Describer<Networked>& type) {
  type.name("Networked", "How an entity, and all below it, reach the players.");
  type.field("to", &Networked::to, "Who sees it. A server sends it to nobody else.");
  type.field("predicted_by", &Networked::predicted_by, "Whose clients run it ahead of the server.");
  type.field("priority", &Networked::priority, "Its share of a budget that is short.")
      .range(0.001, 1000);
  type.field("range", &Networked::range, "How far it is seen; with 0, as the project says.")
      .unit("m")
      .range(0, 1e7);
  type.field("everywhere", &Networked::everywhere, "No distance hides it.");
  type.field("rewound", &Networked::rewound, "net.raycast finds it where the player saw it.");
  type.check<check_networked>();
}

}  // namespace orrery

namespace orrery::net {
namespace {

Audience predictors_of(const WorldView& world, Entity entity) {
  for (; entity; entity = parent_of(world, entity)) {
    if (const auto* networked = world.get<Networked>(entity)) {
      return networked->predicted_by;
    }
  }
  return Networked().predicted_by;
}

/// `fog_team` is null for one who sees through the fog.
std::vector<Entity> gather_kept(const WorldView& world, const Onlooker& who,
                                const SharedString* fog_team) {
  std::vector<Entity> kept =
      fog_team != nullptr ? hidden_from(world, *fog_team) : std::vector<Entity>();
  Query<const Networked>(world).each([&](Entity entity, const Networked& networked) {
    if (!is_among(world, who, networked.to, entity)) {
      kept.append_range(subtree_of(world, entity));
    }
  });
  std::ranges::sort(kept);
  kept.erase(std::ranges::unique(kept).begin(), kept.end());
  return kept;
}

/// The player's own, unless the game has chosen one, or there is no other.
Entity camera_to_prefer(const WorldView& world, std::uint32_t player) {
  const Query<With<Camera>, Without<Viewport>, Without<RenderTexture>> on_screen(world);
  if (player == 0 || on_screen.count() < 2 || Query<With<ActiveCamera>>(world).count() > 0) {
    return {};
  }
  std::vector<Entity> own = on_screen.entities();
  std::erase_if(own, [&](Entity camera) { return player_of(world, camera) != player; });
  return own.empty() ? Entity() : std::ranges::min(own);
}

World& through_own_camera(World& copy, std::uint32_t player) {
  if (const Entity camera = camera_to_prefer(copy, player)) {
    copy.add<ActiveCamera>(camera);
  }
  return copy;
}

}  // namespace

Onlooker onlooker_of(const WorldView& world, std::uint32_t player) {
  return {player, team_of_player(world, player)};
}

bool is_among(const WorldView& world, const Onlooker& who, Audience audience, Entity entity) {
  if (audience == Audience::predictor) {
    return who.player != 0 && (player_of(world, entity) == who.player ||
                               is_among(world, who, predictors_of(world, entity), entity));
  }
  if (audience == Audience::everyone || audience == Audience::nobody || who.player == 0) {
    return audience == Audience::everyone;
  }
  return player_of(world, entity) == who.player ||
         (audience == Audience::team && are_allied(world, who.team, team_of(world, entity)));
}

bool is_predicted(const WorldView& world, const Onlooker& who, Entity entity) {
  return who.player != 0 && is_among(world, who, predictors_of(world, entity), entity);
}

std::vector<Entity> kept_from(const WorldView& world, const Onlooker& who) {
  return gather_kept(world, who, who.player != 0 ? &who.team : nullptr);
}

World& PlayerView::alone(World& world) {
  const SharedString team = shown_team(world);
  const Onlooker first =
      Query<With<Networked>>(world).count() > 0 ? onlooker_of(world, 1) : Onlooker();
  const std::vector<Entity> kept = gather_kept(world, first, team.empty() ? nullptr : &team);
  return kept.empty() && !camera_to_prefer(world, 1)
             ? world
             : through_own_camera(veil_.without(world, kept), 1);
}

World& PlayerView::of(World& world, std::uint32_t player) {
  const Onlooker who = onlooker_of(world, player);
  World& copy = veil_.without(world, kept_from(world, who));
  Query<FogOfWar>(copy).each([&](FogOfWar& fog) { fog.shown = who.team; });
  return through_own_camera(copy, player);
}

void register_networked(Registry& registry) {
  registry.add_component<Networked>();
}

}  // namespace orrery::net
