#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/projectile.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {
namespace {

using namespace gameplay;

struct FlightHit {
  float along = 0;
  Entity entity;
  bool wall = false;
};

Vec3 middle_of(const WorldView& world, Entity entity) {
  const auto* health = world.get<Health>(entity);
  return world_position(world, entity) + Vec3{0, health != nullptr ? health->height / 2 : 0, 0};
}

/// Whose Health a collider belongs to, if anybody's.
Entity body_of(const WorldView& world, Entity entity) {
  while (entity && !world.has<Health>(entity)) {
    entity = parent_of(world, entity);
  }
  return entity;
}

/// What one tick's flight meets, the first first.
Result<std::vector<FlightHit>> sweep(Turn& turn, Entity entity, const Projectile& shot, Vec3 from,
                                     Vec3 way, float distance) {
  World& world = turn.world;
  std::vector<FlightHit> hits;
  const float reach = distance + shot.radius + turn.units().tallest();
  for (const UnitGrid::Found& unit : turn.units().within(from, reach)) {
    const auto* health = world.get<Health>(unit.entity);
    if (health == nullptr) {
      continue;
    }
    Vec3 axis = world_position(world, unit.entity);
    const float along = std::clamp(dot(middle_of(world, unit.entity) - from, way), 0.0F, distance);
    const Vec3 nearest = from + way * along;
    axis.y = std::clamp(nearest.y, axis.y, axis.y + health->height);
    if (length(nearest - axis) <= health->radius + shot.radius) {
      hits.push_back({along, unit.entity});
    }
  }
  if (shot.walls) {
    ORRERY_TRY_ASSIGN(
        const std::vector<PhysicsHit> solids,
        query_physics(world, PhysicsQuery{.position = from,
                                          .direction = way,
                                          .distance = distance,
                                          .filter = {.ignore = {entity}, .limit = 8}}));
    for (const PhysicsHit& solid : solids) {
      const Entity body = body_of(world, solid.entity);
      hits.push_back({solid.distance, body ? body : solid.entity, !body});
    }
  }
  std::ranges::sort(hits, [](const FlightHit& a, const FlightHit& b) {
    return a.along != b.along ? a.along < b.along : a.entity < b.entity;
  });
  return hits;
}

Result<> land_shot(World& world, const Projectile& shot, Entity entity, Vec3 point) {
  world.send(ProjectileHit{shot.source, entity, point});
  return land_hit(world, {entity, shot.source, shot.damage, shot.damage_type}, shot.impact,
                  shot.level, point);
}

Result<> fly_homing(Turn& turn, Entity entity, const Projectile& shot) {
  World& world = turn.world;
  if (!is_living(world, shot.target)) {
    world.despawn(entity);
    return {};
  }
  const Vec3 from = world_position(world, entity);
  const Vec3 goal = middle_of(world, shot.target);
  const float distance = shot.speed * turn.seconds;
  if (length(goal - from) <= distance + shot.radius) {
    world.despawn(entity);
    return land_shot(world, shot, shot.target, goal);
  }
  const Vec3 way = normalize(goal - from);
  set_world_position(world, entity, from + way * distance);
  set_world_rotation(world, entity, Quat::look_along(way));
  return {};
}

}  // namespace

void describe(Describer<Projectile>& type) {
  type.name("Projectile", "Flies along its own -Z, or at its target, until it is spent.");
  type.field("speed", &Projectile::speed, "It is constant.").unit("m/s").range(0.01, 10'000);
  type.field("range", &Projectile::range, "What is left to fly.").unit("m").at_least(0);
  type.field("radius", &Projectile::radius, "For hitting a Health.").unit("m").at_least(0);
  type.field("homing", &Projectile::homing, "Given a target, it hits that and nothing else.");
  type.field("walls", &Projectile::walls, "Colliders stop it.");
  type.field("pierce", &Projectile::pierce, "How many it passes through.");
  type.field("whom", &Projectile::whom, "Who it hits, other than its source.");
  type.field("damage", &Projectile::damage, "Of each hit.").at_least(0);
  type.field("damage_type", &Projectile::damage_type, "For resistances.").names("damage type");
  type.field("impact", &Projectile::impact, "What else a hit does.").names("impact");
  type.field("level", &Projectile::level, "For the impact.");
  type.field("source", &Projectile::source, "Who fired it.");
  type.field("team", &Projectile::team, "Its source's.").names("team");
  type.field("target", &Projectile::target, "For homing.");
  type.field("hit", &Projectile::hit, "Those that it has passed through.");
}

void describe(Describer<ProjectileHit>& type) {
  type.name("ProjectileHit", "A Projectile has hit somebody, or a wall.");
  type.field("source", &ProjectileHit::source, "Who fired it.");
  type.field("entity", &ProjectileHit::entity, "What it hit.");
  type.field("point", &ProjectileHit::point, "Where.");
}

void describe(Describer<ProjectileLaunch>& type) {
  using Self = ProjectileLaunch;
  type.name("projectile.fire", "");
  type.field("prefab", &Self::prefab, "Its Projectile gives the defaults.").names("file");
  type.field("source", &Self::source, "Who fires it.");
  type.field("from", &Self::from, "By default, the middle of its source.");
  type.field("target", &Self::target, "At whom.");
  type.field("point", &Self::point, "Or else which way; by default, where its source faces.");
  type.field("damage", &Self::damage, "Of each hit.").at_least(0);
  type.field("damage_type", &Self::damage_type, "For resistances.").names("damage type");
  type.field("impact", &Self::impact, "What else a hit does.").names("impact");
  type.field("level", &Self::level, "For the impact.");
}

Result<Entity> fire_projectile(World& world, const ProjectileLaunch& launch) {
  ORRERY_TRY(check_listed(world, List::damage_type, launch.damage_type.view()));
  ORRERY_TRY(check_listed(world, List::impact, launch.impact.view()));
  const Vec3 from = launch.from.value_or(middle_of(world, launch.source));
  const Vec3 ahead = normalize(-world_matrix(world, launch.source).z, {0, 0, -1});
  const Vec3 goal =
      launch.target ? middle_of(world, launch.target) : launch.point.value_or(from + ahead);
  ORRERY_TRY_ASSIGN(
      const Entity entity,
      spawn_prefab(world, launch.prefab, from, Quat::look_along(normalize(goal - from, ahead))));
  const auto* own = world.get<Projectile>(entity);
  Projectile shot = own != nullptr ? *own : Projectile();
  shot.damage = launch.damage.value_or(shot.damage);
  shot.damage_type = launch.damage_type.empty() ? shot.damage_type : launch.damage_type;
  shot.impact = launch.impact.empty() ? shot.impact : launch.impact;
  shot.level = launch.level;
  shot.source = launch.source;
  shot.team = launch.source ? team_of(world, launch.source) : shot.team;
  shot.target = launch.target;
  world.add(entity, shot);
  return entity;
}

Result<> land_hit(World& world, const Damaged& damage, const SharedString& impact, float level,
                  Vec3 point) {
  ORRERY_TRY(deal_damage(world, damage));
  const Compiled& compiled = compiled_of(world);
  if (const auto kind = compiled.index(List::impact, impact.view())) {
    ORRERY_TRY(
        compiled.impacts[*kind].run(world, damage.source, {double{level}, damage.entity, point}));
  }
  return {};
}

Result<> gameplay::step_projectile(Turn& turn, Entity entity) {
  World& world = turn.world;
  Projectile shot = *world.get<Projectile>(entity);
  if (shot.homing && shot.target) {
    return fly_homing(turn, entity, shot);
  }
  const Affine place = world_matrix(world, entity);
  const Vec3 way = normalize(-place.z, {0, 0, -1});
  const float distance = std::min(shot.speed * turn.seconds, shot.range);
  ORRERY_TRY_ASSIGN(const auto hits, sweep(turn, entity, shot, place.origin, way, distance));
  const Standpoint standpoint(world, shot.source, shot.team);
  bool spent = false;
  for (const FlightHit& hit : hits) {
    if (spent || hit.entity == shot.source || hit.entity == entity ||
        (!hit.wall && (!is_living(world, hit.entity) || !standpoint.counts(shot.whom, hit.entity) ||
                       std::ranges::contains(shot.hit, hit.entity)))) {
      continue;
    }
    shot.hit.edit().push_back(hit.entity);
    spent = hit.wall || shot.hit.size() > shot.pierce;
    ORRERY_TRY(land_shot(world, shot, hit.entity, place.origin + way * hit.along));
  }
  shot.range -= distance;
  if (spent || shot.range <= 0) {
    world.despawn(entity);
  } else if (world.has<Projectile>(entity)) {
    *world.edit<Projectile>(entity) = shot;
    set_world_position(world, entity, place.origin + way * distance);
  }
  return {};
}

void gameplay::register_projectiles(Registry& registry) {
  logic::add_checked<Projectile>(registry).needs<Transform>();
  registry.add_event<ProjectileHit>();
  registry.add_command<ProjectileLaunch>(
      {"projectile.fire", Effect::edits, "Launches a projectile.",
       R"({"source": "Knight", "target": "Goblin", "damage": 15})"},
      [](World& world, const ProjectileLaunch& launch) -> Result<Value> {
        ORRERY_TRY_ASSIGN(const Entity entity, fire_projectile(world, launch));
        return Value::object({{"entity", entity}});
      });
}

}  // namespace orrery
