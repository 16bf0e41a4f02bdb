#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/sim/gameplay/catalogue.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/sim/gameplay/player_control.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::detail {

void diagnose_gameplay(const WorldView& world, Findings& findings) {
  if (!gameplay_file(world).phases.empty() && !match_entity(world)) {
    findings.warn(fail("no_match_state",
                       "config/game.gameplay has phases, and nothing here goes through them")
                      .hint("Give one entity a MatchState."));
  }
  Query<const PlayerControl>(world).each([&](Entity entity, const PlayerControl& control) {
    const Result<const Action*> move = world.services().get<InputMap>().action(control.move.view());
    if (move && (*move)->type == ActionType::button) {
      findings.warn(
          fail("wrong_type", "PlayerControl.move is '{}', which is a button", control.move.view())
              .hint("Name an action of the type vector."),
          entity);
    }
  });
}

}  // namespace orrery::detail
