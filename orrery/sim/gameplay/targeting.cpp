#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/ecs/query.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr float unit_cell_size = 8;
constexpr std::uint64_t ticks_between_looks = 6;

std::uint64_t unit_cell(float along) {
  return static_cast<std::uint64_t>(std::clamp(along / unit_cell_size, -1e6F, 1e6F) + 2e6);
}

logic::Datum units_around(logic::Context& context, gameplay::Arguments of, Whom whom) {
  const WorldView& world = context.world;
  const Standpoint standpoint(world, context.self);
  const bool hidden_too = of[2].number_or(0) != 0;
  std::vector<Entity> found;
  Query<const Health>(world).each([&](Entity entity, const Health& health) {
    if (health.points > 0 && entity != context.self &&
        length(world_position(world, entity) - of[0].vector) - health.radius <= of[1].number &&
        standpoint.counts(whom, entity) && (hidden_too || standpoint.sees(entity))) {
      found.push_back(entity);
    }
  });
  std::ranges::sort(found);
  return logic::Datum::list(found);
}

}  // namespace

void describe(Describer<Targeting>& type) {
  type.name("Targeting", "Keeps a target that is living, in range and seen.");
  type.field("range", &Targeting::range, "To the target's side.").unit("m").at_least(0);
  type.field("whom", &Targeting::whom, "Who can be one.");
  type.field("priority", &Targeting::priority,
             "How to choose. With none, it takes the nearest and keeps that.")
      .names("priority");
  type.field("automatic", &Targeting::automatic, "If not, it only drops a target that is lost.");
  type.field("target", &Targeting::target, "The one that it has.");
}

Standpoint::Standpoint(const WorldView& world, Entity self)
    : Standpoint(world, self, team_of(world, self)) {}

Standpoint::Standpoint(const WorldView& world, Entity self, SharedString team)
    : world_(&world), file_(&gameplay_file(world)), self_(self), team_(std::move(team)) {}

bool Standpoint::counts(Whom whom, Entity other) const {
  return whom == Whom::anyone ||
         (other == self_ || are_allied(*file_, team_, team_of(*world_, other))) ==
             (whom == Whom::allies);
}

bool Standpoint::sees(Entity other) const {
  return team_.empty() || is_seen_by(*world_, team_, other) || counts(Whom::allies, other);
}

bool Standpoint::can_target(Whom whom, Entity other) const {
  const auto* health = world_->get<Health>(other);
  return is_living(*world_, other) && counts(whom, other) && sees(other) &&
         (whom != Whom::enemies || health == nullptr || !health->invulnerable);
}

float gap_to(const WorldView& world, Vec3 from, Entity target) {
  const auto* health = world.get<Health>(target);
  return length(world_position(world, target) - from) - (health != nullptr ? health->radius : 0);
}

UnitGrid::UnitGrid(const WorldView& world) {
  Query<const Health>(world).each([&](Entity entity, const Health& health) {
    if (const Vec3 at = world_position(world, entity); health.points > 0 && is_finite(at)) {
      units_.push_back({unit_cell(at.x) << 32U | unit_cell(at.z), entity, at, health.radius});
      widest_ = std::max(widest_, health.radius);
      tallest_ = std::max(tallest_, health.height);
    }
  });
  std::ranges::sort(units_, {}, &Unit::cell);
}

std::vector<UnitGrid::Found> UnitGrid::within(Vec3 center, float radius) const {
  std::vector<Found> found;
  if (!is_finite(center)) {
    return found;
  }
  const float reach = radius + widest_;
  const std::uint64_t first_row = unit_cell(center.z - reach);
  const std::uint64_t last_row = unit_cell(center.z + reach);
  const std::uint64_t last = unit_cell(center.x + reach) << 32U | last_row;
  const auto from = [&](std::uint64_t column) {
    return std::ranges::lower_bound(units_, column << 32U | first_row, {}, &Unit::cell);
  };
  for (auto unit = from(unit_cell(center.x - reach)); unit != units_.end() && unit->cell <= last;) {
    if (const std::uint64_t row = unit->cell & 0xffffffffU; row < first_row || row > last_row) {
      unit = from((unit->cell >> 32U) + (row > last_row ? 1 : 0));
      continue;
    }
    if (const float gap = length(unit->position - center) - unit->radius; gap <= radius) {
      found.push_back({unit->entity, gap});
    }
    ++unit;
  }
  std::ranges::sort(found, [](const Found& a, const Found& b) {
    return a.gap != b.gap ? a.gap < b.gap : a.entity < b.entity;
  });
  return found;
}

Result<> gameplay::step_targeting(Turn& turn, Entity entity) {
  World& world = turn.world;
  const Targeting& own = *world.get<Targeting>(entity);
  const bool due = own.automatic && (world.tick() + entity.index) % ticks_between_looks == 0;
  if (!own.target && !due) {
    return {};
  }
  const Standpoint standpoint(world, entity);
  const Vec3 here = world_position(world, entity);
  const bool living = is_living(world, entity);
  const bool kept = living && standpoint.can_target(own.whom, own.target) &&
                    gap_to(world, here, own.target) <= own.range;
  Entity best = kept ? own.target : Entity();
  if (living && own.automatic && (!kept || (due && !own.priority.empty()))) {
    const auto priority = turn.compiled.index(List::priority, own.priority.view());
    double highest = -HUGE_VAL;
    best = {};
    for (const UnitGrid::Found& unit : turn.units().within(here, own.range)) {
      if (unit.entity == entity || !standpoint.can_target(own.whom, unit.entity)) {
        continue;
      }
      if (!priority) {
        best = unit.entity;
        break;
      }
      logic::Context context{world, entity, {unit.entity}};
      if (const double score = turn.compiled.priorities[*priority](context).number_or(-HUGE_VAL);
          score > highest) {
        highest = score;
        best = unit.entity;
      }
    }
  }
  if (best != own.target) {
    world.edit<Targeting>(entity)->target = best;
  }
  return {};
}

void gameplay::register_targeting(Registry& registry) {
  using logic::Context;
  logic::add_checked<Targeting>(registry).needs<Transform>();
  logic::add_functions(
      registry,
      {{"enemies(place, number, flag?) -> entities", logic::Reach::world,
        "The living enemies of `self` within that radius that its team sees; with true, all.",
        [](Context& context, Arguments of) { return units_around(context, of, Whom::enemies); }},
       {"allies(place, number, flag?) -> entities", logic::Reach::world,
        "As enemies(), for its allies other than `self`.",
        [](Context& context, Arguments of) { return units_around(context, of, Whom::allies); }}});
}

}  // namespace orrery
