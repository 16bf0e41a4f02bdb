#include <orrery/world/visual/components.hpp>

#include <kits/moba/detail/parts.hpp>
#include <kits/moba/team_color.hpp>

namespace orrery::moba {
namespace {

void apply_team_colors(World& world, Query<With<TeamColor>>& waiting) {
  for (const Entity entity : waiting.entities()) {
    if (const TeamKind* team =
            find_kind(gameplay_file(world).teams, team_of(world, entity).view())) {
      MeshRenderer& mesh = *world.edit<MeshRenderer>(entity);
      const auto [red, green, blue, alpha] = team->color;
      mesh.color = {red, green, blue, mesh.color.a};
      mesh.emissive = Vec3{red, green, blue} * world.get<TeamColor>(entity)->glow;
      world.remove<TeamColor>(entity);
    }
  }
}

}  // namespace

void describe(Describer<TeamColor>& type) {
  type.name("TeamColor", "Gives a mesh its team's colour as play begins, and is then removed.");
  type.field("glow", &TeamColor::glow, "How brightly it shines in that colour.").range(0, 100);
}

void register_team_colors(Registry& registry) {
  registry.add_component<TeamColor>().needs<MeshRenderer>();
  registry.add_system("moba.colors", Stage::gameplay, apply_team_colors)
      .after("moba.orders")
      .before("logic.delayed");
}

}  // namespace orrery::moba
