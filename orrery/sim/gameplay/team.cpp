#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {

void describe(Describer<Team>& type) {
  type.name("Team", "Whose side an entity is on, with those below it.");
  type.field("name", &Team::name, "One of the game's teams.").names("team");
}

void describe(Describer<Concealment>& type) {
  type.name("Concealment", "Who can see an entity. Others cannot aim at it.");
  type.field("seen_by", &Concealment::seen_by, "Those teams.");
}

bool is_seen_by(const WorldView& world, const SharedString& team, Entity entity) {
  const auto* concealment = world.get<Concealment>(entity);
  return concealment == nullptr || std::ranges::contains(concealment->seen_by, team);
}

SharedString team_of(const WorldView& world, Entity entity) {
  for (; entity; entity = parent_of(world, entity)) {
    if (const auto* team = world.get<Team>(entity)) {
      return team->name;
    }
  }
  return {};
}

bool are_allied(const GameplayFile& file, const SharedString& a, const SharedString& b) {
  return (!a.empty() && a == b) || std::ranges::any_of(file.teams, [&](const TeamKind& team) {
           return !team.allies.empty() &&
                  ((team.name == a && std::ranges::contains(team.allies, b)) ||
                   (team.name == b && std::ranges::contains(team.allies, a)));
         });
}

bool are_allied(const WorldView& world, const SharedString& a, const SharedString& b) {
  return !a.empty() && !b.empty() && (a == b || are_allied(gameplay_file(world), a, b));
}

void gameplay::register_teams(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  logic::add_checked<Team>(registry);
  registry.add_component<Concealment>().sent_to(Audience::nobody).is_derived();
  logic::add_functions(
      registry,
      {{"team(entity) -> @team", logic::Reach::own, "Its team's name.",
        [](Context& context, Arguments of) {
          return Datum::text(team_of(context.world, of[0].entity));
        }},
       {"is_enemy(entity) -> flag", logic::Reach::world, "Whether it is no ally of `self`.",
        [](Context& context, Arguments of) -> Datum {
          return context.world.alive(of[0].entity) &&
                 Standpoint(context.world, context.self).counts(Whom::enemies, of[0].entity);
        }},
       {"is_ally(entity) -> flag", logic::Reach::world, "Whether it is `self`, or on its side.",
        [](Context& context, Arguments of) -> Datum {
          return Standpoint(context.world, context.self).counts(Whom::allies, of[0].entity);
        }}});
}

}  // namespace orrery
