// Lag compensation. A client shows the others as they were some ticks ago, so that is where its
// player aims. Their past poses are kept in the world, and its lag comes as a command: a shot is
// then judged alike in a fork and in a replay. Nothing is moved back. The ray is moved forward, as
// each target has moved since.

#include <orrery/sim/net/detail/parts.hpp>
#include <orrery/sim/net/networked.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/sim/net/settings.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::net {
namespace {

constexpr std::uint32_t most_hits_in_the_way = 256;

struct PastPoses {
  SharedArray<Affine> poses;
};

void describe(Describer<PastPoses>& type) {
  type.name("PastPoses", "Where an entity whose Networked is rewound has lately been.");
  type.field("poses", &PastPoses::poses, "At the start of this tick, and of each before it.");
}

Result<> remember_poses(World& world, Query<const Networked>& networked,
                        Query<With<PastPoses>>& remembered) {
  for (const Entity entity : remembered.entities()) {
    if (const auto* marked = world.get<Networked>(entity); marked == nullptr || !marked->rewound) {
      world.remove<PastPoses>(entity);
    }
  }
  std::vector<Entity> rewound;
  networked.each([&](Entity entity, const Networked& marked) {
    if (marked.rewound) {
      rewound.push_back(entity);
    }
  });
  if (rewound.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const NetworkSettings* settings, settings_of(world));
  const auto most = static_cast<std::size_t>(
      settings->rewind * static_cast<float>(world.resource<Clock>().rate) + 1.5F);
  for (const Entity entity : rewound) {
    world.add(entity, type_of<PastPoses>());
    std::vector<Affine>& poses = world.edit<PastPoses>(entity)->poses.edit();
    poses.insert(poses.begin(), world_matrix(world, entity));
    poses.resize(std::min(poses.size(), most));
  }
  return {};
}

struct SetLag {
  std::uint32_t player = 1;
  std::uint32_t ticks = 0;
};

void describe(Describer<SetLag>& type) {
  type.name("net.lag", "");
  type.field("player", &SetLag::player, "Who has joined.").range(1, max_players).required();
  type.field("ticks", &SetLag::ticks, "How late it sees the others.").required();
}

Result<Value> set_lag(World& world, const SetLag& asked) {
  if (!world.resource<PlayerSeats>().of(asked.player).present) {
    return fail("unknown_player", "player {} is not in the game", asked.player)
        .hint("net.join brings it in.");
  }
  world.edit_resource<PlayerSeats>().seats.edit()[asked.player - 1].lag = asked.ticks;
  return to_value(asked);
}

struct RewoundRay {
  std::uint32_t player = 1;
  Vec3 origin;
  Vec3 direction;
  float distance = 1000;
  LayerMask mask;
  SharedArray<Entity> ignore;
  bool flat = false;
};

void describe(Describer<RewoundRay>& type) {
  type.name("net.raycast", "");
  type.field("player", &RewoundRay::player, "Who aimed.").at_most(max_players).required();
  type.field("origin", &RewoundRay::origin, "In world space.").unit("m").required();
  type.field("direction", &RewoundRay::direction, "Of any length but 0.").required();
  type.field("distance", &RewoundRay::distance, "How far it goes.").unit("m").above(0);
  type.field("mask", &RewoundRay::mask, "The layers to look in.");
  type.field("ignore", &RewoundRay::ignore, "Entities to pass through.");
  type.field("flat", &RewoundRay::flat, "Looks at the 2D bodies.");
}

/// The nearest hit on `entity`, or below it, as it was. The hit is on it as it is.
Result<std::optional<PhysicsHit>> hit_as_it_was(World& world, Entity entity, const Affine& then,
                                                PhysicsQuery query) {
  const Affine since = world_matrix(world, entity) * inverse(then);
  query.direction = since.point(query.position + normalize(query.direction));
  query.position = since.point(query.position);
  query.direction -= query.position;
  query.filter.limit = most_hits_in_the_way;
  ORRERY_TRY_ASSIGN(const std::vector<PhysicsHit> hits, query_physics(world, query));
  const std::vector<Entity> parts = subtree_of(world, entity);
  const auto own = std::ranges::find_if(
      hits, [&](const PhysicsHit& hit) { return std::ranges::contains(parts, hit.entity); });
  return own != hits.end() ? std::optional(*own) : std::nullopt;
}

Result<Value> cast_rewound(World& world, const RewoundRay& ray) {
  const PhysicsQuery query{.position = ray.origin,
                           .direction = ray.direction,
                           .distance = ray.distance,
                           .filter = {.mask = ray.mask, .ignore = ray.ignore, .flat = ray.flat}};
  const std::uint32_t lag = world.resource<PlayerSeats>().of(ray.player).lag;
  const Onlooker who = onlooker_of(world, ray.player);
  std::vector<Entity> moved =
      lag > 0 ? Query<With<PastPoses>>(world).entities() : std::vector<Entity>();
  // What a client predicts, it shows in the present.
  std::erase_if(moved, [&](Entity entity) {
    return is_predicted(world, who, entity) || world.get<PastPoses>(entity)->poses.empty();
  });
  PhysicsQuery of_the_rest = query;
  for (const Entity entity : moved) {
    of_the_rest.filter.ignore.edit().append_range(subtree_of(world, entity));
  }
  ORRERY_TRY_ASSIGN(std::vector<PhysicsHit> hits, query_physics(world, of_the_rest));
  for (const Entity entity : moved) {
    const SharedArray<Affine> poses = world.get<PastPoses>(entity)->poses;
    const Affine& then = poses[std::min<std::size_t>(lag, poses.size() - 1)];
    ORRERY_TRY_ASSIGN(const auto hit, hit_as_it_was(world, entity, then, query));
    hits.append_range(hit ? std::span(&*hit, 1) : std::span<const PhysicsHit>());
  }
  if (hits.empty()) {
    return Value::object({{"hits", Value::array()}});
  }
  const PhysicsHit hit = std::ranges::min(
      hits, {}, [](const PhysicsHit& one) { return std::pair(one.distance, one.entity); });
  const auto* identity = world.get<Identity>(hit.entity);
  const Value found =
      Value::object({{"entity", hit.entity},
                     {"name", identity != nullptr ? identity->name : SharedString()},
                     {"point", to_value(hit.point)},
                     {"normal", to_value(hit.normal)},
                     {"distance", hit.distance}});
  return Value::object({{"hits", Value::array({found})}});
}

}  // namespace

void register_rewinding(Registry& registry) {
  registry.add_component<PastPoses>().is_derived().sent_to(Audience::nobody);
  registry.add_system("net.remember_poses", Stage::input, remember_poses)
      .after("net.seat_players")
      .before("input.follow_contexts")
      .only_for<Networked, PastPoses>();
  registry.add_command(
      {"net.lag", Effect::inputs, "How a server tells the game how late a player sees the others.",
       R"({"player": 1, "ticks": 12})"},
      set_lag);
  registry.add_command(
      {"net.raycast", Effect::reads, "Finds what a ray hits first, as a player saw the world.",
       R"({"player": 1, "origin": [0, 20, 0], "direction": [0, -1, 0]})"},
      cast_rewound);
}

}  // namespace orrery::net
