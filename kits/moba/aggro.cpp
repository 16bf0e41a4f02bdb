#include <kits/moba/aggro.hpp>
#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/lanes.hpp>
#include <kits/moba/objectives.hpp>

namespace orrery::moba {
namespace {

constexpr std::size_t unwanted = SIZE_MAX;

/// Lower is better.
std::size_t rank_of(const WorldView& world, const Aggro& aggro, Entity entity) {
  if (aggro.prefers.empty()) {
    return world.has<Creep>(entity)      ? 0
           : world.has<Hero>(entity)     ? 1
           : world.has<Building>(entity) ? 2
                                         : unwanted;
  }
  for (std::size_t rank = 0; rank < aggro.prefers.size(); ++rank) {
    const auto component = world.schema().component(aggro.prefers[rank].view());
    if (component && world.get(entity, *(*component)->type) != nullptr) {
      return rank;
    }
  }
  return unwanted;
}

/// A hero who hurts a hero draws the fire of the victim's allies that have both in range.
void answer_call(World& world, const Damaged& hurt, std::span<const Entity> guards) {
  for (const Entity guard : guards) {
    const Vec3 here = world_position(world, guard);
    const float range = world.get<Targeting>(guard)->range;
    if (gap_to(world, here, hurt.source) > range || gap_to(world, here, hurt.entity) > range ||
        world.get<Aggro>(guard)->provoked > 0 || !is_living(world, guard)) {
      continue;
    }
    if (const Standpoint standpoint(world, guard);
        standpoint.counts(Whom::allies, hurt.entity) &&
        standpoint.can_target(Whom::enemies, hurt.source)) {
      world.edit<Targeting>(guard)->target = hurt.source;
      world.edit<Aggro>(guard)->provoked = world.get<Aggro>(guard)->grudge;
    }
  }
}

void choose_target(World& world, Entity entity, const UnitGrid& units) {
  const Aggro& aggro = *world.get<Aggro>(entity);
  const Targeting& targeting = *world.get<Targeting>(entity);
  Entity best = targeting.target;
  std::size_t best_rank = rank_of(world, aggro, best);
  if (best_rank > 0) {
    const Standpoint standpoint(world, entity);
    for (const auto [unit, gap] : units.within(world_position(world, entity), targeting.range)) {
      if (const std::size_t rank = rank_of(world, aggro, unit);
          rank < best_rank && standpoint.can_target(Whom::enemies, unit)) {
        best = unit;
        best_rank = rank;
      }
    }
  }
  if (best != targeting.target) {
    world.edit<Targeting>(entity)->target = best;
  }
}

void apply_aggro(World& world, Query<With<Aggro>>& query) {
  const std::vector<Entity> guards = query.entities();
  for (const Damaged& hurt : world.events<Damaged>()) {
    if (world.has<Hero>(hurt.entity) && world.has<Hero>(hurt.source)) {
      answer_call(world, hurt, guards);
    }
  }
  const auto units = is_time_to_look(world) ? std::optional(UnitGrid(world)) : std::nullopt;
  for (const Entity guard : guards) {
    if (world.get<Targeting>(guard)->automatic) {
      world.edit<Targeting>(guard)->automatic = false;
    }
    if (world.get<Aggro>(guard)->provoked > 0) {
      float& provoked = world.edit<Aggro>(guard)->provoked;
      provoked = world.get<Targeting>(guard)->target ? provoked : 0;
      count_down(world, provoked);
    } else if (units && is_living(world, guard)) {
      choose_target(world, guard, *units);
    }
  }
}

}  // namespace

void describe(Describer<Aggro>& type) {
  type.name("Aggro",
            "Chooses its Targeting's target. A hero who hurts an allied hero comes first.");
  type.field("prefers", &Aggro::prefers,
             "Components, the best first. By default Creep, Hero and Building.")
      .names("component");
  type.field("grudge", &Aggro::grudge, "How long it keeps to such a hero.").unit("s").at_least(0);
  type.field("provoked", &Aggro::provoked, "What is left of that.").unit("s").at_least(0);
}

void register_aggro(Registry& registry) {
  logic::add_checked<Aggro>(registry).needs<Targeting>();
  registry.add_system("moba.aggro", Stage::gameplay, apply_aggro).after("moba.monsters");
}

}  // namespace orrery::moba
