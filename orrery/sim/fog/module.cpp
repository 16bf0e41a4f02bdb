#include <orrery/sim/fog/detail/lookout.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/logic/language.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

void conceal(World& world, Query<With<FogOfWar>>& fogs, Query<With<Concealment>>& concealed) {
  const std::vector<Entity> wanted =
      fogs.count() > 0 ? fog::concealable(world) : std::vector<Entity>();
  for (const Entity entity : concealed.entities()) {
    if (!std::ranges::binary_search(wanted, entity)) {
      world.remove<Concealment>(entity);
    }
  }
  if (wanted.empty()) {
    return;
  }
  const fog::Lookout lookout(world);
  // A team with no eyes of its own still has its allies'.
  std::vector<SharedString> teams(std::from_range, lookout.teams());
  Query<const Team>(world).each([&](const Team& team) {
    if (!team.name.empty() && !std::ranges::contains(teams, team.name)) {
      teams.push_back(team.name);
    }
  });
  std::ranges::sort(teams, {}, &SharedString::view);
  std::vector<SharedString> seen_by;
  for (const Entity entity : wanted) {
    seen_by.clear();
    std::ranges::copy_if(teams, std::back_inserter(seen_by),
                         [&](const SharedString& team) { return lookout.sees(team, entity); });
    if (const auto* old = world.get<Concealment>(entity);
        old == nullptr || !std::ranges::equal(old->seen_by, seen_by)) {
      world.add(entity, Concealment{seen_by});
    }
  }
}

Result<> paint_shroud(World& world, Overlay& overlay) {
  if (const auto* fog = world.get<FogOfWar>(fog::fog_entity(world));
      fog != nullptr && !fog->shown.empty() && fog->darkness > 0) {
    overlay.shroud = fog::Lookout(world).shroud_for(fog->shown);
  }
  return {};
}

logic::Datum team_sees(logic::Context& context, std::span<const logic::Datum> of) {
  return context.world.alive(of[1].entity) &&
         is_seen_by(context.world, team_of(context.world, of[0].entity), of[1].entity);
}

}  // namespace

void describe(Describer<FogOfWar>& type) {
  type.name("FogOfWar", "While any entity has one, a team sees only what its Visions do.");
  type.field("shown", &FogOfWar::shown,
             "The team whose view the window has. With none, it shows all.")
      .names("team");
  type.field("half_extents", &FogOfWar::half_extents,
             "Of the ground that is shaded, around this entity.")
      .unit("m")
      .range(0.5, 100'000);
  type.field("cell_size", &FogOfWar::cell_size,
             "Of that shade. It has at most 512 cells along a side.")
      .unit("m")
      .range(0.01, 1000);
  type.field("darkness", &FogOfWar::darkness, "Of what is not seen.").range(0, 1);
  type.field("flat", &FogOfWar::flat, "The ground is the XY plane, and not XZ.");
}

void describe(Describer<Vision>& type) {
  type.name("Vision", "Lifts the fog of war for its team and their allies.");
  type.field("range", &Vision::range, "Along the ground.").unit("m").range(0, 100'000);
  type.field("over_cover", &Vision::over_cover, "No Cover is in its way.");
}

void describe(Describer<Cover>& type) {
  type.name("Cover", "Under the fog of war, hides what is in it or behind it from those outside.");
  type.field("half_extents", &Cover::half_extents,
             "Of a box on the ground, which the entity's scale stretches.")
      .unit("m")
      .at_least(0);
  type.field("radius", &Cover::radius, "Above 0, it is a circle instead.").unit("m").at_least(0);
}

void describe(Describer<Landmark>& type) {
  type.name("Landmark", "The fog of war never hides it.");
}

void register_fog(Registry& registry) {
  logic::add_checked<FogOfWar>(registry);
  registry.add_component<Vision>().needs<Transform>();
  registry.add_component<Cover>().needs<Transform>();
  registry.add_component<Landmark>();
  registry.add_system("fog.conceal", Stage::gameplay, conceal)
      .after("gameplay.step")
      .only_for<FogOfWar, Concealment>();
  registry.add_painter("fog", paint_shroud);
  logic::add_functions(
      registry,
      {{"sees(entity, entity) -> flag", logic::Reach::world,
        "Whether the first one's team sees the second, through any fog of war.", team_sees}});
}

}  // namespace orrery
